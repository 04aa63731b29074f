// In a service's worker: answers the questions of wasm/browser.h. The service cannot wait, so an answer that takes time
// is fetched after the request has given up, and the request is made again.

/* global FileReaderSync */
import { fontFile, installedFont, lettering, measure } from "./fonts.js";
/** @import {Answer, DecodedVideo, Question} from "./types.js" */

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
  /** Those that the service has open, by handle. @type {Map<number, DecodedVideo>} */
  #videos = new Map();
  #lastHandle = 0;
  #askPage;
  #warn;

  /** @type {Record<string, (question: any) => Answer>} */
  #atOnce = {
    installedFont,
    measure,
    lettering,
    videoFrame: ({ handle, index }) => {
      const { width, height, frames } = /** @type {DecodedVideo} */ (this.#videos.get(handle));
      const frame = frames.slice(4 * width * height * index, 4 * width * height * (index + 1));
      return { width, height, pixels: new Uint8Array(new FileReaderSync().readAsArrayBuffer(frame)) };
    },
    closeVideo: ({ handle }) => ({ wasOpen: this.#videos.delete(handle) }),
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
    if (known?.frames) return this.#openVideo(/** @type {DecodedVideo} */ (known), question.name);
    if (!known) this.awaited ??= this.#fetch(text, question, new Blob([/** @type {BlobPart} */ (file)]));
    return known;
  }

  /** For when a request is over. */
  tidy() {
    let [count, bytes] = [0, 0];
    for (const [text, { problem, pixels, frames }] of [...this.#known].reverse()) {
      bytes += pixels?.length ?? frames?.size ?? 0;
      if (problem || ++count > mostAnswers || bytes > mostBytes) this.#known.delete(text);
    }
  }

  /** @param {string} text @param {any} question @param {Blob} file */
  async #fetch(text, question, file) {
    const coming = question.topic === "fontFile" ? fontFile(question, file) : this.#askPage(question, file);
    this.#known.set(text, await coming.catch(asAnswer));
  }

  /** @param {DecodedVideo} video @param {string} name */
  #openVideo(video, name) {
    const size = `${video.width}x${video.height}`;
    if (video.isCoarse) this.#warn(`${name} is shrunk to ${size} to fit in memory; a shorter clip keeps more of it`);
    this.#videos.set(++this.#lastHandle, video);
    return { handle: this.#lastHandle, durations: video.durations, length: video.length };
  }
}
