// Asking the studio's service, whichever host runs it.

import { host } from "./host.js";
import { asProblem, Problem, Stopped } from "./problem.js";
import { Signal } from "./signal.js";
/** @import {Store} from "./store.js" */
/** @import {Message} from "./types.js" */

export { asProblem, Problem, Stopped };

/** The program has stopped answering, or answers again. @type {Signal<boolean>} */
export const answered = host.answered ?? new Signal();

/**
 * The messages of an answer. Aborting the signal, or leaving the loop, cancels the work.
 * @param {string} route
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Message>}
 */
export async function* messages(route, request = {}, signal) {
  for await (const message of host.messages(route, request, signal)) {
    if (message.head.type === "problem") throw new Problem(message.head);
    signal?.throwIfAborted();
    yield message;
  }
}

/** @param {string} route @param {object} [request] @returns {Promise<any>} */
export async function reply(route, request) {
  let answer;
  for await (const { head } of messages(route, request)) answer = head;
  if (!answer) throw new Stopped();
  return answer;
}

/** Something that is asked again whenever the document changes. Only the answer to the latest is heard. */
export class Question {
  /** @type {object | undefined} */
  #wanted;
  isOpen = false;
  #route;
  #store;
  #onAnswer;

  /**
   * @param {string} route
   * @param {Store} store is busy meanwhile
   * @param {(answer: any) => void} onAnswer is given the reply, or a Problem
   */
  constructor(route, store, onAnswer) {
    this.#route = route;
    this.#store = store;
    this.#onAnswer = onAnswer;
  }

  /** Does nothing if it is the same as the last. @param {object} request */
  ask(request) {
    if (JSON.stringify(request) === JSON.stringify(this.#wanted)) return;
    this.#wanted = request;
    if (!this.isOpen) this.#store.waitFor(this.#catchUp(), false);
  }

  async #catchUp() {
    this.isOpen = true;
    let asked, answer;
    while (asked !== this.#wanted) answer = await reply(this.#route, (asked = this.#wanted)).catch(asProblem);
    this.isOpen = false;
    if (answer instanceof Stopped) this.#wanted = undefined;
    this.#onAnswer(answer);
  }
}

/**
 * Collects the files of a streamed answer.
 * @param {AsyncGenerator<Message>} stream
 * @param {(head: any) => void} [onOther] is given the messages that are not files
 */
export async function filesIn(stream, onOther) {
  /** @type {Map<string, Blob[]>} */
  const parts = new Map();
  for await (const { head, body } of stream) {
    if (head.type === "file") parts.set(head.name, [...(parts.get(head.name) ?? []), new Blob([body])]);
    else onOther?.(head);
  }
  return [...parts].map(([name, blobs]) => new File(blobs, name));
}
