// In the video worker: the sound of a video that is being written.

import { AudioSample, AudioSampleSource, getFirstEncodableAudioCodec, Quality } from "mediabunny";
/** @import {AudioCodec, Output} from "mediabunny" */
/** @import {DecodedSound, VideoPlan} from "./types.js" */

/** Not every browser has an encoder for AAC. @type {Record<string, AudioCodec[]>} */
const codecs = { webm: ["opus"], mp4: ["aac", "opus"] };

/**
 * The sound's own rate and channels if an encoder takes them, or else what all take.
 * @param {DecodedSound} sound
 * @param {string} format
 * @param {number} grade from 0 to 100
 */
async function settingsFor(sound, format, grade) {
  // Some encoders of AAC take only these.
  const quality = new Quality({ bitrate: [96e3, 128e3, 160e3, 192e3][Math.min(3, Math.floor(grade / 25))] });
  const own = { sampleRate: sound.rate, numberOfChannels: sound.channels };
  for (const transform of [own, { sampleRate: 48000, numberOfChannels: 2 }]) {
    const codec = await getFirstEncodableAudioCodec(codecs[format], { ...transform, quality });
    if (codec) return { codec, quality, transform: transform === own ? undefined : transform };
  }
  throw new Error("this browser has no encoder for its sound");
}

/**
 * Adds the track, before the output starts.
 * @param {Output} output
 * @param {DecodedSound} sound
 * @param {VideoPlan} plan
 * @param {number} quality from 0 to 100
 * @returns {Promise<(seconds: number) => Promise<void>>} writes on as far as a moment
 */
export async function addSound(output, sound, plan, quality) {
  const source = new AudioSampleSource(await settingsFor(sound, plan.format, quality));
  output.addAudioTrack(source);
  const { rate: sampleRate, channels: numberOfChannels } = sound;
  const [all, stride] = [new Blob(sound.pieces), 4 * numberOfChannels];
  const start = Math.round((plan.sound?.start ?? 0) * sampleRate);
  const lap = Math.round((plan.sound?.lap ?? 0) * sampleRate) || Infinity;
  let written = 0;
  return async (seconds) => {
    for (const end = Math.round(seconds * sampleRate); written < end; ) {
      const from = (start + written) % lap;
      const count = Math.min(end - written, lap - from);
      // Past its end there is silence.
      const data = new Uint8Array(count * stride);
      data.set(new Uint8Array(await all.slice(from * stride, (from + count) * stride).arrayBuffer()));
      const timestamp = written / sampleRate;
      const sample = new AudioSample({ data, format: "f32", numberOfChannels, sampleRate, timestamp });
      await source.add(sample).finally(() => sample.close());
      written += count;
    }
  };
}
