import { setAsideFor, swapped } from "./aside.js";
import { capitalised, choices, el } from "./dom.js";
import { clamp, rounded } from "./numbers.js";
import { overruledNote } from "./overruled.js";
import { scopeOf } from "./recipe.js";
import { tableOf } from "./sections.js";
import { same } from "./store.js";
/** @import {Store} from "./store.js" */
/** @import {Change, Pair, Values} from "./types.js" */

const names = ["paint.range", "paint.levels", "animate.paint.range"];

/** Bands take no notice of the range, but their hottest lies this far up the flames' heat. */
const topBand = 0.84;

/** The heats that a fire's flames have, to judge by its paint. @param {Values} values @returns {Pair} */
function heatsInUse({ "paint.style": style, "paint.levels": levels, "paint.range": range }) {
  const isBanded = style === "bands" && levels.length > 2 && range[0] < levels[0];
  return isBanded ? [range[0], Math.min(range[1], range[0] + (levels.at(-1) - range[0]) / topBand)] : range;
}

/**
 * Engines fill different parts of 0 to 1 with their flames, so the range moves to where a recipe for the new engine has
 * it, and the levels keep their places within it.
 * @param {Store} store
 * @param {string} engine
 * @returns {Values}
 */
function paintFor(store, engine) {
  const { catalog, values, layer } = store;
  const own = Object.fromEntries(names.map((name) => [name, store.recipe.entries.get(scopeOf(layer) + name)]));
  // An engine that follows a formula has the range of that formula.
  const formulas = catalog.keys.filter(({ name, type }) => type === "formula" && tableOf(name) === engine);
  const model = [
    store.start.valuesOf(layer),
    ...catalog.presets.map(({ toml }) => store.parse(toml).valuesOf("")),
  ].find((one) => one.engine === engine && formulas.every(({ name }) => one[name] === values[name]));
  /** @type {[Pair, Pair | undefined]} */
  const [from, to] = [heatsInUse(values), model?.["paint.range"]];
  if (!to || same(from, to) || [engine, values.engine].some((one) => !catalog.engines[one].hasFlames)) return own;
  /** @type {number[]} */
  const levels = values["paint.levels"];
  const moved = levels.map((level, index) => {
    const place = to[0] + ((level - from[0]) / (from[1] - from[0] || 1)) * (to[1] - to[0]);
    return rounded(clamp(place, 0.01 * (index + 1), 1 - 0.01 * (levels.length - index)), 4);
  });
  const tidied = (/** @type {string} */ name, /** @type {unknown} */ value) => store.settingOrReset(name, value).value;
  return { ...own, "paint.range": tidied("paint.range", to), "paint.levels": tidied("paint.levels", moved) };
}

/**
 * What was set of the flames' direction and height goes with them, to an engine that has such keys.
 * @param {Store} store
 * @param {string} engine
 * @returns {Change[]}
 */
function reachFor(store, engine) {
  const entries = store.recipe.entriesOf(store.layer);
  return ["direction", "height"].flatMap((part) => {
    const value = entries.get(`${store.values.engine}.${part}`);
    const key = store.catalog.keys.find(({ name }) => name === `${engine}.${part}`);
    if (value === undefined || !key || entries.has(key.name)) return [];
    return store.setting(key.name, clamp(value, key.min, key.max));
  });
}

/** The fuel and the colours stay. @param {Store} store @param {string} engine */
function switchTo(store, engine) {
  const swap = { layer: store.layer, names, from: store.values.engine, to: engine, otherwise: paintFor(store, engine) };
  const { doc, changes } = swapped(store, swap);
  const reach = setAsideFor(store, store.layer, engine) ? [] : reachFor(store, engine);
  store.edit({ doc, changes: [store.setting("engine", engine), ...reach, ...changes] });
}

/** @param {Store} store */
export function enginePicker(store) {
  const titles = Object.fromEntries(store.key("engine").words.map((name) => [name, capitalised(name)]));
  const choice = choices("Engine", titles, (engine) => switchTo(store, engine));
  const blurb = el("p", { class: "hint" });
  const overruled = overruledNote(store, ["engine"], "Engine");
  store.changed.listen(() => {
    choice.show(store.values.engine);
    blurb.textContent = store.catalog.engines[store.values.engine].description;
  });
  return el("div", { class: "picker", "data-key": "engine" }, choice.element, blurb, overruled);
}
