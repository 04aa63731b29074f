// A worker with a service of its own. workers.js gives it one request at a time.

import { Answers } from "./answers.js";
import { startService } from "./service.js";
import { TokenWatcher } from "./token.js";
/** @import {Answer, Question} from "./types.js" */

/** A preview waits while the page has this many of its messages, or bytes, still to take. */
const mostUnread = { messages: 32, bytes: 32 << 20 };

/** @type {ReturnType<typeof startService>} */
let starting;
/** @type {Exchange} */
let exchange;

const answers = new Answers(
  (question, file) => exchange.askPage(question, file),
  (message) => exchange.warn(message),
);

/** Lets messages be heard. A timer would wait some milliseconds. */
const channel = new MessageChannel();
const breathe = () =>
  new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });

class Exchange {
  #isCancelled = false;
  /** The sizes of the messages that the page has yet to take. @type {number[]} */
  #unread = [];
  /** The ids of the files that the service lacks. @type {string[]} */
  #missing = [];
  /** A request that is made again must not repeat them. @type {Set<string>} */
  #warnings = new Set();
  /** @type {(answer: Answer) => void} */
  #onAnswer = () => {};
  #onNews = () => {};
  #route;
  #watcher;

  /** @param {string} route @param {TokenWatcher} watcher */
  constructor(route, watcher) {
    this.#route = route;
    this.#watcher = watcher;
  }

  /** @param {string} request */
  async run(request) {
    const service = await starting;
    const given = new Set();
    do {
      for (const id of this.#missing.splice(0)) {
        if (given.has(id)) return this.#refuse("the recipe's files are larger than the limit of 256 MB in all");
        given.add(id);
        const { blob, problem } = await this.askPage({ topic: "file", id });
        if (problem) return this.#refuse(problem);
        service.keepFile(id, new Uint8Array(await blob.arrayBuffer()));
      }
      await answers.awaited;
      answers.awaited = undefined;
      service.start(this.#route, request);
      while ((await this.#mayGoOn()) && service.step());
      service.stop();
    } while (answers.awaited || (this.#missing.length > 0 && !this.#isCancelled));
  }

  /** @param {{answer?: Answer, read?: true, cancel?: true}} news from the page */
  hear({ answer, read, cancel }) {
    if (read) this.#unread.shift();
    if (cancel) this.#isCancelled = true;
    if (answer || cancel) this.#onAnswer(answer ?? { problem: "cancelled" });
    this.#onNews();
  }

  /** @param {Question} question @param {Blob} [file] @returns {Promise<Answer>} */
  async askPage(question, file) {
    if (this.#isCancelled) return { problem: "cancelled" };
    postMessage({ question, file });
    return new Promise((resolve) => (this.#onAnswer = resolve));
  }

  /** @param {string} text of the head @param {Uint8Array} bytes */
  tell(text, bytes) {
    if ((this.#isCancelled ||= this.#watcher.isRevoked()) || answers.awaited) return false;
    if (!text || this.#warnings.has(text)) return true;
    const head = JSON.parse(text);
    if (head.type === "warning") this.#warnings.add(text);
    if (head.type === "missing") {
      this.#missing = [...new Set(/** @type {string[]} */ (head.ids))];
    } else if (head.type === "planes") {
      // The encoder may fall far behind, and a browser can keep blobs on its disk.
      postMessage({ head, frame: new Blob([/** @type {BlobPart} */ (bytes)]) });
    } else {
      const body = bytes.slice();
      this.#unread.push(body.length);
      postMessage({ head, body }, { transfer: [body.buffer] });
    }
    return true;
  }

  /** Only an export has messages for it. @param {string} message */
  warn(message) {
    if (this.#route === "export") this.tell(JSON.stringify({ type: "warning", message }), new Uint8Array());
  }

  /** @param {string} message */
  #refuse(message) {
    this.tell(JSON.stringify({ type: "problem", message }), new Uint8Array());
  }

  async #mayGoOn() {
    const isAhead = () =>
      this.#unread.length > mostUnread.messages || this.#unread.reduce((a, b) => a + b, 0) > mostUnread.bytes;
    await breathe();
    while (isAhead() && !this.#isCancelled) await new Promise((resolve) => (this.#onNews = () => resolve(null)));
    this.#watcher.rest();
    return !this.#isCancelled;
  }
}

/** @param {{route: string, request: string, token: string, everlasting: string}} order */
async function answer({ route, request, token, everlasting }) {
  try {
    await (exchange = new Exchange(route, new TokenWatcher(token, everlasting))).run(request);
    answers.tidy();
    postMessage({ ended: { memoryBytes: (await starting).memoryBytes() } });
  } catch (thrown) {
    // Only std::bad_alloc gets out of the service as an exception.
    const isMemory = !(thrown instanceof Error) || /memory|allocation/i.test(thrown.message);
    postMessage({ ended: { failure: isMemory ? "memory" : thrown.message } });
  }
}

onmessage = ({ data }) => {
  if (data.module) {
    starting = startService(data.module, {
      ask: (question, file) => answers.to(question, file),
      tell: (head, body) => exchange.tell(head, body),
    });
    starting.catch(() => {}); // the first request says why
  } else if (data.route) {
    answer(data);
  } else {
    exchange.hear(data);
  }
};
