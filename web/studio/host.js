// The host that `brazier studio` is, over HTTP. The static page has another module in this one's place.
// Addresses are relative, so each carries the token that the page's own has.

import { Problem, Stopped } from "./problem.js";
import { takeFromShelf } from "./shelf.js";
import { pause, Signal } from "./signal.js";
/** @import {Host, Message} from "./types.js" */

const [forbidden, conflict, busy] = [403, 409, 503];

/** @type {Signal<boolean>} */
const answered = new Signal();
let wasUp = true;

/** @param {string} route @param {RequestInit} options */
async function reach(route, options) {
  const response = await fetch(route, options).catch(() => null);
  options.signal?.throwIfAborted();
  // A later run on the same port has another token.
  const isUp = response !== null && response.status !== forbidden;
  if (isUp !== wasUp) answered.send((wasUp = isUp));
  if (!isUp) throw new Stopped();
  return response;
}

// It finds out that the program has stopped even when nothing is being asked.
setInterval(() => reach("./", { method: "HEAD" }).catch(() => {}), 1500);

/**
 * Files are sent only when the program finds that it lacks them.
 * @param {string[]} ids
 * @param {Set<string>} sent for this request already
 * @param {AbortSignal} [signal]
 */
async function upload(ids, sent, signal) {
  for (const id of new Set(ids)) {
    if (sent.has(id)) throw new Problem({ message: "the recipe's files are larger than the limit of 256 MB in all" });
    sent.add(id);
    await ask(`upload/${id}`, (await takeFromShelf(id)).slice(), signal);
  }
}

/**
 * A request with no body is a GET.
 * @param {string} route
 * @param {string | Blob} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function ask(route, body, signal) {
  for (const sent = new Set(); ;) {
    const response = await reach(route, { method: body === undefined ? "GET" : "POST", body, signal });
    if (response.ok) return response;
    const refusal = await response.json();
    if (response.status === busy) await pause(40);
    else if (response.status === conflict) await upload(refusal.ids, sent, signal);
    else throw new Problem(refusal);
  }
}

/**
 * Each message is the lengths of its head and its body, and then those two. Leaving the loop hangs up.
 * @param {Response} response
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Message>}
 */
async function* messagesIn(response, signal) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  /** @type {Uint8Array} */
  let spare = new Uint8Array();
  const take = async (/** @type {number} */ length) => {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length;) {
      if (spare.length === 0) {
        const { value } = await reader.read().catch(() => {
          signal?.throwIfAborted();
          throw new Stopped();
        });
        if (!value) return null;
        spare = value;
      }
      const part = spare.subarray(0, length - filled);
      bytes.set(part, filled);
      filled += part.length;
      spare = spare.subarray(part.length);
    }
    return bytes;
  };
  try {
    for (let opening; (opening = await take(8));) {
      const lengths = new DataView(opening.buffer);
      const json = await take(lengths.getUint32(0, true));
      const body = await take(lengths.getUint32(4, true));
      if (!json || !body) throw new Stopped();
      yield { head: JSON.parse(new TextDecoder().decode(json)), body };
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** @type {Host} */
export const host = {
  async *messages(route, request, signal) {
    for (const sent = new Set(); ;) {
      let missing;
      for await (const message of messagesIn(await ask(route, JSON.stringify(request), signal), signal)) {
        if (message.head.type === "missing") missing = message.head.ids;
        else yield message;
      }
      if (!missing) return;
      await upload(missing, sent, signal);
    }
  },
  works: {
    summaries: async () => (await ask("works")).json(),
    read: async (id) => (await ask(`work/${id}`)).text(),
    write: async (id, text) => void (await ask(`work/${id}`, text)),
    forget: async (id) => void (await ask(`forget/${id}`, "")),
    file: async (id) => (await ask(`file/${id}`)).blob(),
    writeOnLeaving: (id, text) => void navigator.sendBeacon(`work/${id}`, text),
  },
  opening: async () => (await ask("opening")).json(),
  hasCommandLine: true,
  answered,
};
