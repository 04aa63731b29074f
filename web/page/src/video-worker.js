// A worker that reads one video or sound, or writes one video, and is then ended.

import { sound, soundFacts } from "./sound-reader.js";
import { backdrop, video, videoSurvey } from "./video-reader.js";
import { writeVideo } from "./video-writer.js";
/** @import {VideoPlan} from "./types.js" */

/** @type {Record<string, (question: any, file: Blob) => Promise<object>>} */
const readers = { video, videoSurvey, backdrop, sound, soundFacts };

/** Of the video that is being written, as far as they have come. @type {(Blob | null)[]} */
const frames = [];
let onFrame = () => {};

/** @param {VideoPlan} plan @param {Blob} file of its sound */
async function write(plan, file) {
  const decoded = plan.sound && (await sound(plan.sound, file));
  const frameAt = async (/** @type {number} */ index) => {
    while (frames.length <= index) await new Promise((resolve) => (onFrame = () => resolve(null)));
    const frame = /** @type {Blob} */ (frames[index]);
    if (!plan.maxBytes) frames[index] = null;
    return frame;
  };
  const body = await writeVideo(plan, frameAt, decoded, (head) => postMessage({ head }));
  postMessage({ head: { type: "exported", files: 1, size: plan.size, frames: plan.frames } });
  postMessage({ head: { type: "file", name: plan.name }, body }, { transfer: [body.buffer] });
}

onmessage = async ({ data: { question, file, plan, frame } }) => {
  try {
    if (question) postMessage(await readers[question.topic](question, file));
    if (plan) await write(plan, file);
    if (frame) frames.push(frame);
    onFrame();
  } catch (thrown) {
    postMessage({ problem: /** @type {Error} */ (thrown).message });
  }
};
