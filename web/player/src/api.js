// The C library as classes. Their contracts are in package/index.d.ts.
import { borrowing, BrazierError, bytesAt, call, floatsAt, Handle, takeJson, takeText, wordsAt } from "./core.js";

/** @import * as Api from "../package/index.js" */
/** @import { Lend } from "./core.js" */

const catalog = (/** @type {string} */ list) => takeJson(call("catalog", list));

/** @type {typeof Api.presets} */
export const presets = () => catalog("presets");
/** @type {typeof Api.palettes} */
export const palettes = () => catalog("palettes");
/** @type {typeof Api.keys} */
export const keys = () => catalog("keys");

/** @param {number} address of a brazier_size */
function sizeAt(address) {
  const [width, height] = wordsAt(address, 2);
  return { width, height };
}

/** @type {WeakMap<Api.Recipe, Handle>} */
const recipeHandles = new WeakMap();

/** @param {Api.Recipe} recipe */
export function handleOf(recipe) {
  const handle = recipeHandles.get(recipe);
  if (!handle) throw new BrazierError("expected a Recipe; make one with Recipe.preset() or Recipe.parse()");
  return handle;
}

/**
 * Lays what a user typed over a recipe, as the command does its options: each reaches every layer that it suits.
 * @param {Api.Recipe} recipe
 * @param {Record<string, string>} settings
 */
export function applySettings(recipe, settings) {
  borrowing((lend) => {
    const isText = (/** @type {string} */ key) => Number(key === "fuel.text" || key === "fuel.image");
    const structs = Object.entries(settings).map(([key, value]) => [lend(key), lend(value), isText(key)]);
    handleOf(recipe).call("apply", lend(bytesOf(structs.flat())), structs.length);
  });
}

/** @implements {Api.Recipe} */
export class Recipe {
  #handle;

  /** @param {Api.Recipe | Handle} [other] a handle is taken over */
  constructor(other) {
    if (other instanceof Handle) this.#handle = other;
    else if (other === undefined) this.#handle = new Handle("recipe", call("recipe_new"));
    else this.#handle = new Handle("recipe", handleOf(other).call("copy"));
    recipeHandles.set(this, this.#handle);
  }

  /** @param {string} name */
  static preset(name) {
    return new Recipe(new Handle("recipe", call("recipe_preset", String(name))));
  }

  /** @param {string} toml */
  static parse(toml, source = "") {
    return new Recipe(new Handle("recipe", call("recipe_parse", String(toml), String(source))));
  }

  /** @type {Api.Recipe["set"]} */
  set(key, value) {
    this.#handle.call("set", String(key), Array.isArray(value) ? JSON.stringify(value) : String(value));
  }

  /** @type {Api.Recipe["setText"]} */
  setText(key, text) {
    this.#handle.call("set_text", String(key), String(text));
  }

  /** @type {Api.Recipe["reset"]} */
  reset(key) {
    this.#handle.call("reset", String(key));
  }

  /** @type {Api.Recipe["get"]} */
  get(key) {
    return takeJson(this.#handle.call("get", String(key)));
  }

  toToml() {
    return takeText(this.#handle.call("to_toml"));
  }

  get size() {
    return sizeAt(this.#handle.call("size"));
  }

  get frameRate() {
    const [numerator, denominator] = wordsAt(this.#handle.call("frame_rate"), 2);
    return numerator / denominator;
  }

  get frameCount() {
    return wordsAt(this.#handle.call("frame_count"), 1)[0];
  }

  dispose() {
    this.#handle.dispose();
  }
}

export const wholeRecipe = "";
const noBytes = new Uint8Array();

/**
 * A brazier_fuel for the whole recipe, or one for each layer that has its own, as 32-bit words.
 * @param {Api.Fuel | undefined} fuel
 * @param {Lend} lend
 */
function fuelStructs(fuel, lend) {
  const whole = fuel || { width: 0, height: 0, mask: noBytes };
  return Object.entries(whole.layers ?? { [wholeRecipe]: whole }).map(([layer, { width, height, mask, colors }]) => {
    if (!ArrayBuffer.isView(mask)) {
      throw new BrazierError("a fuel needs a width, a height and a mask of bytes; fuelFrom() makes one of an ImageData");
    }
    const view = (/** @type {Uint8Array} */ bytes) => [lend(bytes), bytes.length, 0, 0];
    return [width, height, ...view(mask), ...view(colors ?? noBytes), lend(layer)];
  });
}

/** @param {number[]} words */
const bytesOf = (words) => new Uint8Array(Int32Array.from(words).buffer);

/** @param {number} address of a brazier_field */
function fieldAt(address) {
  const [columns, rows, values] = wordsAt(address, 3);
  return { columns, rows, heat: floatsAt(values, columns * rows).slice() };
}

const bandBytes = 16;

/** @param {number} address of a brazier_band */
function bandAt(address) {
  const [, segments, ends, count] = wordsAt(address, 4);
  const ringEnds = [...wordsAt(ends, count)];
  const numbers = floatsAt(segments, 6 * (ringEnds.at(-1) ?? 0)).slice();
  return {
    color: bytesAt(address, 4).reduce((hex, byte) => hex + byte.toString(16).padStart(2, "0"), "#"),
    rings: ringEnds.map((end, i) => numbers.subarray(6 * (ringEnds[i - 1] ?? 0), 6 * end)),
  };
}

/** Only the command and the studio read them. @param {Api.Recipe} recipe */
function refuseMediaFiles(recipe) {
  handleOf(recipe);
  for (const [key, remedy] of [
    ["backdrop", "lay the fire over an <img> or a <video>"],
    ["sound", "keys that follow it will keep a steady beat"],
  ]) {
    const name = recipe.get(key);
    if (name !== "" && name !== "none")
      throw new BrazierError(`${key}: the web player cannot read a ${key} file; take the key out, and ${remedy}`, key);
  }
}

/** @implements {Api.Fire} */
export class Fire {
  #handle;

  /**
   * @param {Api.Recipe} recipe
   * @param {Api.Fuel} [fuel]
   */
  constructor(recipe, fuel) {
    refuseMediaFiles(recipe);
    this.#handle = borrowing((lend) => {
      const fuels = fuelStructs(fuel, lend);
      return new Handle("fire", call("fire_new", handleOf(recipe).address, lend(bytesOf(fuels.flat())), fuels.length, 0));
    });
  }

  /** @type {Api.Fire["seek"]} */
  seek(frame) {
    // On its way into the core, any other number would silently become some frame.
    if (frame !== (frame | 0)) {
      throw new BrazierError(`frame: expected a whole number from 0 to ${2 ** 31 - 1}, but found ${frame}`);
    }
    this.#handle.call("seek", frame);
  }

  /** @type {Api.Fire["advance"]} */
  advance(seconds) {
    this.#handle.call("advance", Number(seconds));
  }

  /** @type {Api.Fire["setFuel"]} */
  setFuel(fuel) {
    borrowing((lend) => {
      for (const words of fuelStructs(fuel, lend)) this.#handle.call("set_fuel", lend(bytesOf(words)));
    });
  }

  /** @type {Api.Fire["setStrength"]} */
  setStrength(strength) {
    this.#handle.call("set_strength", wholeRecipe, Number(strength));
  }

  /** @type {Api.Fire["setWind"]} */
  setWind(wind) {
    this.#handle.call("set_wind", wholeRecipe, Number(wind));
  }

  /** @type {Api.Fire["paint"]} */
  paint(rgba) {
    if (!ArrayBuffer.isView(rgba)) throw new BrazierError("paint() needs an array of bytes, such as an ImageData's data");
    borrowing((lend) => {
      const pixels = lend(rgba.length);
      this.#handle.call("paint", pixels, rgba.length, 0);
      rgba.set(bytesAt(pixels, rgba.length));
    });
  }

  /** @type {Api.Fire["trace"]} */
  trace() {
    const [bands, count] = wordsAt(this.#handle.call("trace"), 2);
    return Array.from({ length: count }, (_, i) => bandAt(bands + bandBytes * i));
  }

  field() {
    return fieldAt(this.#handle.call("field", wholeRecipe));
  }

  fuel() {
    return fieldAt(this.#handle.call("fuel", wholeRecipe));
  }

  get size() {
    return sizeAt(this.#handle.call("size"));
  }

  /** @returns {string[]} */
  get warnings() {
    return takeJson(this.#handle.call("warnings"));
  }

  dispose() {
    this.#handle.dispose();
  }
}
