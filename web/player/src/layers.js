// A recipe's layers, each seen as an ordinary recipe. The core says what a layer takes from the top level.
import { wholeRecipe } from "./api.js";

/** @import { Recipe, Value } from "../package/index.js" */
/** @typedef {ReturnType<typeof layersOf>[number]} Layer */

/** A recipe with no layers is its own. @param {Recipe} recipe */
export function layersOf(recipe) {
  const names = /** @type {string[]} */ (recipe.get("layers"));
  return (names.length > 0 ? names : [wholeRecipe]).map((name) => {
    const scope = name && `layer.${name}.`;
    return {
      name,
      get: (/** @type {string} */ key) => recipe.get(scope + key),
      set: (/** @type {string} */ key, /** @type {Value} */ value) => recipe.set(scope + key, value),
    };
  });
}
