// A control for any key, from its declaration alone.

import { colorWell, shortened, toHex } from "./color.js";
import { Control } from "./control.js";
import { capitalised, choices, el, iconButton } from "./dom.js";
import { formulaEditor } from "./formula.js";
import { rounded, Scale } from "./numbers.js";
import { numberField, slider } from "./slider.js";
import { setting } from "./store.js";
import { weightsEditor } from "./weights.js";
/** @import {Store} from "./store.js" */
/** @import {Key, Pair} from "./types.js" */

/**
 * An empty field means the default.
 * @param {Control} control
 * @param {string} text
 */
const enter = (control, text) => control.commit([{ key: control.key.name, value: text || undefined }]);

/** @param {Control} control */
function typedField(control) {
  const field = numberField(control.title, (text) => enter(control, text));
  field.id = control.id;
  return field;
}

/** @param {Control} control */
function numberEditor(control) {
  const field = typedField(control);
  const onSlide = (/** @type {number} */ value) => {
    field.value = String(value);
    control.adjust([setting(control.key.name, value)]);
  };
  const track = slider(control.title, new Scale(control.key), onSlide, () => control.end());
  const show = () => {
    const isNumber = typeof control.value === "number";
    field.value = control.value;
    track.show(isNumber ? control.value : control.key.min);
    track.element.classList.toggle("unset", !isNumber);
  };
  return control.build("row", show, track.element, field);
}

/** @param {Control} control */
function seedEditor(control) {
  const field = typedField(control);
  field.classList.add("long");
  const dice = iconButton("dice", "Pick a seed at random", () => control.set(Math.floor(Math.random() * 10_000)));
  return control.build("row", () => (field.value = control.value), dice, field);
}

/** @param {Key} key */
function partsOf({ name }) {
  if (name.endsWith("size")) return ["width", "height"];
  return name.endsWith("range") ? ["low", "high"] : ["x", "y"];
}

/** @param {Control} control @param {() => Pair | undefined} guess what "auto" comes to */
function pairEditor(control, guess) {
  const { key } = control;
  const hasSliders = key.type === "number_pair" && key.unit !== "pixels";
  /** @type {Pair | undefined} */
  let pair;
  const current = () => pair ?? /** @type {Pair} */ ((guess() ?? [0.5, 0.5]).map((part) => rounded(part)));
  const parts = partsOf(key).map((part, index) => {
    const label = `${control.title} ${part}`;
    const field = numberField(label, (text) => {
      const isWord = text === "" || key.words.includes(text);
      enter(control, isWord ? text : `[${current().map((old, i) => (i === index ? text : old))}]`);
    });
    const onSlide = (/** @type {number} */ value) => {
      pair = /** @type {Pair} */ (current().with(index, value));
      draw();
      control.adjust([setting(key.name, pair)]);
    };
    const track = slider(label, new Scale(key), onSlide, () => control.end());
    const letter = el("span", { class: "part", "aria-hidden": "true" }, part[0].toUpperCase());
    return { field, track, line: el("div", { class: "line" }, letter, hasSliders && track.element, field) };
  });
  parts[0].field.id = control.id;
  const drawSliders = () =>
    parts.forEach(({ track }, index) => {
      track.show(current()[index]);
      track.element.classList.toggle("unset", !pair);
    });
  const draw = () => {
    parts.forEach(({ field }, index) => (field.value = pair ? String(pair[index]) : control.value));
    drawSliders();
  };
  const show = () => {
    pair = Array.isArray(control.value) ? /** @type {Pair} */ (control.value) : undefined;
    draw();
  };
  // The guess comes with the fire, which is later than the recipe.
  control.store.statusChanged.listen(drawSliders);
  return control.build(
    "row",
    show,
    el("div", { class: hasSliders ? "lines" : "halves" }, ...parts.map(({ line }) => line)),
  );
}

/** @param {Control} control */
function flagEditor(control) {
  const box = el("input", { type: "checkbox", role: "switch", id: control.id });
  box.onchange = () => control.set(box.checked);
  return control.build("row", () => (box.checked = control.value), box);
}

/** @param {Control} control */
function choiceEditor(control) {
  const { words } = control.key;
  const titles = Object.fromEntries(words.map((word) => [word, capitalised(word.replace("color", "colour"))]));
  if (words.join("  ").length <= 21) {
    const segments = choices(control.title, titles, (word) => control.set(word));
    return control.build("row", () => segments.show(control.value), segments.element);
  }
  const options = words.map((value) => el("option", { value }, titles[value]));
  const menu = el("select", { id: control.id }, ...options);
  menu.onchange = () => control.set(menu.value);
  return control.build("row", () => (menu.value = control.value), menu);
}

/** @param {Control} control */
function colorEditor(control) {
  const field = typedField(control);
  field.classList.add("long");
  field.inputMode = "text";
  const onPick = (/** @type {string} */ hex) =>
    control.adjust([setting(control.key.name, (field.value = shortened(hex)))]);
  const well = colorWell(`Pick ${control.title.toLowerCase()}`, onPick, () => control.end());
  const show = () => well.show(toHex((field.value = control.value)));
  return control.build("row", show, well.element, field);
}

/** Any other type, typed as in a recipe. @param {Control} control */
export function plainEditor(control) {
  const { key } = control;
  const onchange = () =>
    key.type === "text" && field.value
      ? control.commit([{ key: key.name, text: field.value }])
      : enter(control, field.value);
  /** @type {HTMLInputElement} */
  const field = el("input", { type: "text", id: control.id, spellcheck: "false", autocomplete: "off", onchange });
  const show = () => (field.value = typeof control.value === "string" ? control.value : JSON.stringify(control.value));
  return control.build("row", show, field);
}

/**
 * @param {Store} store
 * @param {string} name
 * @param {() => Pair | undefined} [guess] for a pair, what "auto" comes to
 */
export function controlFor(store, name, guess = () => undefined) {
  const control = new Control(store, name);
  if (name === "seed") return seedEditor(control);
  if (control.key.type.endsWith("_pair")) return pairEditor(control, guess);
  /** @type {Record<string, (control: Control) => HTMLElement>} */
  const editors = {
    flag: flagEditor,
    integer: numberEditor,
    number: numberEditor,
    choice: choiceEditor,
    color: colorEditor,
    formula: formulaEditor,
    weights: weightsEditor,
  };
  return (editors[control.key.type] ?? plainEditor)(control);
}
