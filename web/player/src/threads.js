// Where the work is done: in workers if the page allows them, and otherwise on its own thread. Each worker has a role,
// and lives only while something needs it.
import workerSource from "worker.txt";
import { BrazierError } from "./core.js";
import { compiled } from "./load.js";
import { buffersOf, simulate, workerName } from "./simulator.js";
import { Queue } from "./tasks.js";

/** @import { Answer, Request } from "./simulator.js" */
/**
 * Fires queue for `lighting`, so that those that burn get their frames in between.
 * @typedef {{ask: (request: Request) => Promise<Answer>, lighting: Queue, stop?: () => void}} Thread
 */
/** @typedef {{thread: Promise<Thread>, release: () => void}} Lease */

/** @type {Thread} */
export const pageThread = { ask: async (request) => simulate(request), lighting: new Queue() };

/** @param {Answer} answer */
export const errorOf = ({ failure }) => failure && new BrazierError(failure.message, failure.key, failure.line);

/** A security policy that forbids a blob may still allow the page's own scripts. A bundle has more in it than ours. */
const script = /** @type {HTMLScriptElement | null | undefined} */ (globalThis.document?.currentScript)?.src ?? "";
const isOwnFile = /^http.*\/brazier\.js(\?|$)/.test(script) && script.startsWith(`${location.origin}/`);

/** Those of a worker's script that have not been refused. @type {Set<string> | undefined} */
let addresses;

/**
 * @param {string} address
 * @param {WebAssembly.Module | null} core
 * @returns {Promise<Thread>}
 */
async function workerThread(address, core) {
  const worker = new Worker(address, { name: workerName });
  const hasStarted = await new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve(false);
    worker.postMessage(core);
  });
  if (!hasStarted) {
    worker.terminate();
    throw new Error("the page allows no such worker");
  }

  /** A worker answers in the order that it is asked. @type {((answer: Answer) => void)[]} */
  const waiting = [];
  /** What is asked in one task goes in one message. @type {Request[]} */
  const batch = [];
  let isStopped = false;
  worker.onmessage = (/** @type {MessageEvent<Answer[]>} */ { data }) => data.forEach((answer) => waiting.shift()?.(answer));
  const send = () => {
    const requests = batch.splice(0);
    worker.postMessage(requests, buffersOf(requests));
  };
  return {
    lighting: new Queue(),
    ask: (request) =>
      new Promise((resolve) => {
        if (isStopped) return resolve({});
        if (batch.push(request) === 1) queueMicrotask(send);
        waiting.push(resolve);
      }),
    stop() {
      isStopped = true;
      worker.terminate();
      for (const resolve of waiting.splice(0)) resolve({});
    },
  };
}

/** @param {boolean} needsCore */
async function startThread(needsCore) {
  const core = needsCore ? await compiled : null;
  addresses ??= new Set([...(isOwnFile ? [script] : []), URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }))]);
  for (const address of addresses) {
    const thread = await workerThread(address, core).catch(() => null);
    if (thread) return thread;
    addresses.delete(address);
  }
  return pageThread;
}

/** @type {Map<string, {thread: Promise<Thread>, leases: number}>} */
const roles = new Map();

/** @param {string} role */
export const leasesOf = (role) => roles.get(role)?.leases ?? 0;

/**
 * The last release ends the worker, even in the middle of its work. What it was asked is then answered with nothing.
 * @param {string} role
 * @returns {Lease}
 */
export function lease(role, { needsCore = true } = {}) {
  const entry = roles.get(role) ?? { thread: startThread(needsCore), leases: 0 };
  roles.set(role, entry);
  entry.leases++;
  let isReleased = false;
  return {
    thread: entry.thread,
    release() {
      if (isReleased) return;
      isReleased = true;
      if (--entry.leases > 0) return;
      roles.delete(role);
      entry.thread.then((thread) => thread.stop?.());
    },
  };
}
