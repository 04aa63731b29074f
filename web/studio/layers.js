// What can be done to a recipe's layers. Each is one step of the history.

import { notesOn, withNotes } from "./layer-notes.js";
import { asTask } from "./notices.js";
import { fuelKinds, partsOf, scopeOf, tomlOf, withChanges } from "./recipe.js";
import { Problem, reply } from "./server.js";
import { same } from "./store.js";
import { withKeysMovedInto, withoutTable, withTableRenamed } from "./toml.js";
/** @import {Recipe} from "./recipe.js" */
/** @import {Store} from "./store.js" */
/** @import {Change, Doc, Preset, Values} from "./types.js" */

const longestName = 32;

/** @param {string} text */
const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "");

/** The nearest that a layer may be called in a recipe. @param {string} text @param {string[]} taken */
function layerName(text, taken, otherwise = "fire") {
  const wanted =
    withoutAccents(text)
      .toLowerCase()
      .replace(/[^\w-]+/g, "-")
      .replace(/^-|-$/g, "")
      .slice(0, longestName) || otherwise;
  let name = wanted;
  for (let number = 2; taken.includes(name); ++number)
    name = `${wanted.replace(/-\d+$/, "").slice(0, longestName - 3)}-${number}`;
  return name;
}

/** What to note as a layer's title, if its name cannot spell this. @param {string} text */
const titleFor = (text) => (/[^ -~]/.test(text) ? [...text].slice(0, longestName).join("") : undefined);

/** @param {string} toml @param {string[]} layers */
const listing = (toml, layers) => withChanges(toml, [{ path: "layers", value: layers }]);

/**
 * Changes the text, and in the same way the recipe that the user began with, so that a reset still finds its value.
 * @param {Store} store
 * @param {(recipe: Recipe) => string} change
 * @param {string} layer to show afterwards
 * @param {Partial<Doc>} [parts]
 */
function editBoth(store, change, layer, parts) {
  const start = same(store.start.layers.toSorted(), store.recipe.layers.toSorted()) ? store.start : store.recipe;
  store.edit({ doc: { toml: change(store.recipe), start: change(start), ...parts }, layer });
}

/**
 * In a recipe of version 1 a layer's name is part of its fire, so the program brings the text up to date first.
 * @param {Store} store
 * @param {(recipe: Recipe) => string} change
 * @param {string} layer to show afterwards
 * @param {() => Partial<Doc>} [parts]
 */
async function editUpgraded(store, change, layer, parts) {
  const { upgrade = [] } = await reply("read", { toml: store.doc.toml }).catch(() => ({}));
  editBoth(store, (recipe) => change(store.parse(withChanges(recipe.toml, upgrade))), layer, parts?.());
}

/** @param {Store} store @param {number} count of layers in all */
function checkRoom(store, count) {
  const { max } = store.key("layers");
  if (count > max) throw new Problem({ message: `That would make ${count} layers, and the limit is ${max}.` });
}

/** A fire's own keys leave the top level, where a new layer would take them too. @param {Store} store @param {Recipe} recipe @param {string} name */
function asOnlyLayer(store, recipe, name) {
  const clipKeys = store.catalog.keys.filter((key) => key.isClip).map((key) => key.name);
  const moves = (/** @type {string} */ path) => !clipKeys.some((key) => key.split(".")[0] === path.split(".")[0]);
  const toml = withKeysMovedInto(listing(recipe.toml, [name]), `layer.${name}`, moves);
  return withNotes(toml, name, { title: titleFor(store.doc.name) });
}

/**
 * What makes a new layer burn as `entries` do alone, whatever the top level has.
 * @param {Store} store
 * @param {Map<string, unknown>} entries
 * @param {Recipe} recipe
 * @param {string} layer
 * @returns {Change[]}
 */
function changesForLayer(store, entries, recipe, layer) {
  const own = new Map(entries);
  for (const path of recipe.entriesOf("").keys()) {
    const { name } = partsOf(path);
    if (!own.has(name) && !fuelKinds.includes(name)) own.set(name, store.key(name).defaultValue);
  }
  if (recipe.namesOwnFuel("") && !fuelKinds.some((kind) => own.has(kind))) own.set("fuel.shape", "auto");
  return [...own].flatMap(([path, value]) =>
    store.key(partsOf(path).name).isClip ? [] : { path: scopeOf(layer) + path, value },
  );
}

/** @param {Doc["aside"]} aside @param {string} from @param {string} to */
function asideMoved(aside, from, to) {
  const moved = (/** @type {string} */ what) =>
    partsOf(what).layer === from ? scopeOf(to) + partsOf(what).name : what;
  return Object.fromEntries(Object.entries(aside).map(([what, values]) => [moved(what), values]));
}

/** In front of the others. A preset with layers brings them all. */
export const addLayers = asTask(async (store, /** @type {Preset} */ preset) => {
  checkRoom(store, store.recipe.fires.length + store.parse(preset.toml).fires.length);
  /** @type {{fires: {name: string, entries: Values}[]}} */
  const { fires } = await reply("fires", { toml: tomlOf(store.recipe.entries), preset: preset.name });
  const isFirst = store.recipe.layers.length === 0;
  const old = isFirst ? [layerName(store.doc.name, [])] : store.recipe.layers;
  const names = fires.reduce((all, { name }) => [...all, layerName(name, all)], old);
  const change = (/** @type {Recipe} */ before) => {
    const recipe = isFirst ? store.parse(asOnlyLayer(store, before, old[0])) : before;
    const changes = fires.flatMap((fire, index) => {
      const name = names[old.length + index];
      // A second copy of a fire would hide the first.
      const entries = old.includes(fire.name) ? { ...fire.entries, variant: name } : fire.entries;
      return changesForLayer(store, new Map(Object.entries(entries)), recipe, name);
    });
    return withChanges(listing(recipe.toml, names), changes);
  };
  const parts = () => (isFirst ? { aside: asideMoved(store.doc.aside, "", old[0]) } : {});
  await editUpgraded(store, change, names[names.length - 1], parts);
});

/** The copy has flames of its own. */
export const duplicateLayer = asTask(async (store, /** @type {string} */ layer) => {
  const { layers } = store.recipe;
  checkRoom(store, layers.length + 1);
  const name = layerName(layer, layers);
  const scope = scopeOf(layer);
  const change = (/** @type {Recipe} */ { toml, entries }) => {
    const own = [...entries].filter(([path]) => path.startsWith(scope));
    const changes = own.map(([path, value]) => ({ path: scopeOf(name) + path.slice(scope.length), value }));
    const notes = notesOn(toml, layer);
    const title = notes.title && `${notes.title} ${name.replace(/.*-/, "")}`;
    const listed = listing(toml, layers.toSpliced(layers.indexOf(layer) + 1, 0, name));
    return withNotes(withChanges(listed, [...changes, { path: `${scopeOf(name)}variant`, value: name }]), name, {
      ...notes,
      title,
    });
  };
  await editUpgraded(store, change, name);
});

/** @param {Store} store @param {string} layer */
export function removeLayer(store, layer) {
  const { layers } = store.recipe;
  const left = layers.filter((other) => other !== layer);
  const change = (/** @type {Recipe} */ { toml }) =>
    listing(withoutTable(withNotes(toml, layer, {}), `layer.${layer}`), left);
  const aside = Object.entries(store.doc.aside).filter(([what]) => partsOf(what).layer !== layer);
  editBoth(store, change, left[Math.max(0, layers.indexOf(layer) - 1)], { aside: Object.fromEntries(aside) });
}

export const renameLayer = asTask(async (store, /** @type {string} */ layer, /** @type {string} */ typed) => {
  const { layers } = store.recipe;
  if (typed === "") return;
  const others = layers.filter((other) => other !== layer);
  const name = layerName(typed, others, layer);
  const change = (/** @type {Recipe} */ { toml }) => {
    const notes = { ...notesOn(toml, layer), title: titleFor(typed) };
    const renamed =
      name === layer ? toml : withTableRenamed(withNotes(toml, layer, {}), `layer.${layer}`, `layer.${name}`);
    return withNotes(listing(renamed, layers.with(layers.indexOf(layer), name)), name, notes);
  };
  await editUpgraded(store, change, name, () => ({ aside: asideMoved(store.doc.aside, layer, name) }));
});

/** @param {Store} store @param {string} layer @param {number} index from the back */
export function moveLayer(store, layer, index) {
  const others = store.recipe.layers.filter((other) => other !== layer);
  if (index < 0 || index > others.length) return;
  store.edit({ changes: [{ path: "layers", value: others.toSpliced(index, 0, layer) }] });
}

/** @param {Store} store @param {string} layer */
export function isHidden(store, layer) {
  const values = store.recipe.valuesOf(layer);
  return values.opacity === 0 && !values["animate.opacity"];
}

/** One layer needs no list, unless its eye is the only way to see it again. @param {Store} store */
export const listsLayers = (store) =>
  store.recipe.layers.length > 1 || store.recipe.layers.some((layer) => isHidden(store, layer));

/** @param {string} layer */
const opacityPaths = (layer) => ["opacity", "animate.opacity"].map((name) => scopeOf(layer) + name);

/**
 * A hidden layer has no opacity, and so is left out of exports too. What it had waits in a note.
 * @param {Recipe} recipe
 * @param {string} layer
 */
function withLayerHidden({ toml, entries }, layer) {
  const [still, animated] = opacityPaths(layer);
  const had = { opacity: entries.get(still), "animate.opacity": entries.get(animated) };
  const hidden = withChanges(toml, [{ path: still, value: 0 }, { path: animated }]);
  return withNotes(hidden, layer, { ...notesOn(toml, layer), ...had });
}

/** @param {Recipe} recipe @param {string} layer */
export function withLayerShown(recipe, layer) {
  const [still, animated] = opacityPaths(layer);
  const { opacity, "animate.opacity": keyframes, ...others } = notesOn(recipe.toml, layer);
  return withChanges(withNotes(recipe.toml, layer, others), [
    { path: animated, value: keyframes },
    { path: still, value: opacity || (recipe.valuesOf("").opacity === 0 ? 1 : undefined) },
  ]);
}

/** @param {Store} store @param {string} layer */
export function toggleHidden(store, layer) {
  store.edit({ doc: { toml: (isHidden(store, layer) ? withLayerShown : withLayerHidden)(store.recipe, layer) } });
}

/** Gives the layer a copy of the fuel that it has shared. @param {Store} store */
export function separateFuel(store) {
  const shared = [...store.recipe.entriesOf(store.layer)].filter(([path]) => /^(animate\.)?fuel\./.test(path));
  store.edit({ changes: shared.map(([path, value]) => ({ path: scopeOf(store.layer) + path, value })) });
}
