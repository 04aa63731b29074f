// Going between a shape, a text, a picture and a drawing.

import { setAsideFor, swapped } from "./aside.js";
import { idOf } from "./file-names.js";
import { fuelKinds, fuelPlace, scopeOf } from "./recipe.js";
/** @import {Store} from "./store.js" */
/** @import {Values} from "./types.js" */

/** @typedef {"shape" | "text" | "picture" | "drawing"} Kind */

/** How one file is read, which says nothing of the next. */
const ofOnePicture = ["fuel.channel", "fuel.grid", "fuel.fps", "fuel.animation"];
/** What suits one kind would spoil another: a small shape's box would crush a text. */
const names = [...fuelKinds, ...fuelPlace, "fuel.fit", ...ofOnePicture];

/** @param {Store} store @returns {Kind} */
export function kindOf({ recipe, doc, layer: shown }, layer = shown) {
  const image = recipe.valuesOf(layer)["fuel.image"];
  if (image) return doc.drawings.includes(idOf(doc, image)) ? "drawing" : "picture";
  return recipe.entriesOf(layer).has("fuel.text") && !recipe.entriesOf(layer).has("fuel.shape") ? "text" : "shape";
}

/** The layer whose keys say what burns. @param {Store} store */
export const fuelOwner = (store) => store.ownerOf("fuel.image");

/** @param {Store} store @param {Kind} kind */
export const hasTried = (store, kind) => setAsideFor(store, fuelOwner(store), kind) !== undefined;

/**
 * The edit that burns a kind of fuel as it was last left, with `given` on top of that.
 * @param {Store} store
 * @param {Kind} kind
 * @param {Values} given
 */
export function burning(store, kind, given = {}, layer = fuelOwner(store)) {
  const from = kindOf(store, layer);
  const scope = scopeOf(layer);
  if ("fuel.image" in given) given = { ...Object.fromEntries(ofOnePicture.map((name) => [name, undefined])), ...given };
  const changes = Object.entries(given).map(([name, value]) => ({ path: scope + name, value }));
  if (from === kind) return { doc: {}, changes };
  // A layer must name even the engine's own shape, or it would burn the top level's fuel.
  const first = { shape: { "fuel.shape": layer ? "auto" : undefined }, text: { "fuel.text": "FIRE" } };
  // A drawing is only there to burn. Otherwise whether the fuel shows, and fills the canvas, stays as it was.
  const kept = (/** @type {string} */ name) =>
    from === "drawing" ? undefined : store.recipe.entries.get(scope + name);
  const forDrawing = { "fuel.draw": "none", "fuel.fit": undefined };
  const otherwise = {
    ...(kind === "drawing" ? forDrawing : { "fuel.draw": kept("fuel.draw"), "fuel.fit": kept("fuel.fit") }),
    ...first[/** @type {"text"} */ (kind)],
  };
  const swap = swapped(store, { layer, names: [...names, "fuel.draw"], from, to: kind, otherwise });
  const rest = swap.changes.filter(({ path }) => !(path.slice(scope.length) in given));
  return { doc: swap.doc, changes: [...changes, ...rest] };
}
