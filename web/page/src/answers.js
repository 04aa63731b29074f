// In a service's worker: answers the questions of wasm/browser.h. The service cannot wait, so an answer that takes time
// is fetched after the request has given up, and the request is made again.

/* global FileReaderSync */
import { fontFile, installedFont, lettering, measure } from "./fonts.js";
/** @import {Answer, Question} from "./types.js" */

/** Between requests, the oldest answers beyond these are forgotten. */
const mostAnswers = 16;
const mostBytes = 64 << 20;

/** @param {any} thrown @returns {Answer} */
export const asAnswer = (thrown) => ({ problem: String(thrown?.message ?? thrown) });

export class Answers {
  /** The answer that the request must wait for, if it has asked for one. @type {Promise<void> | undefined} */
  awaited;

  /** By the text of the question. @type {Map<string, Answer>} */
  #known = new Map();
  /** The videos and sounds that the service has open, by handle. @type {Map<number, Answer>} */
  #open = new Map();
  #lastHandle = 0;
  #askPage;
  #warn;

  /** @type {Record<string, (question: any) => Answer>} */
  #atOnce = {
    installedFont,
    measure,
    lettering,
    piece: ({ handle, index }) => {
      const { width, height, pieces } = /** @type {Answer} */ (this.#open.get(handle));
      const pixels = new Uint8Array(new FileReaderSync().readAsArrayBuffer(pieces[index]));
      return { width, height, length: pixels.length, pixels };
    },
    close: ({ handle }) => ({ wasOpen: this.#open.delete(handle) }),
  };

  /** @param {(question: Question, file: Blob) => Promise<Answer>} askPage @param {(message: string) => void} warn */
  constructor(askPage, warn) {
    this.#askPage = askPage;
    this.#warn = warn;
  }

  /**
   * @param {string} text of the question
   * @param {Uint8Array} file
   * @returns {Answer | undefined} none until `awaited` has come
   */
  to(text, file) {
    /** @type {Question} */
    const question = JSON.parse(text);
    try {
      if (question.topic in this.#atOnce) return this.#atOnce[question.topic](question);
    } catch (thrown) {
      return asAnswer(thrown);
    }
    const known = this.#known.get(text);
    if (known?.pieces) return this.#handleFor(known, question.name);
    if (!known) this.awaited ??= this.#fetch(text, question, new Blob([/** @type {BlobPart} */ (file)]));
    return known;
  }

  /** For when a request is over. */
  tidy() {
    let [count, bytes] = [0, 0];
    for (const [text, { problem, pixels, pieces = [] }] of [...this.#known].reverse()) {
      bytes += pixels?.length ?? new Blob(pieces).size;
      if (problem || ++count > mostAnswers || bytes > mostBytes) this.#known.delete(text);
    }
  }

  /** @param {string} text @param {any} question @param {Blob} file */
  async #fetch(text, question, file) {
    const coming = question.topic === "fontFile" ? fontFile(question, file) : this.#askPage(question, file);
    this.#known.set(text, await coming.catch(asAnswer));
  }

  /** @param {Answer} decoded @param {string} name */
  #handleFor(decoded, name) {
    const { pieces, isCoarse, ...facts } = decoded;
    const size = `${facts.width}x${facts.height}`;
    if (isCoarse) this.#warn(`${name} is shrunk to ${size} to fit in memory; a shorter clip keeps more of it`);
    this.#open.set(++this.#lastHandle, decoded);
    return { ...facts, handle: this.#lastHandle, count: pieces.length };
  }
}
