// What the studio remembers about a layer and no key can hold: its title, and the opacity that it had before it was
// hidden. Each is a comment in the recipe, and so is saved with it.

import { scopeOf } from "./recipe.js";
import { statementsOf } from "./toml-reader.js";
import { newlineOf, withLastLineEnded, written } from "./toml.js";
/** @import {Recipe} from "./recipe.js" */
/** @import {Values} from "./types.js" */

/** Only a newline ends one: a title may hold U+2028, which a dot would not match. @param {string} layer */
const linesOn = (layer) =>
  new RegExp(String.raw`^# (?:hidden|studio): layer\.${layer.replace(/[^\w-]/g, "")}\.([^\r\n]*)\r?\n?`, "gm");

/** @param {string} toml @param {string} layer @returns {Values} */
export function notesOn(toml, layer) {
  const statements = [...toml.matchAll(linesOn(layer))].flatMap(([, line]) => statementsOf(line));
  return Object.fromEntries(statements.map(({ path, value }) => [path, value]));
}

/**
 * In place of the layer's old ones.
 * @param {string} toml
 * @param {string} layer
 * @param {Values} notes
 */
export function withNotes(toml, layer, notes) {
  const lines = Object.entries(notes).flatMap(([name, value]) =>
    value === undefined
      ? []
      : `# ${name === "title" ? "studio" : "hidden"}: ${scopeOf(layer)}${name} = ${written(value)}`,
  );
  const rest = toml.replace(linesOn(layer), "");
  return lines.length === 0 ? rest : withLastLineEnded(rest) + [...lines, ""].join(newlineOf(toml));
}

/** What the page calls each layer. @param {Recipe} recipe */
export const titlesIn = (recipe) => (/** @type {string} */ layer) => String(notesOn(recipe.toml, layer).title ?? layer);
