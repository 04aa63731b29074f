// In the video worker: a file's first sound, from the moment of its first picture if it has any.

import { AudioSampleSink } from "mediabunny";
import { damaged, openInput, requireDecoder, startOf } from "./media-input.js";
/** @import {DecodedSound} from "./types.js" */

const bytesOfPiece = 1 << 20;
/** In seconds. Files round their times, so only a longer gap is filled with silence. */
const leastGap = 0.1;

/** @param {string} name @param {Blob} file */
async function soundIn(name, file) {
  const input = await openInput(name, file, "sound");
  const track = await input.getPrimaryAudioTrack().catch(damaged(name));
  if (!track) throw new Error(`${name} has no sound`);
  const pictures = await input.getPrimaryVideoTrack();
  return { track, origin: await startOf(pictures ?? track).catch(damaged(name)), isAlone: !pictures };
}

/** @param {{name: string}} question @param {Blob} file */
export async function soundFacts({ name }, file) {
  const { track, origin, isAlone } = await soundIn(name, file);
  await requireDecoder(name, track, "sound");
  // A decoder may give another rate or more channels than the file states, as for HE-AAC.
  const samples = new AudioSampleSink(track).samples();
  const { value: first } = await samples.next().catch(damaged(name));
  if (!first) throw new Error(`${name} is damaged: it has no samples`);
  // What a video states may be the length of its pictures.
  const stated = isAlone ? await track.getDurationFromMetadata() : null;
  const seconds = (stated ?? (await track.computeDuration().catch(damaged(name)))) - origin;
  return { rate: first.sampleRate, channels: first.numberOfChannels, seconds };
}

/** @param {{name: string}} question @param {Blob} file @returns {Promise<DecodedSound>} */
export async function sound({ name }, file) {
  const { track, origin } = await soundIn(name, file);
  const decoded = { rate: 0, channels: 0, pieces: /** @type {Blob[]} */ ([]) };
  /** @type {Float32Array<ArrayBuffer>[]} */
  let parts = [];
  let [written, unpieced] = [0, 0];
  const add = (/** @type {Float32Array<ArrayBuffer>} */ floats) => {
    parts.push(floats);
    written += floats.length / decoded.channels;
    if ((unpieced += floats.byteLength) < bytesOfPiece) return;
    decoded.pieces.push(new Blob(parts));
    [parts, unpieced] = [[], 0];
  };
  const decode = async () => {
    for await (const sample of new AudioSampleSink(track).samples()) {
      const [rate, channels] = [(decoded.rate ||= sample.sampleRate), (decoded.channels ||= sample.numberOfChannels)];
      if (rate !== sample.sampleRate || channels !== sample.numberOfChannels) throw new Error("its format changes");
      const floats = new Float32Array(sample.numberOfFrames * channels);
      sample.copyTo(floats, { planeIndex: 0, format: "f32" });
      const late = Math.round((sample.timestamp - origin) * rate) - written;
      sample.close();
      const shift = written === 0 || Math.abs(late) > leastGap * rate ? late : 0;
      if (shift > 0) add(new Float32Array(shift * channels));
      add(floats.subarray(Math.max(0, -shift) * channels));
    }
  };
  await decode().catch(damaged(name));
  decoded.pieces.push(new Blob(parts));
  return decoded;
}
