/**
 * What has come from workers, in order, for one reader.
 * @template Item
 */
export class Inbox {
  /** @type {Item[]} */
  #items = [];
  #wake = () => {};
  #signal;

  /** @param {AbortSignal} [signal] makes `take` throw */
  constructor(signal) {
    this.#signal = signal;
    signal?.addEventListener("abort", () => this.#wake(), { once: true });
  }

  /** @param {Item} item */
  put(item) {
    this.#items.push(item);
    this.#wake();
  }

  async take() {
    while (this.#items.length === 0 && !this.#signal?.aborted)
      await new Promise((resolve) => (this.#wake = () => resolve(null)));
    this.#signal?.throwIfAborted();
    return /** @type {Item} */ (this.#items.shift());
  }
}
