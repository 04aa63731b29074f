// The layers, front first, above the controls. While there is only one, there is only the button that adds another.

import { byId, el, follow, icon, iconButton, setText } from "./dom.js";
import { Field } from "./field.js";
import { presetCards } from "./gallery.js";
import { titlesIn } from "./layer-notes.js";
import {
  addLayers,
  duplicateLayer,
  isHidden,
  listsLayers,
  moveLayer,
  removeLayer,
  renameLayer,
  toggleHidden,
} from "./layers.js";
import { clamp } from "./numbers.js";
/** @import {Player} from "./player.js" */
/** @import {Layout} from "./sections.js" */
/** @import {Store} from "./store.js" */
/** @import {Thumbnails} from "./thumbnails.js" */

class LayerList {
  element = el("ul", { "aria-label": "Layers" });
  /** @type {Map<string, {element: HTMLElement, show: () => void}>} */
  #rows = new Map();
  #store;
  #player;

  /** @param {Store} store @param {Player} player */
  constructor(store, player) {
    this.#store = store;
    this.#player = player;
    store.changed.listen(() => this.#show());
    player.changed.listen(() => this.#rows.forEach((row) => row.show()));
  }

  #show() {
    const layers = this.#store.recipe.layers.toReversed();
    const focused = document.activeElement;
    this.#rows = new Map(layers.map((layer) => [layer, this.#rows.get(layer) ?? this.#row(layer)]));
    const rows = [...this.#rows.values()];
    if (
      rows.length !== this.element.children.length ||
      rows.some((row, i) => row.element !== this.element.children[i])
    ) {
      const hadFocus = this.element.contains(focused);
      this.element.replaceChildren(...rows.map((row) => row.element));
      if (hadFocus) this.#nameOf(this.#store.layer)?.focus();
    }
    for (const row of rows) row.show();
  }

  /** @param {string} layer */
  #nameOf(layer) {
    return this.#rows.get(layer)?.element.querySelector("button");
  }

  /** @param {string} layer */
  #row(layer) {
    const [store, player] = [this.#store, this.#player];
    const title = "Double-click to rename. Drag, or Alt+arrows, to reorder";
    const words = el("span", { dir: "auto" });
    const name = el("button", { class: "name", title }, words);
    name.onclick = () => store.select(layer);
    name.ondblclick = () => this.rename(layer);
    name.onpointerdown = (press) => press.button === 0 && this.#drag(layer, press);
    name.onkeydown = (event) => this.#onKey(layer, event);
    const about = el("span", { class: "about" });
    const solo = iconButton("solo", `Solo ${layer}`, () => player.setSolo(player.solo === layer ? "" : layer));
    const eye = iconButton("eye", `Hide ${layer}`, () => toggleHidden(store, layer));
    name.append(about);
    const element = el("li", {}, name, solo, eye);
    const show = () => {
      const { engine, blend } = store.recipe.valuesOf(layer);
      const kind = [store.catalog.engines[engine].hasFlames ? engine : "no flames", blend !== "normal" && blend]
        .filter(Boolean)
        .join(" · ");
      const called = titlesIn(store.recipe)(layer);
      setText(about, kind);
      setText(words, called);
      name.ariaLabel = `Layer ${called}`;
      name.ariaPressed = String(store.layer === layer);
      solo.ariaPressed = String(player.solo === layer);
      eye.ariaPressed = String(isHidden(store, layer));
      element.classList.toggle("unseen", player.solo ? player.solo !== layer : isHidden(store, layer));
    };
    return { element, show };
  }

  /** @param {string} layer @param {KeyboardEvent} event */
  #onKey(layer, event) {
    const store = this.#store;
    const { layers } = store.recipe;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const index = layers.indexOf(layer) + (step ?? 0);
    if (step && event.altKey) moveLayer(store, layer, index);
    else if (step) this.#nameOf(layers[index])?.focus();
    else if (event.key === "F2") this.rename(layer);
    else if (event.key === "Delete" && layers.length > 1) removeLayer(store, layer);
    else return;
    event.preventDefault();
  }

  /** The row follows the pointer, and the layers change places when it is let go. @param {string} layer @param {PointerEvent} press */
  #drag(layer, press) {
    const rows = [...this.#rows.values()].map((row) => row.element);
    const from = [...this.#rows.keys()].indexOf(layer);
    const height = rows[from].offsetHeight;
    let to = from;
    const onMove = (/** @type {PointerEvent} */ move) => {
      const shift = clamp(move.clientY - press.clientY, -from * height, (rows.length - 1 - from) * height);
      to = from + Math.round(shift / height);
      const makesWay = (/** @type {number} */ index) => (index - from) * (index - to) <= 0;
      rows.forEach((row, index) => {
        const way = makesWay(index) ? Math.sign(from - to) * height : 0;
        row.style.translate = `0 ${index === from ? shift : way}px`;
      });
    };
    follow(/** @type {HTMLElement} */ (press.currentTarget), press, onMove, () => {
      for (const row of rows) row.style.translate = "";
      if (to === from) return;
      this.#store.select(layer);
      moveLayer(this.#store, layer, rows.length - 1 - to);
    });
  }

  /** @param {string} layer */
  rename(layer) {
    const value = titlesIn(this.#store.recipe)(layer);
    const input = el("input", { type: "text", value, "aria-label": "Layer name", spellcheck: "false" });
    const field = new Field(this.#store, input, (text) => renameLayer(this.#store, layer, text));
    input.addEventListener("blur", () => queueMicrotask(() => input.remove()));
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" && event.key !== "Enter") return;
      event.preventDefault();
      field.abandon();
      this.#nameOf(this.#store.layer)?.focus();
    });
    this.#nameOf(layer)?.after(input);
    input.focus();
    input.select();
  }
}

/** Why a change to the picked layer will not show. @param {Store} store @param {Player} player */
function whyUnseen(store, { solo }) {
  if (store.layer === "" || solo === store.layer) return "";
  if (solo) return `Only ${titlesIn(store.recipe)(solo)} is shown, so changes here will not be seen.`;
  return isHidden(store, store.layer) ? "This layer is hidden. Its eye shows it again." : "";
}

/**
 * @param {Store} store
 * @param {Layout} layout
 * @param {Player} player
 * @param {Thumbnails} thumbnails
 */
export function addLayerList(store, layout, player, thumbnails) {
  const dialog = byId("add-layer", HTMLDialogElement);
  const cards = presetCards(store, thumbnails, (preset) => {
    dialog.close();
    addLayers(store, preset);
  });
  dialog.append(el("div", { class: "scroller" }, ...cards.sections));
  dialog.onclick = ({ target }) => target === dialog && dialog.close();
  byId("add-layer-close", HTMLElement).onclick = () => dialog.close();
  const first = el("button", { class: "quiet", onclick: () => dialog.showModal() }, icon("layers"), "Add layer");
  first.title = "Put another fire, smoke or sparks in front of this one";
  byId("backdrops", HTMLElement).before(first);

  const list = new LayerList(store, player);
  const all = el("button", { class: "chip", onclick: () => store.select("") }, "Shared");
  all.title = "Edit what every layer takes unless it has its own";
  const onLayer = [
    iconButton("pencil", "Rename layer", () => list.rename(store.layer)),
    iconButton("copy", "Duplicate layer", () => duplicateLayer(store, store.layer)),
    iconButton("bin", "Delete layer", () => removeLayer(store, store.layer)),
  ];
  const add = iconButton("plus", "Add layer", () => dialog.showModal());
  const head = el("div", { class: "head", "data-key": "layers" }, el("h2", {}, "Layers"), all, ...onLayer, add);
  const mix = el("div", {}, layout.control("blend"), layout.control("opacity"));
  layout.skip("layers");
  const panel = byId("layers", HTMLElement);
  const unseen = el("p", { class: "hint", role: "status" });
  panel.append(head, list.element, unseen, mix);
  const showUnseen = () => setText(unseen, whyUnseen(store, player));
  player.changed.listen(showUnseen);
  store.changed.listen(() => {
    showUnseen();
    panel.hidden = !listsLayers(store);
    first.hidden = !panel.hidden;
    all.ariaPressed = String(store.layer === "");
    all.disabled = store.recipe.layers.length < 2;
    for (const button of onLayer) button.disabled = store.layer === "";
    onLayer[2].disabled ||= all.disabled;
  });
}
