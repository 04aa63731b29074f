// In the video worker: a video as fuel or as a backdrop. All the frames that a clip can show are decoded at once, since
// the service cannot wait for one. They are kept as blobs, which a browser puts on its disk as they grow.

import { CanvasSink, EncodedPacketSink } from "mediabunny";
import { damaged, openInput, requireDecoder, startOf } from "./media-input.js";
/** @import {InputVideoTrack} from "mediabunny" */
/** @import {DecodedVideo} from "./types.js" */

/** @typedef {{name: string, side: number, mostSeconds: number, secondsOfLonger: number}} Wanted */

/** Frames are shrunk as far as it takes to keep within this. */
const mostBytes = 400e6;
const mostFrames = 100_000;
/** A backdrop keeps its size, so past this its frames are compressed. */
const mostPlainBytes = 100e6;

/** @param {HTMLCanvasElement | OffscreenCanvas} canvas */
function pixelsOf(canvas) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  return new Blob([pen.getImageData(0, 0, canvas.width, canvas.height).data]);
}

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
  const start = await startOf(track);
  const end = await track.computeDuration();
  const seconds = end - start <= mostSeconds ? mostSeconds : secondsOfLonger;
  const { averagePacketRate, packetCount } = await track.computePacketStats();
  const count = Math.min(packetCount, Math.ceil(seconds * averagePacketRate) + 2);
  const { width, height, isCoarse } = await sizeToHold(track, side, count);
  const sink = new CanvasSink(track, { width, height, fit: "fill", alpha: true, poolSize: 1 });
  const [frames, starts] = [/** @type {Blob[]} */ ([]), /** @type {number[]} */ ([])];
  let last = 0;
  for await (const { canvas, timestamp, duration } of sink.canvases(start)) {
    frames.push(pixelsOf(canvas));
    starts.push(Math.max(timestamp, start));
    last = duration;
    if (timestamp - start > seconds || frames.length === mostFrames) break;
  }
  if (frames.length === 0) throw new Error("it has no whole frame");
  const durations = starts.slice(1).map((next, index) => next - starts[index]);
  // Some files do not say how long their last frame lasts.
  durations.push(last || durations.at(-1) || 1 / 30);
  const length = Math.max(end, starts[starts.length - 1] + durations[durations.length - 1]) - start;
  return { width, height, isCoarse, durations, length, pieces: frames };
}

/** @param {InputVideoTrack} track */
async function endsOfFrames(track) {
  const start = await startOf(track);
  /** @type {number[][]} */
  const frames = [];
  for await (const { timestamp, duration } of new EncodedPacketSink(track).packets())
    if (timestamp >= start) frames.push([timestamp - start, duration]);
  if (frames.length === 0) throw new Error("it has no whole frame");
  frames.sort(([one], [other]) => one - other);
  const [last, lasts] = frames[frames.length - 1];
  const end = last + (lasts || last - (frames.at(-2)?.[0] ?? -1 / 30));
  // What a file states may be the length of its sound.
  const stated = ((await track.getDurationFromMetadata()) ?? 0) - start;
  if (end < 0.9 * stated - 0.1 && (await track.input.computeDuration()) - start < 0.9 * stated)
    throw new Error("it is cut short");
  return [...frames.slice(1).map(([time]) => time), end];
}

/**
 * @param {InputVideoTrack} track
 * @param {{canvas: number[], fps: number, count: number}} wanted
 * @returns {Promise<DecodedVideo>}
 */
async function steadyFramesOf(track, { canvas, fps, count }) {
  const whole = [await track.getDisplayWidth(), await track.getDisplayHeight()];
  const scale = Math.min(1, Math.max(canvas[0] / whole[0], canvas[1] / whole[1]));
  const [width, height] = whole.map((length) => Math.max(1, Math.round(scale * length)));
  const compressed = (await track.canBeTransparent()) ? "png" : "jpeg";
  const packing = 4 * width * height * count > mostPlainBytes ? compressed : undefined;
  const options = { type: `image/${packing}`, quality: 0.97 };
  const start = await startOf(track);
  // Each is the one that shows just before the middle of the clip's frame.
  const times = Array.from({ length: count }, (_, index) => start + (index + 0.49) / fps);
  const sink = new CanvasSink(track, { width, height, fit: "fill", alpha: true, poolSize: 1 });
  /** @type {Blob[]} */
  const pieces = [];
  let shown = NaN;
  for await (const frame of sink.canvasesAtTimestamps(times)) {
    if (!frame && pieces.length === 0) throw new Error("it has no whole frame");
    if (!frame || frame.timestamp === shown) pieces.push(pieces[pieces.length - 1]);
    else if (!packing) pieces.push(pixelsOf(frame.canvas));
    else pieces.push(await /** @type {OffscreenCanvas} */ (frame.canvas).convertToBlob(options));
    shown = frame?.timestamp ?? shown;
  }
  return { width, height, isCoarse: false, durations: times.map(() => 1 / fps), length: count / fps, pieces, packing };
}

/** @param {string} name @param {Blob} file */
async function picturesIn(name, file) {
  const track = await (await openInput(name, file, "video")).getPrimaryVideoTrack().catch(damaged(name));
  if (!track) throw new Error(`${name} is damaged, or has no pictures`);
  await requireDecoder(name, track, "video");
  return track;
}

/** @param {Wanted} wanted @param {Blob} file */
export const video = async (wanted, file) =>
  framesOf(await picturesIn(wanted.name, file), wanted).catch(damaged(wanted.name));

/** @param {{name: string}} question @param {Blob} file */
export async function videoSurvey({ name }, file) {
  const track = await picturesIn(name, file);
  return {
    width: await track.getDisplayWidth(),
    height: await track.getDisplayHeight(),
    ends: await endsOfFrames(track).catch(damaged(name)),
    hasSound: Boolean(await track.input.getPrimaryAudioTrack()),
  };
}

/** @param {{name: string, canvas: number[], fps: number, count: number}} wanted @param {Blob} file */
export const backdrop = async (wanted, file) =>
  steadyFramesOf(await picturesIn(wanted.name, file), wanted).catch(damaged(wanted.name));
