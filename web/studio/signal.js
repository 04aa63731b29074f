/** Something that happens, and those who want to know. @template [Detail=void] */
export class Signal {
  /** @type {((detail: Detail) => void)[]} */
  #listeners = [];

  /** @param {(detail: Detail) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Detail} detail */
  send(detail) {
    for (const listener of this.#listeners) listener(detail);
  }
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
