import { recall, remember } from "./shelf.js";
/** @import {Doc} from "./types.js" */

const mostSteps = 300;
/** Browsers give a site about five million characters. */
const mostCharacters = 1_500_000;

/** The steps that undo and redo go through. It outlives a reload. */
export class History {
  /** @type {{docs: Doc[], at: number}} */
  #steps = recall("history", { docs: [], at: -1 });
  /** @type {object | undefined} */
  #gesture;

  get docs() {
    return this.#steps.docs;
  }

  /** @param {number} offset -1 is the step that undo goes to @returns {Doc | undefined} */
  peek(offset = 0) {
    return this.docs[this.#steps.at + offset];
  }

  /** @param {number} offset */
  move(offset) {
    this.#steps.at += offset;
    this.#gesture = undefined;
    remember("history", this.#steps);
  }

  /** @param {Doc} doc @param {object} [gesture] all that one gesture adds is one step */
  add(doc, gesture) {
    if (JSON.stringify(doc) === JSON.stringify(this.peek())) return;
    const goesOn = gesture !== undefined && gesture === this.#gesture;
    const docs = [...this.docs.slice(0, this.#steps.at + (goesOn ? 0 : 1)), doc].slice(-mostSteps);
    const characters = () => docs.reduce((sum, step) => sum + step.toml.length + step.start.length, 0);
    while (characters() > mostCharacters) docs.shift();
    this.#steps = { docs, at: docs.length - 1 };
    this.#gesture = gesture;
    remember("history", this.#steps);
  }
}
