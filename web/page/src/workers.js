// The workers that run the studio's service. Each answers one request at a time, so no request waits for another.

import packed from "service.wasm.gz";
import script from "studio-worker.txt";
import { Problem } from "../../studio/problem.js";
import { asAnswer } from "./answers.js";
import { Inbox } from "./inbox.js";
import { newToken, revoke } from "./token.js";
/** @import {Message} from "../../studio/types.js" */
/** @import {Answer, Question} from "./types.js" */

const [mostWorkers, mostIdle] = [8, 6];
/** A worker never gives memory back, so one that has grown past this is replaced. */
const mostIdleBytes = 256 << 20;
/** Milliseconds that a cancelled worker has to stop by itself. */
const patience = 1000;

async function compile() {
  const text = atob(packed);
  const gzipped = new Uint8Array(text.length);
  for (let i = 0; i < gzipped.length; ++i) gzipped[i] = text.charCodeAt(i);
  const wasm = /** @type {ReadableStream} */ (new Response(gzipped).body).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(wasm).arrayBuffer());
}

const compiled = compile().catch((cause) => {
  const needs = "Chrome or Edge 114, Firefox 125 or Safari 17, or a later one, with WebAssembly allowed";
  throw new Problem({ message: `this browser cannot run the studio, which needs ${needs} (${cause.message})` });
});
const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
const everlasting = newToken();

/** The last to be used comes last, since it has the files and fuels. @type {Worker[]} */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let busy = 0;

/** @param {WebAssembly.Module} module */
function newWorker(module) {
  const worker = new Worker(address);
  worker.postMessage({ module });
  return worker;
}

async function takeWorker() {
  const module = await compiled;
  while (busy >= mostWorkers) await new Promise((resolve) => waiting.push(() => resolve(null)));
  ++busy;
  const worker = idle.pop() ?? newWorker(module);
  // The next request should not have to wait for one to start.
  if (idle.length === 0 && busy < mostWorkers) idle.push(newWorker(module));
  return worker;
}

/** @param {Worker} worker @param {boolean} isFit to be used again */
function giveBack(worker, isFit) {
  worker.onmessage = worker.onerror = null;
  if (isFit) idle.push(worker);
  else worker.terminate();
  if (idle.length > mostIdle) idle.shift()?.terminate();
  --busy;
  waiting.shift()?.();
}

/** @param {string} failure */
const problemOf = (failure) =>
  new Problem({
    message:
      failure === "memory"
        ? "the browser has run out of memory for this; try a smaller size or a shorter clip"
        : `the studio's worker has failed: ${failure}`,
  });

/**
 * The service's messages. Those of type "planes" have a `frame` in place of a body.
 * @param {string} route
 * @param {object} request
 * @param {(question: Question, file: Blob) => Promise<Answer>} answerer for what only the page can do
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Message & {frame?: Blob}>}
 */
export async function* askService(route, request, answerer, signal) {
  signal?.throwIfAborted();
  const worker = await takeWorker();
  const token = newToken();
  /** @type {Inbox<any>} */
  const inbox = new Inbox(signal);
  /** @type {"running" | "cancelled" | "ended"} */
  let state = "running";
  let timer = 0;

  const end = (/** @type {{failure?: string, memoryBytes?: number}} */ { failure, memoryBytes = Infinity }) => {
    state = "ended";
    clearTimeout(timer);
    revoke(token);
    giveBack(worker, memoryBytes <= mostIdleBytes);
    inbox.put({ failure });
  };
  const send = (/** @type {object} */ news) => state === "running" && worker.postMessage(news);
  const cancel = () => {
    if (state !== "running") return;
    send({ cancel: true });
    revoke(token);
    state = "cancelled";
    timer = setTimeout(() => end({}), patience);
  };
  worker.onerror = ({ message }) => end({ failure: message ?? "it could not be started" });
  worker.onmessage = async ({ data }) => {
    if (data.ended) end(data.ended);
    else if (data.question) send({ answer: await answerer(data.question, data.file).catch(asAnswer) });
    else if (state === "running") inbox.put(data);
  };
  signal?.addEventListener("abort", cancel);

  try {
    send({ route, request: JSON.stringify(request), token, everlasting });
    for (;;) {
      const item = await inbox.take();
      if (item.failure) throw problemOf(item.failure);
      if (!item.head) return;
      if (item.body) send({ read: true });
      yield item;
    }
  } finally {
    signal?.removeEventListener("abort", cancel);
    cancel();
  }
}
