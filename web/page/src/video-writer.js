// In the video worker: writes WebM and MP4 from the frames that wasm/frame_sender.cpp makes.

import * as bunny from "mediabunny";
import { addSound } from "./sound-writer.js";
/** @import {DecodedSound, VideoPlan} from "./types.js" */

/** `quantizers` are those of video.quality 0 and 100, and give files about as large as the command's. */
const formats = {
  webm: {
    codec: /** @type {const} */ ("vp9"),
    alpha: /** @type {const} */ ("keep"),
    planes: /** @type {const} */ ("I420A"),
    quantizers: [63, 8],
    container: () => new bunny.WebMOutputFormat(),
  },
  mp4: {
    codec: /** @type {const} */ ("avc"),
    alpha: /** @type {const} */ ("discard"),
    planes: /** @type {const} */ ("I420"),
    quantizers: [45, 8],
    container: () => new bunny.Mp4OutputFormat({ fastStart: "in-memory" }),
  },
};

/** @type {VideoColorSpaceInit} */
const colorSpace = { primaries: "bt709", transfer: "bt709", matrix: "bt709", fullRange: false };

/** Not every encoder takes a quantizer, so there is a bit rate too. @param {VideoPlan} plan @param {number} quality */
function settingsFor({ format, size, fps }, quality) {
  const { codec, alpha, quantizers } = formats[format];
  const quantizer = Math.round(quantizers[0] + ((quantizers[1] - quantizers[0]) * quality) / 100);
  const bitsAPixel = 0.02 * 2 ** (quality / 16);
  const bitrate = Math.ceil(Math.min(bitsAPixel * fps * Math.max(size[0] * size[1], 128 ** 2), 2e8));
  return { codec, alpha, quality: new bunny.Quality({ quantizer, bitrate }) };
}

/**
 * @param {VideoPlan} plan
 * @param {number} quality
 * @param {(index: number) => Promise<Blob>} frameAt
 * @param {DecodedSound | undefined} sound
 * @param {(done: number) => void} onProgress
 */
async function encode(plan, quality, frameAt, sound, onProgress) {
  const { planes, container } = formats[plan.format];
  const [codedWidth, codedHeight] = plan.size;
  const target = new bunny.BufferTarget();
  const output = new bunny.Output({ format: container(), target });
  const source = new bunny.VideoSampleSource(settingsFor(plan, quality));
  output.addVideoTrack(source, { frameRate: plan.fps });
  const writeSoundTo = sound && (await addSound(output, sound, plan, quality));
  await output.start();
  for (let index = 0; index < plan.frames; ++index) {
    const times = { timestamp: index / plan.fps, duration: 1 / plan.fps };
    const bytes = await (await frameAt(index)).arrayBuffer();
    const sample = new bunny.VideoSample(bytes, { format: planes, codedWidth, codedHeight, colorSpace, ...times });
    await source.add(sample).finally(() => sample.close());
    await writeSoundTo?.((index + 1) / plan.fps);
    onProgress((index + 1) / plan.frames);
  }
  await output.finalize();
  return new Uint8Array(/** @type {ArrayBuffer} */ (target.buffer));
}

/**
 * The file at the best quality that keeps within the plan's limit.
 * @param {VideoPlan} plan
 * @param {(index: number) => Promise<Blob>} frameAt is asked for each frame again only if there is a limit
 * @param {DecodedSound | undefined} sound
 * @param {(head: object) => void} tell is given progress and warnings, as the service words them
 */
export async function writeVideo(plan, frameAt, sound, tell) {
  const { name, size, maxBytes } = plan;
  const { codec, ...settings } = settingsFor(plan, plan.quality);
  if (!(await bunny.canEncodeVideo(codec, { ...settings, alpha: "discard", width: size[0], height: size[1] })))
    throw new Error(`this browser cannot write ${name} at ${size.join("x")}; try another size, or the brazier command`);

  // Each try takes a share of what is left of the progress bar.
  let left = 1;
  const tryAt = async (/** @type {number} */ quality) => {
    const share = maxBytes ? 0.4 * left : 1;
    const onProgress = (/** @type {number} */ done) => tell({ type: "progress", done: 1 - left + share * done });
    const bytes = await encode(plan, quality, frameAt, sound, onProgress).catch((cause) => {
      const isFull = cause.name === "NotReadableError";
      throw new Error(`cannot write ${name}: ${isFull ? "the browser has no room for its frames" : cause.message}`);
    });
    left -= share;
    return bytes;
  };
  let best = await tryAt(plan.quality);
  if (!maxBytes || best.length <= maxBytes) return best;

  best = await tryAt(0);
  if (best.length > maxBytes) {
    const smallest = `the smallest it gets is ${best.length}`;
    throw new Error(`${name} cannot fit in ${maxBytes} bytes: ${smallest}; make it shorter or smaller`);
  }
  let [fits, isTooLarge] = [0, plan.quality];
  while (isTooLarge - fits > 3) {
    const quality = (fits + isTooLarge) >> 1;
    const bytes = await tryAt(quality);
    if (bytes.length <= maxBytes) [fits, best] = [quality, bytes];
    else isTooLarge = quality;
  }
  const sacrifice = `a coarser picture (video.quality ${fits} in place of ${plan.quality})`;
  tell({ type: "warning", message: `to fit in ${maxBytes} bytes, ${name} has ${sacrifice}` });
  return best;
}
