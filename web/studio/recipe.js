// What a recipe's text says. The program alone judges it; here a value that is plainly wrong is only passed over.

import { statementsOf } from "./toml-reader.js";
import { withValue, written } from "./toml.js";
/** @import {Change, Follower, Key, Keyframe, Reading, Values} from "./types.js" */

/** A fire burns one of these. */
export const fuelKinds = ["fuel.shape", "fuel.text", "fuel.image"];
export const fuelPlace = ["fuel.position", "fuel.size"];
const fileKeys = ["fuel.image", "fuel.font", "paint.palette", "backdrop", "sound"];
/** The parts of a sound that a key can follow. */
export const bands = ["all", "bass", "middle", "treble"];

/** What goes before the name of a layer's key. @param {string} layer "" for the top level */
export const scopeOf = (layer) => (layer ? `layer.${layer}.` : "");

/** "layer.smoke.animate.wind" in its parts. @param {string} path */
export function partsOf(path) {
  const [, layer = "", animate, name] = /** @type {string[]} */ (/^(?:layer\.([^.]+)\.)?(animate\.)?(.*)$/s.exec(path));
  return { layer, isKeyframes: animate !== undefined, name };
}

const followerFields = ["sound", "from", "to"];

/** Of an entry of [animate], which is otherwise a list of keyframes. @param {any} value @returns {value is Follower} */
export const isFollower = (value) => Array.isArray(value) && value.length === 3 && typeof value[0] === "string";

/** @param {Change} change */
function textOf({ path, value }) {
  if (!partsOf(path).isKeyframes || !isFollower(value)) return value === undefined ? value : written(value);
  return `{ ${followerFields.map((field, index) => `${field} = ${written(value[index])}`).join(", ")} }`;
}

/** @param {string} toml @param {Change[]} changes */
export const withChanges = (toml, changes) =>
  changes.reduce((text, change) => withValue(text, change.path, textOf(change)), toml);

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

/** @param {Key} key @param {any} value */
const followsRightly = (key, value) =>
  isFollower(value) && value.slice(1).every((end) => !isText(end) && hasShape(key, end));

/** What a text sets, where a table that follows sound is one value. @param {string} toml @returns {Change[]} */
function assignmentsOf(toml) {
  const all = statementsOf(toml).filter(({ kind }) => kind === "value");
  const valueAt = (/** @type {string} */ wanted) => all.find(({ path }) => path === wanted)?.value;
  return all.map(({ path, value }) => {
    const table = partsOf(path).isKeyframes && /^(.+)\.sound$/.exec(path)?.[1];
    return table
      ? { path: table, value: followerFields.map((field) => valueAt(`${table}.${field}`)) }
      : { path, value };
  });
}

export class Recipe {
  /** By path, the value of each key that is set. @type {Map<string, any>} */
  entries = new Map();
  /** @type {Map<string, Values>} */
  #values = new Map();
  #keys;
  #withheld;
  #ofBackdrop;

  /**
   * @param {string} toml
   * @param {Map<string, Key>} keys by name
   * @param {Reading["withheld"]} withheld
   * @param {Values} ofBackdrop what a backdrop gives the keys that are not set
   */
  constructor(toml, keys, withheld = {}, ofBackdrop = {}) {
    this.#ofBackdrop = ofBackdrop;
    this.toml = toml;
    this.#keys = keys;
    this.#withheld = new Map(Object.entries(withheld));
    for (const { path, value } of assignmentsOf(toml)) {
      const { name, isKeyframes } = partsOf(path);
      const key = keys.get(name);
      if (!key || this.entries.has(path)) continue;
      const word = typeof value === "string" ? value.trim().toLowerCase() : "";
      const plain = key.words.includes(word) ? word : value;
      const fits = isKeyframes ? areKeyframes(key, value) || followsRightly(key, value) : hasShape(key, plain);
      if (fits) this.entries.set(path, plain);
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
   * Every key's value or default, and under "animate.KEY" the keyframes of those that have any. One that follows sound
   * has that under "follow.KEY", and the value of its loudest moment.
   * @param {string} layer
   */
  valuesOf(layer) {
    const known = this.#values.get(layer);
    if (known) return known;
    const entries = this.entriesOf(layer);
    /** @type {Values} */
    const values = {
      ...Object.fromEntries([...this.#keys].map(([name, key]) => [name, key.defaultValue])),
      ...(entries.has("backdrop") && this.#ofBackdrop),
      ...Object.fromEntries(entries),
    };
    for (const [path, value] of entries) {
      const { name, isKeyframes } = partsOf(path);
      if (!isKeyframes || !isFollower(value)) continue;
      delete values[path];
      Object.assign(values, { [`follow.${name}`]: value, [name]: value[2] });
    }
    this.#values.set(layer, values);
    return values;
  }

  /** @returns {{path: string, layer: string, name: string, keyframes: Keyframe[]}[]} */
  get tracks() {
    const keyed = [...this.entries].filter(([path, value]) => partsOf(path).isKeyframes && !isFollower(value));
    return keyed.map(([path, keyframes]) => ({ path, ...partsOf(path), keyframes }));
  }

  /** The keys that follow sound. @returns {{path: string, layer: string, name: string}[]} */
  get followers() {
    const following = [...this.entries].filter(([path, value]) => partsOf(path).isKeyframes && isFollower(value));
    return following.map(([path]) => ({ path, ...partsOf(path) }));
  }

  /** The entries that may name a file. @returns {[path: string, name: string][]} */
  get fileEntries() {
    return [...this.entries].filter(([path, value]) => fileKeys.includes(partsOf(path).name) && isText(value));
  }
}
