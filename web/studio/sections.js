// How keys are laid out. A key that is not named here gets a control all the same, in its table's section.

import { el } from "./dom.js";
import { controlFor } from "./editors.js";
import { fuelPlace } from "./recipe.js";
import { same } from "./store.js";
/** @import {Store} from "./store.js" */
/** @import {Pair, Values} from "./types.js" */

/** @param {Values} values */
export const hasChosenFuel = (values) =>
  values["fuel.shape"] !== "auto" || values["fuel.text"] !== "" || values["fuel.image"] !== "";

/** Keys for one special case. They are left out while they would do nothing, unless the user has changed them. */
const special = /^(fuel|heat|smoke)\.|^paint\.dither$/;

/** @param {Store} store @param {string} name */
function isWorthShowing(store, name) {
  if (name === "fuel.draw") return hasChosenFuel(store.values);
  if (fuelPlace.includes(name) && store.values["fuel.image"] && store.values["fuel.fit"] === "cover") return false;
  if (name === "paint.threshold") return store.values["paint.palette"] === "retro";
  if (!special.test(name) || !store.whyIdle(name)) return true;
  const path = store.pathOf(name);
  return store.recipe.entries.has(path) && !same(store.recipe.entries.get(path), store.start.entries.get(path));
}

/** "flow" for "flow.height", and "" for "seed". @param {string} name */
export const tableOf = (name) => name.slice(0, Math.max(0, name.indexOf(".")));

/** Hands out each key once. */
export class Layout {
  #store;
  #left;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    this.#left = new Set(store.catalog.keys.map((key) => key.name));
  }

  /** The tables that still have keys to place. */
  get tables() {
    return [...new Set([...this.#left].map(tableOf))];
  }

  /** For keys that have an editor of their own, or need none. @param {string[]} names */
  skip(...names) {
    for (const name of names) this.#left.delete(name);
  }

  /** @param {string} name @param {() => Pair | undefined} [guess] as for controlFor */
  control(name, guess) {
    this.skip(name);
    const store = this.#store;
    const element = controlFor(store, name, guess);
    store.changed.listen(() => (element.hidden = !isWorthShowing(store, name)));
    return element;
  }

  /**
   * What is left of a table. Keys are declared with those that matter first; the rest fold away.
   * @param {string} table
   */
  rest(table, shown = 5) {
    const controls = [...this.#left].filter((name) => tableOf(name) === table).map((name) => this.control(name));
    if (controls.length <= shown + 1 && shown > 0) return controls;
    const folded = controls.splice(shown);
    const more = el("details", {}, el("summary", {}, "More"), ...folded);
    this.#store.changed.listen(() => (more.hidden = folded.every((control) => control.hidden)));
    return [...controls, more];
  }
}

/** @param {string} title @param {HTMLElement[]} parts */
export const section = (title, ...parts) => el("section", {}, el("h2", {}, title), ...parts);
