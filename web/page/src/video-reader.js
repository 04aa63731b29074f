// In the video worker: a video as fuel. All the frames that a clip can show are decoded at once, since the service
// cannot wait for one.

import { BlobSource, CanvasSink, Input, MATROSKA, MP4, MPEG_TS, QTFF, WEBM } from "mediabunny";
/** @import {InputVideoTrack} from "mediabunny" */
/** @import {DecodedVideo} from "./types.js" */

/** @typedef {{name: string, side: number, mostSeconds: number, secondsOfLonger: number}} Wanted */

/** Frames are shrunk as far as it takes to keep within this. */
const mostBytes = 400e6;
const mostFrames = 100_000;
const advice = "convert it to WebM or MP4, or use the brazier command";

/** @param {InputVideoTrack} track @param {number} side that a frame should cover @param {number} count of frames */
async function sizeToHold(track, side, count) {
  const whole = [await track.getDisplayWidth(), await track.getDisplayHeight()];
  const wanted = Math.min(1, side / Math.min(...whole));
  const scale = Math.min(wanted, Math.sqrt(mostBytes / (4 * count * whole[0] * whole[1])));
  const [width, height] = whole.map((length) => Math.max(1, Math.round(scale * length)));
  return { width, height, isCoarse: scale < wanted / 2 };
}

/** @param {InputVideoTrack} track @param {Wanted} wanted @returns {Promise<DecodedVideo>} */
async function framesOf(track, { side, mostSeconds, secondsOfLonger }) {
  // A film that was cut without being coded again may hold frames from before its start.
  const start = Math.max(0, await track.getFirstTimestamp());
  const end = await track.computeDuration();
  const seconds = end - start <= mostSeconds ? mostSeconds : secondsOfLonger;
  const { averagePacketRate, packetCount } = await track.computePacketStats();
  const count = Math.min(packetCount, Math.ceil(seconds * averagePacketRate) + 2);
  const { width, height, isCoarse } = await sizeToHold(track, side, count);
  const sink = new CanvasSink(track, { width, height, fit: "fill", alpha: true, poolSize: 1 });
  const [frames, starts] = [/** @type {Blob[]} */ ([]), /** @type {number[]} */ ([])];
  let last = 0;
  for await (const { canvas, timestamp, duration } of sink.canvases(start)) {
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    frames.push(new Blob([pen.getImageData(0, 0, width, height).data]));
    starts.push(Math.max(timestamp, start));
    last = duration;
    if (timestamp - start > seconds || frames.length === mostFrames) break;
  }
  if (frames.length === 0) throw new Error("it has no whole frame");
  const durations = starts.slice(1).map((next, index) => next - starts[index]);
  // Some files do not say how long their last frame lasts.
  durations.push(last || durations.at(-1) || 1 / 30);
  const length = Math.max(end, starts[starts.length - 1] + durations[durations.length - 1]) - start;
  return { width, height, isCoarse, durations, length, frames: new Blob(frames) };
}

/** @param {Wanted} wanted @param {Blob} file */
export async function readVideo(wanted, file) {
  const { name } = wanted;
  const damaged = (/** @type {Error} */ cause) => {
    throw new Error(`${name} is damaged, or this browser cannot read it: ${cause.message}`);
  };
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, WEBM, MATROSKA, MPEG_TS] });
  if (!(await input.canRead().catch(damaged)))
    throw new Error(`${name} is a kind of video that a browser cannot open; ${advice}`);
  const track = await input.getPrimaryVideoTrack().catch(damaged);
  if (!track) throw new Error(`${name} is damaged, or has no pictures`);
  if (!(await track.canDecode())) {
    const codec = (await track.getCodec())?.toUpperCase() ?? "a codec";
    throw new Error(`${name} is a video in ${codec}, which this browser cannot decode; ${advice}`);
  }
  return framesOf(track, wanted).catch(damaged);
}
