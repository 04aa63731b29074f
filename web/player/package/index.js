// The player is a plain script, so that it also runs in a page opened from disk. This is its face as a module.
import "./brazier.js";

export const { ready, Recipe, Fire, BrazierError, BrazierFire, fuelFrom, loadFuel, presets, palettes, keys, version } =
  globalThis.brazier;
