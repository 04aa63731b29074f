// What burns: a shape, a text, a picture or a drawing.

import { Control } from "./control.js";
import { capitalised, choices, dataAddressOf, el, icon, longestText, pickFiles } from "./dom.js";
import { takesDrops } from "./dropping.js";
import { controlFor } from "./editors.js";
import { showText, Typing } from "./field.js";
import { baseName, idOf } from "./file-names.js";
import { fontEndings, pictureEndings, useFont, usePicture } from "./files.js";
import { burning, hasTried, kindOf } from "./fuel-kinds.js";
import { separateFuel } from "./layers.js";
import { takeFromShelf } from "./shelf.js";
import { Sketch } from "./sketch.js";
/** @import {Kind} from "./fuel-kinds.js" */
/** @import {Store} from "./store.js" */

const kinds = { shape: "Shape", text: "Text", picture: "Picture", drawing: "Draw" };

/** The keys that the picker has its own editors for. */
export const pickerKeys = ["fuel.shape", "fuel.text", "fuel.font", "fuel.image", "fuel.animation"];

/** @param {Store} store */
function shapeEditor(store) {
  const control = new Control(store, "fuel.shape");
  const titles = Object.fromEntries(control.key.words.map((word) => [word, capitalised(word)]));
  const choice = choices(
    "Shape",
    titles,
    (shape) => store.edit(burning(store, "shape", { "fuel.shape": shape })),
    "shapes",
  );
  return control.build("stack", () => choice.show(control.value), choice.element);
}

/** @param {Store} store */
function textEditor(store) {
  const control = new Control(store, "fuel.text");
  const area = el("textarea", {
    id: control.id,
    rows: 2,
    maxlength: longestText,
    class: "words",
    dir: "auto",
    placeholder: "Type something",
  });
  const typing = new Typing();
  area.oninput = () => store.edit({ ...burning(store, "text", { "fuel.text": area.value }), gesture: typing.gesture });
  area.onblur = () => typing.end();
  const onclick = async () => useFont(store, await pickFiles(fontEndings));
  return el(
    "div",
    {},
    control.build("stack", () => showText(area, control.value), area),
    controlFor(store, "fuel.font"),
    el("button", { class: "drop", onclick }, icon("open"), "Drop or choose a font file"),
  );
}

/** @param {Store} store */
function pictureEditor(store) {
  const control = new Control(store, "fuel.image");
  const preview = el("img", { alt: "" });
  preview.onerror = () => (preview.hidden = true);
  const label = el("span");
  const onclick = async () => usePicture(store, await pickFiles(`image/*,${pictureEndings}`));
  const zone = el("button", { class: "drop tall", id: control.id, onclick }, preview, icon("picture"), label);
  takesDrops(zone, (files) => usePicture(store, files));
  /** @type {string | undefined} */
  let shownId;
  const show = async () => {
    const name = kindOf(store) === "picture" ? baseName(control.value) : "";
    const id = name && idOf(store.doc, control.value);
    label.textContent = name || "Drop or choose a picture, an animation or a video";
    if (!id) preview.hidden = true;
    if (id === shownId) return;
    if (!(shownId = id)) return;
    const picture = new Blob([await takeFromShelf(id).catch(() => "")], {
      type: /\.svg$/i.test(name) ? "image/svg+xml" : "",
    });
    const src = await dataAddressOf(picture);
    if (id === shownId) Object.assign(preview, { src, hidden: false });
  };
  return control.build("stack", show, zone);
}

/** @param {Store} store */
export function fuelPicker(store) {
  /** @type {Record<string, HTMLElement>} */
  const pages = {
    shape: shapeEditor(store),
    text: textEditor(store),
    picture: el("div", {}, pictureEditor(store), controlFor(store, "fuel.animation")),
    drawing: new Sketch(store).element,
  };
  const show = (/** @type {string} */ kind) => {
    choice.show(kind);
    for (const name in pages) pages[name].hidden = name !== kind;
  };
  const choice = choices("Kind of fuel", kinds, (picked) => {
    const kind = /** @type {Kind} */ (picked);
    // Until there is a picture or a drawing, what is there burns on.
    if (kind === "shape" || kind === "text" || hasTried(store, kind)) store.edit(burning(store, kind));
    show(kind);
  });

  const sharing = el("span", { class: "hint" });
  const separate = el("button", { class: "chip", onclick: () => separateFuel(store) }, "Separate");
  separate.title = "Give this layer a fuel of its own";
  const shared = el("div", { class: "line shared" }, sharing, separate);
  let shown = "";
  store.changed.listen((source) => {
    const { recipe, layer } = store;
    const others = recipe.layers.filter((other) => other !== layer && !recipe.namesOwnFuel(other));
    shared.hidden = !store.sharesFuel || others.length === 0;
    sharing.textContent = `Shared with ${others.join(", ")}.`;
    // Rubbing out the last stroke does not take the pen away.
    const now = `${layer} ${kindOf(store)}`;
    if (now !== shown && !(source instanceof Sketch)) show(kindOf(store));
    shown = now;
  });
  return el("div", {}, el("div", { class: "picker" }, choice.element, shared), ...Object.values(pages));
}
