// What a live fire gives up in order to keep pace. Its coarseness is how many pixels wide each of its samples is.
import { layersOf } from "./layers.js";

/** @import { Recipe } from "../package/index.js" */
/** @import { Layer } from "./layers.js" */
/** @import { Scene } from "./plan.js" */

/** In fewer rows than this, flames lose their shape. */
const fewestRows = 48;
/** A fire of fewer pixels than this is simulated more finely than it is shown, since that costs next to nothing. */
const fewestCells = 64 * 64;
/** A fire that will play begins with what most machines can keep up with, which is also soon lit. */
const modest = { cells: 256 * 256, heavyRows: 96 };

/** Each rung has about half the samples of the one before. A cell is a whole number of pixels. */
const rungs = { ofSize: [1, 1.4, 2, 2.8, 4, 5.6, 8, 11.2, 16, 22.4], ofCell: [1, 2, 3, 4, 6, 8, 12, 16, 22] };
const coarsestLightRung = 4;

/** @param {Recipe} recipe */
export const hasBlocks = (recipe) => layersOf(recipe).every((layer) => layer.get("paint.style") === "pixel");
/** @param {Recipe} recipe */
export const isHeavy = (recipe) => layersOf(recipe).some((layer) => layer.get("engine") === "volume");

/** @param {Layer} layer */
function drawsFuel(layer) {
  const draw = layer.get("fuel.draw");
  return draw === "auto" ? Boolean(layer.get("fuel.text") || layer.get("fuel.image") || layer.get("engine") === "none") : draw !== "none";
}

/** The coarsenesses that a recipe may take. Pixel art is cheap, and keeps its look. @param {Recipe} recipe */
export function ladderOf(recipe) {
  const most = hasBlocks(recipe) ? 1 : Math.min(recipe.size.height / fewestRows, isHeavy(recipe) ? Infinity : coarsestLightRung);
  return rungs[layersOf(recipe).some(drawsFuel) ? "ofCell" : "ofSize"].filter((rung) => rung === 1 || rung <= most);
}

/** @param {Scene} scene */
export function modestCoarseness({ ladder, size: { width, height }, isHeavy }) {
  const least = Math.max(Math.sqrt((width * height) / modest.cells), isHeavy ? height / modest.heavyRows : 0);
  return ladder.find((rung) => rung >= least) ?? ladder[ladder.length - 1];
}

/**
 * Gives up what a file can afford and a live fire cannot. The cheapest way is a smaller canvas, which the browser
 * enlarges. That would blur letters and other drawn fuel, so with those only the flames' cells grow.
 * @param {Recipe} recipe
 * @param {number} coarseness
 */
export function coarsen(recipe, coarseness) {
  const [width, height] = Object.values(recipe.size).map((side) => Math.ceil(side / coarseness));
  const layers = layersOf(recipe);
  const keepsCanvas = layers.some(drawsFuel);
  if (!keepsCanvas) recipe.set("size", [width, height]);
  const fineness = Math.floor(Math.sqrt(fewestCells / (width * height)));
  for (const layer of layers) {
    const [engine, cell] = [layer.get("engine"), layer.get("cell")];
    if (engine === "volume") layer.set("volume.quality", "draft");
    if (layer.get("paint.style") === "pixel") continue;
    // The heat engine's flames are so many cells high, whatever a cell's size.
    if (keepsCanvas && coarseness > 1 && engine !== "heat") layer.set("cell", Math.max(coarseness, Number(cell) || 1));
    if (engine === "flow" && layer.get("flow.min_rows") === "auto") layer.set("flow.min_rows", Math.min(Math.max(1, fineness * height), 64));
  }
}
