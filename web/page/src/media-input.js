// In the video worker: opens a file of video or sound. What is thrown is a sentence for the user.

import { ADTS, BlobSource, FLAC, Input, MATROSKA, MP3, MP4, MPEG_TS, OGG, QTFF, WAVE, WEBM } from "mediabunny";
/** @import {InputTrack} from "mediabunny" */

const advice = {
  video: "convert it to WebM or MP4, or use the brazier command",
  sound: "convert it to WAV or MP3, or use the brazier command",
};

/** For a promise's catch. @param {string} name */
export const damaged = (name) => (/** @type {Error} */ cause) => {
  throw new Error(`${name} is damaged, or this browser cannot read it: ${cause.message}`);
};

/** @param {string} name @param {Blob} file @param {keyof advice} kind */
export async function openInput(name, file, kind) {
  const formats = [MP4, QTFF, WEBM, MATROSKA, MPEG_TS, ...(kind === "sound" ? [WAVE, OGG, FLAC, MP3, ADTS] : [])];
  const input = new Input({ source: new BlobSource(file), formats });
  if (!(await input.canRead().catch(damaged(name))))
    throw new Error(`${name} is a kind of ${kind} that a browser cannot open; ${advice[kind]}`);
  return input;
}

/** @param {string} name @param {InputTrack} track @param {keyof advice} kind */
export async function requireDecoder(name, track, kind) {
  if (await track.canDecode()) return;
  const codec = (await track.getCodec())?.toUpperCase() ?? "a codec";
  throw new Error(`${name} is a ${kind} in ${codec}, which this browser cannot decode; ${advice[kind]}`);
}

/** A film that was cut without being coded again may hold frames from before its start. @param {InputTrack} track */
export const startOf = async (track) => Math.max(0, await track.getFirstTimestamp());
