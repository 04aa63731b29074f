// Fires to pick from: the presets, and other seeds of the present one.

import { byId, capitalised, el, icon, rove } from "./dom.js";
import { ask } from "./server.js";
import { same, setting } from "./store.js";
import { tabs } from "./tabs.js";
import { Thumbnails } from "./thumbnails.js";
/** @import {Player} from "./player.js" */
/** @import {Store} from "./store.js" */
/** @import {Preset} from "./types.js" */

/** These come first, to show the range at a glance. The rest follow by name. */
const showcase = ["campfire", "toon", "title", "pixel", "torch", "spirit", "candle", "fireball", "ring", "gas"];
const seedsShown = 12;

/** @param {Store} store @param {Thumbnails} thumbnails */
function presetGrid(store, thumbnails) {
  const rank = (/** @type {Preset} */ { name }) => (showcase.includes(name) ? showcase.indexOf(name) : showcase.length);
  const cards = store.catalog.presets
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ name, description, toml, values }) => {
      const { canvas, show } = thumbnails.add();
      canvas.classList.toggle("crisp", values["paint.style"] === "pixel" && Math.max(...values.size) <= 96);
      show(async () => ({ toml }));
      const onclick = () => {
        const isNamedByUser = store.doc.preset !== "" && store.doc.name !== store.doc.preset;
        store.edit({ doc: { name: isNamedByUser ? store.doc.name : name, toml, start: toml, preset: name } });
      };
      const card = el(
        "button",
        { class: "card", title: description, onclick },
        canvas,
        el("span", {}, capitalised(name)),
      );
      store.changed.listen(() => (card.ariaPressed = String(store.doc.preset === name)));
      return card;
    });
  return el("div", { class: "cards" }, ...rove(cards));
}

/** @param {Store} store @param {Thumbnails} thumbnails */
function seedGrid(store, thumbnails) {
  let first = 1;
  const cards = Array.from({ length: seedsShown }, (_, index) => {
    const { canvas, show } = thumbnails.add();
    const label = el("span");
    const onclick = () => store.edit({ changes: [setting("seed", first + index)] });
    return { show, label, button: el("button", { class: "card", onclick }, canvas, label) };
  });
  const mark = () =>
    cards.forEach(({ button }, index) => (button.ariaPressed = String(store.values.seed === first + index)));
  const refresh = () => {
    cards.forEach(({ show, label }, index) => {
      label.textContent = `Seed ${first + index}`;
      show(async () => {
        const { toml, files } = store.doc;
        const edited = await ask("edit", { toml, files, changes: [setting("seed", first + index)] });
        return { toml: (await edited.json()).toml, files };
      });
    });
    mark();
  };

  /** @type {unknown} */
  let shown;
  store.changed.listen(() => {
    const recipe = [{ ...store.values, seed: 0 }, store.doc.files];
    if (same(recipe, shown)) mark();
    else refresh();
    shown = recipe;
  });
  const onclick = () => {
    first += seedsShown;
    refresh();
  };
  const more = el("button", { class: "wide", onclick }, icon("dice"), "More seeds");
  return el("div", { class: "cards" }, ...rove(cards.map(({ button }) => button)), more);
}

/** @param {Store} store @param {Player} player */
export function addGallery(store, player) {
  const thumbnails = new Thumbnails(player);
  const pages = { Presets: presetGrid(store, thumbnails), Seeds: seedGrid(store, thumbnails) };
  byId("gallery", HTMLElement).append(...tabs("Gallery", pages).elements);
}
