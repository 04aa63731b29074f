/**
 * Remembers the last few results of slow work, and shares one that is still being worked out. A failure is forgotten.
 * @template Result
 */
export class Memo {
  /** The last to be used comes last. @type {Map<string, Promise<Result>>} */
  #results = new Map();
  #capacity;

  /** @param {number} capacity */
  constructor(capacity) {
    this.#capacity = capacity;
  }

  /** @param {string} key @param {() => Promise<Result>} work */
  get(key, work) {
    const results = this.#results;
    const result = results.get(key) ?? work();
    results.delete(key);
    results.set(key, result);
    result.catch(() => results.get(key) === result && results.delete(key));
    if (results.size > this.#capacity) results.delete([...results.keys()][0]);
    return result;
  }
}
