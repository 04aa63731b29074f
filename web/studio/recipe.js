// What a recipe's text says. The program alone judges it; here a value that is plainly wrong is only passed over.

import { statementsOf } from "./toml-reader.js";
import { withValue, written } from "./toml.js";
/** @import {Change, Key, Keyframe, Reading, Values} from "./types.js" */

/** A fire burns one of these. */
export const fuelKinds = ["fuel.shape", "fuel.text", "fuel.image"];
export const fuelPlace = ["fuel.position", "fuel.size"];
export const fileKeys = ["fuel.image", "fuel.font", "paint.palette"];

/** What goes before the name of a layer's key. @param {string} layer "" for the top level */
export const scopeOf = (layer) => (layer ? `layer.${layer}.` : "");

/** "layer.smoke.animate.wind" in its parts. @param {string} path */
export function partsOf(path) {
  const [, layer = "", animate, name] = /** @type {string[]} */ (/^(?:layer\.([^.]+)\.)?(animate\.)?(.*)$/s.exec(path));
  return { layer, isKeyframes: animate !== undefined, name };
}

/** @param {string} toml @param {Change[]} changes */
export const withChanges = (toml, changes) =>
  changes.reduce((text, { path, value }) => withValue(text, path, value === undefined ? value : written(value)), toml);

/** A recipe of these alone. @param {Iterable<readonly [string, unknown]>} entries */
export const tomlOf = (entries) => [...entries].map(([path, value]) => `${path} = ${written(value)}\n`).join("");

const isNumber = (/** @type {unknown} */ value) => typeof value === "number";
const isText = (/** @type {unknown} */ value) => typeof value === "string";
/** @param {unknown} value @param {(item: any) => boolean} fits */
const isListOf = (value, fits) => Array.isArray(value) && value.every(fits);

/** Whether a control could show it. @param {Key} key @param {any} value */
function hasShape({ type, words }, value) {
  if (words.includes(value)) return true;
  if (type.endsWith("_pair")) return isListOf(value, isNumber) && value.length === 2;
  if (type === "integer" || type === "number") return isNumber(value);
  if (type === "flag") return typeof value === "boolean";
  if (type === "rate") return isNumber(value) || isText(value);
  if (type === "palette") return isText(value) || Array.isArray(value);
  if (type === "levels") return isListOf(value, isNumber);
  if (type === "colors") return isListOf(value, (item) => isText(item) || isNumber(item));
  if (type === "names") return isListOf(value, isText);
  if (type === "weights") return isListOf(value, (row) => isListOf(row, isNumber)) && value[0]?.length % 2 === 1;
  return type !== "choice" && isText(value);
}

/** @param {Key} key @param {any} value */
const areKeyframes = (key, value) =>
  isListOf(value, (one) => Array.isArray(one) && isNumber(one[0]) && !isText(one[1]) && hasShape(key, one[1])) &&
  value.length > 0;

export class Recipe {
  /** By path, the value of each key that is set. @type {Map<string, any>} */
  entries = new Map();
  /** @type {Map<string, Values>} */
  #values = new Map();
  #keys;
  #withheld;

  /**
   * @param {string} toml
   * @param {Map<string, Key>} keys by name
   * @param {Reading["withheld"]} withheld
   */
  constructor(toml, keys, withheld = {}) {
    this.toml = toml;
    this.#keys = keys;
    this.#withheld = new Map(Object.entries(withheld));
    for (const { kind, path, value } of statementsOf(toml)) {
      const { name, isKeyframes } = partsOf(path);
      const key = keys.get(name);
      if (kind !== "value" || !key || this.entries.has(path)) continue;
      const word = typeof value === "string" ? value.trim().toLowerCase() : "";
      const plain = key.words.includes(word) ? word : value;
      if (isKeyframes ? areKeyframes(key, value) : hasShape(key, plain)) this.entries.set(path, plain);
    }
    /** Back to front. @type {string[]} */
    this.layers = (this.entries.get("layers") ?? []).map((/** @type {string} */ name) => name.trim().toLowerCase());
  }

  /** The layers, or "" for a recipe that is one fire. */
  get fires() {
    return this.layers.length > 0 ? this.layers : [""];
  }

  /** @param {string} layer */
  namesOwnFuel(layer) {
    return fuelKinds.some((kind) => this.entries.has(scopeOf(layer) + kind));
  }

  /**
   * The entries that a layer burns with, by their paths within it. Which of the top level's it goes without is for the
   * program to say.
   * @param {string} layer
   */
  entriesOf(layer) {
    const [scope, withheld] = [scopeOf(layer), this.#withheld.get(layer) ?? []];
    const shared = [...this.entries].filter(([path]) => !path.startsWith("layer.") && !withheld.includes(path));
    const own = layer ? [...this.entries].filter(([path]) => path.startsWith(scope)) : [];
    return new Map([
      ...shared,
      ...own.map(([path, value]) => /** @type {const} */ ([path.slice(scope.length), value])),
    ]);
  }

  /**
   * Every key's value or default, and under "animate.KEY" the keyframes of those that have any.
   * @param {string} layer
   */
  valuesOf(layer) {
    const values = this.#values.get(layer) ?? {
      ...Object.fromEntries([...this.#keys].map(([name, key]) => [name, key.defaultValue])),
      ...Object.fromEntries(this.entriesOf(layer)),
    };
    this.#values.set(layer, values);
    return values;
  }

  /** @returns {{path: string, layer: string, name: string, keyframes: Keyframe[]}[]} */
  get tracks() {
    const paths = [...this.entries.keys()].filter((path) => partsOf(path).isKeyframes);
    return paths.map((path) => ({ path, ...partsOf(path), keyframes: this.entries.get(path) }));
  }

  /** The entries that may name a file. @returns {[path: string, name: string][]} */
  get fileEntries() {
    return [...this.entries].filter(([path, value]) => fileKeys.includes(partsOf(path).name) && isText(value));
  }
}
