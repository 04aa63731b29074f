// Gathers what a player needs to know of a recipe.
import { checksumOf } from "./checksum.js";
import { clipOf } from "./clip.js";
import { isHeavy, ladderOf } from "./detail.js";

/** @import { Fuel, Recipe } from "../package/index.js" */
/** @import { Command, Draft, Scene } from "./plan.js" */

/** Fonts and pictures are not in the recipe, so only their pixels tell two apart. @param {Fuel} fuel */
const checksumsOf = (fuel) =>
  Object.values(fuel.layers ?? [fuel]).map(({ mask, colors }) => [checksumOf(mask), colors && checksumOf(colors)]);

/**
 * @param {Recipe} recipe the draft's
 * @param {{draft: Draft, fuel?: Fuel, commands: Command[], mustLoop: boolean}} request
 * @returns {Scene}
 */
export function sceneOf(recipe, { draft, fuel, commands, mustLoop }) {
  const clip = clipOf(recipe, mustLoop);
  const key = JSON.stringify([recipe.toToml(), clip.loops, clip.stops, clip.leadIn, commands, fuel && checksumsOf(fuel)]);
  return { draft, fuel, commands, clip, key, size: recipe.size, ladder: ladderOf(recipe), isHeavy: isHeavy(recipe) };
}
