// Fires to pick from: the presets, other seeds of the present one, and earlier work.

import { byId, capitalised, el, icon, iconButton, rove } from "./dom.js";
import { requestFor } from "./file-names.js";
import { clockOf } from "./keyframes.js";
import { reporting } from "./notices.js";
import { withChanges } from "./recipe.js";
import { same } from "./store.js";
import { tabs } from "./tabs.js";
import { beginAnother } from "./works.js";
/** @import {Store} from "./store.js" */
/** @import {Thumbnails} from "./thumbnails.js" */
/** @import {Summary, Works} from "./works.js" */
/** @import {Doc, Preset} from "./types.js" */

/** As in the manual. Any other group follows. */
const groups = ["Realistic", "Stylised", "Cartoon and vector", "Pixel art", "Titles and transitions", "The classics"];
const seedsShown = 12;

/**
 * A fire that starts from nothing is pictured a little way in.
 * @param {Store} store
 * @param {Pick<Doc, "toml" | "files">} doc
 */
function subjectOf(store, doc) {
  const recipe = store.parse(doc.toml);
  const { fps, length, loops } = clockOf(recipe.valuesOf(""));
  const ignites = recipe.fires.some((fire) => recipe.valuesOf(fire)["burn.ignite"] > 0);
  return { ...requestFor(doc), first: loops && !ignites ? 0 : Math.round(0.3 * Math.min(length, 5) * fps) };
}

/**
 * @param {Store} store
 * @param {Thumbnails} thumbnails
 * @param {(preset: Preset) => void} onPick
 */
export function presetCards(store, thumbnails, onPick) {
  const { presets } = store.catalog;
  const cardOf = (/** @type {Preset} */ preset) => {
    const { name, description, toml } = preset;
    const values = store.parse(toml).valuesOf("");
    const { canvas, show } = thumbnails.add();
    canvas.classList.toggle("crisp", values["paint.style"] === "pixel" && Math.max(...values.size) <= 96);
    show(subjectOf(store, { toml, files: {} }));
    const label = el("span", {}, capitalised(name.replaceAll("-", " ")));
    return el("button", { class: "card", title: description, onclick: () => onPick(preset) }, canvas, label);
  };
  const cards = new Map(presets.map((preset) => [preset, cardOf(preset)]));
  const sections = [...new Set([...groups, ...presets.map(({ group }) => group)])].map((group) => {
    const own = [...cards].flatMap(([preset, card]) => (preset.group === group ? card : []));
    return el(
      "div",
      { role: "group", "aria-label": group },
      el("h2", {}, group),
      el("div", { class: "cards" }, ...rove(own)),
    );
  });
  return { cards, sections };
}

/** @param {Store} store @param {Thumbnails} thumbnails */
function presetGrid(store, thumbnails) {
  const { cards, sections } = presetCards(store, thumbnails, ({ name, toml }) =>
    beginAnother(store, { name, toml, start: toml, preset: name }),
  );
  store.changed.listen(() => cards.forEach((card, { name }) => (card.ariaPressed = String(store.doc.preset === name))));
  return el("div", {}, ...sections);
}

/** @param {Store} store @param {Thumbnails} thumbnails */
function seedGrid(store, thumbnails) {
  let first = 1;
  const cards = Array.from({ length: seedsShown }, (_, index) => {
    const { canvas, show } = thumbnails.add();
    const label = el("span", {}, `Seed ${first + index}`);
    const onclick = () => store.edit({ changes: [store.setting("seed", first + index)] });
    return { show, label, button: el("button", { class: "card", onclick }, canvas, label) };
  });
  const turn = (/** @type {number} */ pages) => {
    first += pages * seedsShown;
    refresh();
  };
  const back = iconButton("back", "Earlier seeds", () => turn(-1));
  const more = el("button", { onclick: () => turn(1) }, icon("dice"), "More seeds");
  const element = el(
    "div",
    { class: "cards" },
    ...rove(cards.map(({ button }) => button)),
    el("div", { class: "wide" }, back, more),
  );

  /** @type {unknown} */
  let shown;
  const refresh = () => {
    if (element.hidden) return;
    const seeded = (/** @type {number} */ seed) => withChanges(store.doc.toml, [store.setting("seed", seed)]);
    const wanted = [[...store.parse(seeded(first)).entries], store.files];
    cards.forEach(({ show, label, button }, index) => {
      label.textContent = `Seed ${first + index}`;
      button.ariaPressed = String(store.values.seed === first + index);
      if (!same(wanted, shown)) show(subjectOf(store, { ...store.doc, toml: seeded(first + index) }));
    });
    back.disabled = first === 1;
    shown = wanted;
  };
  store.changed.listen(refresh);
  return { element, refresh };
}

/** @param {number} time */
const dated = (time) =>
  new Date(time).toLocaleString(undefined, { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" });

/**
 * @param {Store} store
 * @param {Works} works
 * @param {Thumbnails} thumbnails
 */
function recentGrid(store, works, thumbnails) {
  const element = el("div", { class: "cards" });
  const cardOf = (/** @type {Summary} */ work) => {
    const { canvas, show } = thumbnails.add();
    show(subjectOf(store, work.doc));
    const onclick = () => store.waitFor(reporting(works.resume(work)), false);
    const labels = [el("span", {}, work.doc.name), el("small", {}, dated(work.time))];
    return el("button", { class: "card", onclick }, canvas, ...labels);
  };
  /** An edit in another tab redraws only its own card. @type {WeakMap<Summary, HTMLElement>} */
  const made = new WeakMap();
  /** @type {unknown} */
  let shown;
  works.changed.listen(() => {
    if (shown === (shown = works.others)) return;
    const docs = works.others.map(({ doc }) => JSON.stringify(doc));
    const distinct = works.others.filter((_, index) => docs.indexOf(docs[index]) === index);
    for (const work of distinct) if (!made.has(work)) made.set(work, cardOf(work));
    const cards = distinct.flatMap((work) => made.get(work) ?? []);
    const none = el(
      "p",
      { class: "hint wide" },
      "Your earlier fires, and those of other tabs, are kept here, with their undo.",
    );
    element.replaceChildren(...rove(cards), none);
  });
  return element;
}

/**
 * @param {Store} store
 * @param {Works} works
 * @param {Thumbnails} thumbnails
 */
export function addGallery(store, works, thumbnails) {
  const seeds = seedGrid(store, thumbnails);
  const pages = {
    Presets: presetGrid(store, thumbnails),
    Seeds: seeds.element,
    Recent: recentGrid(store, works, thumbnails),
  };
  const gallery = byId("gallery", HTMLElement);
  gallery.append(...tabs("Gallery", pages).elements);
  gallery.addEventListener("change", seeds.refresh);
}
