// All that makes one of the element's fires, as plain data, so that any thread can light it.
import { applySettings, Fire, Recipe } from "./api.js";
import { coarsen } from "./detail.js";

/** @import { Fuel, Size } from "../package/index.js" */
/** @import { Clip } from "./clip.js" */

/**
 * A preset, or TOML and its name, with the attributes laid over it. Messages then have the lines that the user wrote.
 * @typedef {{preset?: string, toml?: string, source?: string, settings: Record<string, string>}} Draft
 */
/** @typedef {["seek" | "advance" | "setWind" | "setStrength", number] | ["setFuel", Fuel | undefined]} Command */
/**
 * @typedef {object} Plan
 * @property {Draft} draft
 * @property {Fuel} [fuel]
 * @property {boolean} loop
 * @property {Command[]} commands
 * @property {number} [coarseness] for a live fire; a recorded one gives up nothing
 */
/**
 * What an element asks for, at one size.
 * @typedef {object} Scene
 * @property {Draft} draft
 * @property {Fuel} [fuel]
 * @property {Command[]} commands that hold from the start
 * @property {Clip} clip
 * @property {Size} size
 * @property {number[]} ladder the coarsenesses that it may take when live, from 1 up
 * @property {boolean} isHeavy it takes seconds to light
 * @property {string} key the same for scenes with the same frames
 */

/**
 * Calls `work` with the draft's recipe, which lasts until it returns.
 * @template T
 * @param {Draft} draft
 * @param {(recipe: Recipe) => T} work
 */
export function withRecipe(draft, work) {
  const recipe = draft.preset ? Recipe.preset(draft.preset) : Recipe.parse(draft.toml ?? "", draft.source);
  try {
    applySettings(recipe, draft.settings);
    return work(recipe);
  } finally {
    recipe.dispose();
  }
}

/** Whether it moves a fire in time, rather than steers it. @param {Command} command */
export const takesTime = ([name]) => name === "seek" || name === "advance";

/**
 * @param {Fire} fire
 * @param {Command} command
 */
export function obey(fire, command) {
  if (command[0] === "setFuel") fire.setFuel(command[1]);
  else fire[command[0]](command[1]);
}

/** @param {Plan} plan */
export function light({ draft, fuel, loop, commands, coarseness }) {
  const fire = withRecipe(draft, (recipe) => {
    recipe.set("loop", loop);
    if (coarseness) coarsen(recipe, coarseness);
    return new Fire(recipe, fuel);
  });
  try {
    for (const command of commands) obey(fire, command);
  } catch (error) {
    fire.dispose();
    throw error;
  }
  return fire;
}
