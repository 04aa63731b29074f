// The page's side of the video worker.

import script from "video-worker.txt";
import { Problem } from "../../studio/problem.js";
import { Inbox } from "./inbox.js";
import { Memo } from "./memo.js";
/** @import {Message} from "../../studio/types.js" */
/** @import {Answer, VideoPlan} from "./types.js" */

const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** WebKitGTK crashes if WebCodecs is the first of its media to be used. */
const wakeMedia = () => document.createElement("video").canPlayType("video/webm");

/** @param {AbortSignal} [signal] */
function startWorker(signal) {
  wakeMedia();
  const worker = new Worker(address);
  /** @type {Inbox<any>} */
  const inbox = new Inbox(signal);
  worker.onmessage = ({ data }) => inbox.put(data);
  worker.onerror = ({ message }) => inbox.put({ problem: `the video's worker has failed: ${message}` });
  const next = async () => {
    const item = await inbox.take();
    if (item.problem) throw new Problem({ message: item.problem });
    return item;
  };
  return { worker, inbox, next };
}

/** All the service's workers share its last few answers. @param {number} count */
function reader(count) {
  /** @type {Memo<Answer>} */
  const answers = new Memo(count);
  return (/** @type {object} */ question, /** @type {Blob} */ file) =>
    answers.get(JSON.stringify(question), () => {
      const { worker, next } = startWorker();
      worker.postMessage({ question, file });
      return next().finally(() => worker.terminate());
    });
}

/** By the topics of their questions. */
export const readers = {
  video: reader(3),
  videoSurvey: reader(3),
  backdrop: reader(3),
  soundFacts: reader(3),
  sound: reader(1),
};

/**
 * The rest of an export that has turned out to be a video.
 * @param {VideoPlan} plan
 * @param {Uint8Array} sound its file, if the plan has one
 * @param {AsyncGenerator<Message & {frame?: Blob}>} rest of the service's messages
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Message>}
 */
export async function* encoded(plan, sound, rest, signal) {
  const { worker, inbox, next } = startWorker(signal);
  const feed = async () => {
    for await (const { head, frame } of rest) {
      if (frame) worker.postMessage({ frame });
      else if (head.type !== "progress") inbox.put({ head });
    }
  };
  try {
    worker.postMessage({ plan, file: new Blob([/** @type {BlobPart} */ (sound)]) });
    feed().catch(({ message }) => inbox.put({ problem: message }));
    for (let head; head?.type !== "file" && head?.type !== "problem"; ) {
      const item = await next();
      head = item.head;
      yield { head, body: item.body ?? new Uint8Array() };
    }
  } finally {
    worker.terminate();
    rest.return(null).catch(() => {});
  }
}

/** One profile of each, to learn whether the browser has an encoder at all. @type {Record<string, string[]>} */
const codecs = { webm: ["VP9", "vp09.00.30.08"], mp4: ["H.264", "avc1.64001e"] };

/** Why a format cannot be written here, or "". @param {string} format */
export async function refusal(format) {
  if (format === "mov") return "no browser can write ProRes";
  if (!Object.hasOwn(codecs, format)) return "";
  if (!isSecureContext) return "a browser writes video only for a page whose address starts with https";
  wakeMedia();
  const [name, codec] = codecs[format];
  const config = { codec, width: 512, height: 512, bitrate: 1e6 };
  const support = await globalThis.VideoEncoder?.isConfigSupported(config).catch(() => null);
  return support?.supported ? "" : `this browser has no encoder for ${name}`;
}
