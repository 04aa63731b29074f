import { el, listed } from "./dom.js";
import { titlesIn } from "./layer-notes.js";
import { fuelKinds, scopeOf } from "./recipe.js";
/** @import {Store} from "./store.js" */

/**
 * With Shared picked, says which layers a control will not reach, and offers to make it reach them.
 * @param {Store} store
 * @param {string[]} names of the control's keys
 * @param {string} title of the control
 */
export function overruledNote(store, names, title) {
  const paths = names.flatMap((name) => (fuelKinds.includes(name) ? fuelKinds : [name, `animate.${name}`]));
  const setIn = (/** @type {string} */ layer) =>
    paths.map((path) => scopeOf(layer) + path).filter((path) => store.recipe.entries.has(path));
  const isOverruledIn = (/** @type {string} */ layer) =>
    setIn(layer).length > 0 || names.some((name) => store.reading.withheld[layer]?.includes(name));

  const onclick = () => store.edit({ changes: store.recipe.layers.flatMap(setIn).map((path) => ({ path })) });
  const label = `Use this ${title.toLowerCase()} in every layer`;
  const button = el("button", { class: "link", "aria-label": label, title: label, onclick }, "Use for all");
  const words = el("span");
  const note = el("p", { class: "hint overruled", hidden: true }, words, button);
  store.changed.listen(() => {
    const { layer, recipe } = store;
    const layers = layer ? [] : recipe.layers.filter(isOverruledIn);
    note.hidden = layers.length === 0;
    if (note.hidden) return;
    const who = layers.length === recipe.layers.length ? ["Every layer"] : layers.map(titlesIn(recipe));
    words.textContent = `${listed(who)} ${who.length > 1 ? "have their" : "has its"} own. `;
    button.hidden = layers.every((one) => setIn(one).length === 0);
  });
  return note;
}
