// A worker that reads or writes one video, and is then ended.

import { readVideo } from "./video-reader.js";
import { writeVideo } from "./video-writer.js";
/** @import {VideoPlan} from "./types.js" */

/** Of the video that is being written, as far as they have come. @type {(Blob | null)[]} */
const frames = [];
let onFrame = () => {};

/** @param {VideoPlan} plan */
async function write(plan) {
  const frameAt = async (/** @type {number} */ index) => {
    while (frames.length <= index) await new Promise((resolve) => (onFrame = () => resolve(null)));
    const frame = /** @type {Blob} */ (frames[index]);
    if (!plan.maxBytes) frames[index] = null;
    return frame;
  };
  const body = await writeVideo(plan, frameAt, (head) => postMessage({ head }));
  postMessage({ head: { type: "exported", files: 1, size: plan.size, frames: plan.frames } });
  postMessage({ head: { type: "file", name: plan.name }, body }, { transfer: [body.buffer] });
}

onmessage = async ({ data: { question, file, plan, frame } }) => {
  try {
    if (question) postMessage(await readVideo(question, file));
    if (plan) await write(plan);
    if (frame) frames.push(frame);
    onFrame();
  } catch (thrown) {
    postMessage({ problem: /** @type {Error} */ (thrown).message });
  }
};
