// A clip's action follows its duration, its subject the shape of its canvas, and its colours its palette. The program
// knows how; the page sets the key at once, and adds the rest to the same step of the history when the answer comes.

import { announce } from "./notices.js";
import { scopeOf, tomlOf } from "./recipe.js";
import { reply } from "./server.js";
import { same } from "./store.js";
/** @import {Edit, Store} from "./store.js" */
/** @import {Change} from "./types.js" */

/** What is said when more than the key has changed, and what takes that back. @type {Record<string, string[]>} */
const words = {
  duration: ["The action was retimed to fit.", "Keep the old times"],
  size: ["The fire was fitted to the canvas.", "Leave it as it was"],
  "paint.palette": ["The recipe's other colours went with the palette.", "Keep the old ones"],
};

/**
 * What else changes when a key goes to this value. Only what the page could read is sent, so a typo is no obstacle.
 * @param {Map<string, unknown>} entries
 * @param {string} key
 * @param {unknown} value
 * @returns {Promise<Change[]>}
 */
export async function consequences(entries, key, value) {
  const { changes } = await reply("apply", { toml: tomlOf(entries), key, value });
  return changes.filter((/** @type {Change} */ { path }) => path !== key);
}

/**
 * The program fits each layer by itself. What they shared, and is still the same for all, goes back to the top level,
 * so that layers which burn one fuel are still moved together.
 * @param {Store} store
 * @param {Map<string, unknown>} before
 * @param {Change[]} changes
 */
function keptShared({ recipe, reading }, before, changes) {
  for (const name of new Set(changes.map(({ path }) => path.replace(/^layer\.[^.]+\./, "")))) {
    const takers = recipe.layers.filter(
      (layer) => !before.has(scopeOf(layer) + name) && !reading.withheld[layer]?.includes(name),
    );
    const own = takers.map((layer) => changes.find(({ path }) => path === scopeOf(layer) + name));
    const isAlike = own.length > 0 && own.every((change) => change && same(change.value, own[0]?.value));
    if (!isAlike || takers.some((layer) => recipe.namesOwnFuel(layer))) continue;
    changes = [...changes.filter((change) => !own.includes(change)), { path: name, value: own[0]?.value }];
  }
  return changes;
}

/** One drag or one typed value. Each of its values is fitted from the recipe before it, so no rounding builds up. */
class Refit {
  /** The recipe's entries as this last left them. */
  #left;
  /** @type {Promise<void> | null} */
  work = null;
  #store;
  #before;

  /** @param {Store} store @param {string} key @param {object | undefined} gesture */
  constructor(store, key, gesture) {
    this.#store = store;
    this.key = key;
    this.gesture = gesture;
    this.#before = new Map(store.recipe.entries).set(key, store.valueOf(key));
    this.#left = new Map(this.#before);
  }

  async catchUp() {
    const store = this.#store;
    const release = store.holdTimeline();
    // The edit itself comes first.
    await null;
    /** @type {Change[]} */
    let changes = [];
    for (let asked; asked === undefined || !same(asked, store.values[this.key]);)
      changes = await consequences(this.#before, this.key, (asked = store.values[this.key])).catch(() => []);
    this.work = null;
    this.#apply(keptShared(store, this.#before, changes), true);
    release();
    const [news, label] = words[this.key];
    if (changes.length > 0) announce(news, "important", { label, onclick: () => this.#apply([], false) });
  }

  /** What the user has changed meanwhile stays. @param {Change[]} changes from the recipe before @param {boolean} amends */
  #apply(changes, amends) {
    const { entries } = this.#store.recipe;
    const wanted = new Map([
      ...this.#before,
      ...changes.map(({ path, value }) => /** @type {const} */ ([path, value])),
    ]);
    const paths = [...new Set([...wanted.keys(), ...this.#left.keys()])].filter(
      (path) => path !== this.key && same(entries.get(path), this.#left.get(path)),
    );
    this.#left = wanted;
    const due = paths.filter((path) => !same(entries.get(path), wanted.get(path)));
    if (due.length > 0) this.#store.edit({ changes: due.map((path) => ({ path, value: wanted.get(path) })), amends });
  }
}

/** Only a control refits: what is typed in the recipe's text stands as it is. @param {Store} store */
export function addRefitting(store) {
  /** @type {Refit | undefined} */
  let refit;
  store.editing.listen((/** @type {Edit} */ { changes = [], gesture }) => {
    // A list for a palette is a stop being dragged, which changes nothing else.
    const key = changes.find(
      ({ path, value }) => Object.hasOwn(words, path) && (path === "size" || !Array.isArray(value)),
    )?.path;
    if (!key) return;
    const goesOn = refit?.key === key && (refit.work || (gesture && gesture === refit.gesture));
    if (!refit || !goesOn) refit = new Refit(store, key, gesture);
    refit.work ??= store.waitFor(refit.catchUp());
  });
}
