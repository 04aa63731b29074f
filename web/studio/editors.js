// A control for any key, from its declaration alone.

import { colorWell, shortened, toHex } from "./color.js";
import { Control } from "./control.js";
import { capitalised, choices, el, iconButton } from "./dom.js";
import { Field, numberField } from "./field.js";
import { requestFor } from "./file-names.js";
import { formulaEditor } from "./formula.js";
import { rounded, Scale } from "./numbers.js";
import { tomlOf } from "./recipe.js";
import { Question } from "./server.js";
import { slider } from "./slider.js";
import { same } from "./store.js";
import { written } from "./toml.js";
import { sumOf, weightsEditor } from "./weights.js";
/** @import {Store} from "./store.js" */
/** @import {Key, Pair} from "./types.js" */

/** Roughly what "auto" comes to, so that a slider leaves it gently. @type {Record<string, (store: Store) => number>} */
const automatic = {
  "heat.divisor": ({ values }) => sumOf(values["heat.weights"]),
  "heat.rate": ({ clock }) => Math.round(clock.fps),
  "fuel.fps": ({ clock }) => Math.round(clock.fps),
  "ass.duration": ({ values }) => values.duration,
  "light.strength": ({ values }) => (values.backdrop ? 1 : 0),
  "haze.strength": ({ values }) => (values.backdrop ? 1 : 0),
  "video.quality": () => 75,
  "volume.billow": ({ values }) => (values["volume.blast"] > 0 ? 1 : 0),
  "volume.depth": ({ values }) => (values["volume.blast"] > 0 ? 0.1 : 0.22),
  "volume.lead": ({ values }) => 0.03 / values["volume.speed"],
  "volume.grain": ({ values }) => Math.min(1, 2 * values["volume.detail"]),
  "smoke.amount": ({ values }) => (values["volume.blast"] > 0 ? 1 : 0),
  "smoke.life": ({ values }) => (values["volume.blast"] > 0 ? 1.9 : 1.2),
};

/** @param {Store} store @param {string} name of a number */
export const roughlyAuto = (store, name) => automatic[name]?.(store) ?? store.key(name).min;

/** The field of a control that has only one. @param {Control} control */
function onlyField(control) {
  const field = numberField(control.store, control.title, (text) => control.enter(text));
  field.element.id = control.id;
  return { element: field.element, show: () => field.show(control.typed?.fields[0] ?? control.value) };
}

/** @param {Control} control */
function numberEditor(control) {
  const { key, store } = control;
  const field = onlyField(control);
  const scale = new Scale(key);
  control.guess = () => roughlyAuto(store, key.name);
  const track = slider(
    control.title,
    scale,
    (value) => control.slideTo(value),
    () => control.end(),
  );
  const show = () => {
    const isNumber = typeof control.value === "number";
    const guess = control.guess();
    // Below the sum of the weights, the fire grows until the canvas is solid.
    if (key.name === "heat.divisor") Object.assign(scale, { low: guess, high: guess + 16, power: 1 });
    field.show();
    track.show(isNumber ? control.value : guess);
    track.element.classList.toggle("unset", !isNumber);
  };
  return control.build("row", show, track.element, field.element);
}

/** @param {Control} control */
function seedEditor(control) {
  const field = onlyField(control);
  field.element.classList.add("long");
  const dice = iconButton("dice", "Pick a seed at random", () => control.set(Math.floor(Math.random() * 10_000)));
  return control.build("row", field.show, dice, field.element);
}

/** @param {Key} key */
export function partsOfPair({ name }) {
  if (name.endsWith("size")) return ["width", "height"];
  if (name.endsWith("grid")) return ["columns", "rows"];
  return name.endsWith("range") ? ["low", "high"] : ["x", "y"];
}

/** @param {Control} control */
function pairEditor(control) {
  const { key, store } = control;
  const hasSliders = key.type === "number_pair" && key.unit !== "pixels";
  const isSet = () => Array.isArray(control.value);
  const fallback = key.type === "integer_pair" ? [1, 1] : [0.5, 0.5];
  /** @returns {Pair} */
  const current = () =>
    isSet() ? control.value : (control.guess() ?? fallback).map((/** @type {number} */ part) => rounded(part));
  const parts = partsOfPair(key).map((part, index) => {
    const label = `${control.title} ${part}`;
    const onEnter = (/** @type {string} */ text) => {
      // Most flipbooks are square.
      const others = key.name.startsWith("sheet.") && !hasSliders && !isSet() ? [text, text] : current().map(String);
      control.enter(...(control.typed?.fields ?? others).with(index, text));
    };
    const field = numberField(store, label, onEnter);
    const onSlide = (/** @type {number} */ value) => control.slideTo(current().with(index, value));
    const track = slider(label, new Scale(key), onSlide, () => control.end());
    const letter = el("span", { class: "part", "aria-hidden": "true" }, part[0].toUpperCase());
    return { field, track, line: el("div", { class: "line" }, letter, hasSliders && track.element, field.element) };
  });
  parts[0].field.element.id = control.id;
  const show = () =>
    parts.forEach(({ field, track }, index) => {
      field.show(control.typed?.fields[index] ?? (isSet() ? control.value[index] : control.value));
      track.show(current()[index]);
      track.element.classList.toggle("unset", !isSet());
    });
  // The guess comes later than the recipe.
  store.statusChanged.listen(() => isSet() || show());
  const lines = el("div", { class: hasSliders ? "lines" : "halves" }, ...parts.map(({ line }) => line));
  return control.build("row", show, lines);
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

/** Any of the key's words. @param {Control} control */
function wordsEditor(control) {
  const { words } = control.key;
  const has = (/** @type {string} */ word) => [control.value].flat().some((one) => one.trim().toLowerCase() === word);
  const chips = words.map((word) => {
    const onclick = () => {
      const picked = words.filter((one) => has(one) !== (one === word));
      control.set(picked.length > 0 ? picked : undefined);
    };
    return el("button", { class: "chip", onclick }, word);
  });
  const show = () => chips.forEach((chip, index) => (chip.ariaPressed = String(has(words[index]))));
  return control.build(
    "row",
    show,
    el("div", { class: "chips", role: "group", "aria-label": control.title }, ...chips),
  );
}

/** @param {Control} control */
function colorEditor(control) {
  const field = onlyField(control);
  field.element.classList.add("long");
  field.element.inputMode = "text";
  const onPick = (/** @type {string} */ hex) => control.slideTo(shortened(hex));
  const well = colorWell(`Pick ${control.title.toLowerCase()}`, onPick, () => control.end());
  const show = (/** @type {boolean} */ isOwnEdit) => {
    field.show();
    if (!isOwnEdit) well.show(toHex(control.value));
  };
  return control.build("row", show, well.element, field.element);
}

/** Any other type, typed as in a recipe. @param {Control} control */
function plainEditor(control) {
  const input = el("input", { type: "text", id: control.id, spellcheck: "false", autocomplete: "off" });
  input.ariaLabel = control.title;
  const field = new Field(control.store, input, (text) =>
    control.key.type === "text" && text ? control.set(text) : control.enter(text),
  );
  const show = () =>
    field.show(
      control.typed?.fields[0] ?? (typeof control.value === "string" ? control.value : written(control.value)),
    );
  return control.build("row", show, input);
}

/** One of the animations in an atlas, which only the program can list. @param {Control} control */
function animationEditor(control) {
  const { store } = control;
  const menu = el("select", { id: control.id });
  menu.onchange = () => control.set(menu.value || undefined);
  /** @type {string[]} */
  let names = [];
  const showNames = () => {
    const all = [...new Set(["", ...names, control.value])];
    const offered = [...menu.options].map(({ value }) => value);
    if (!same(all, offered)) menu.replaceChildren(...all.map((value) => el("option", { value }, value || "Auto")));
    menu.value = control.value;
    element.hidden = names.length < 2 && control.value === "";
  };
  const question = new Question("check", store, (answer) => {
    names = answer.animations ?? [];
    showNames();
  });
  const show = () => {
    const image = store.values["fuel.image"];
    // Only an atlas has any, and a video is slow to open.
    const toml = /\.(json|sheet\.png)$/i.test(image) ? `size = [16, 16]\n${tomlOf([["fuel.image", image]])}` : "";
    question.ask(requestFor({ ...store.doc, toml }));
    showNames();
  };
  /** @type {HTMLElement} */
  const element = control.build("row", show, menu);
  return element;
}

/** Keys whose type does not say enough. @type {Record<string, (control: Control) => HTMLElement>} */
const ownEditors = { seed: seedEditor, passes: wordsEditor, "fuel.animation": animationEditor };

/** @type {Record<string, (control: Control) => HTMLElement>} */
const editors = {
  flag: flagEditor,
  integer: numberEditor,
  number: numberEditor,
  integer_pair: pairEditor,
  number_pair: pairEditor,
  choice: choiceEditor,
  color: colorEditor,
  formula: formulaEditor,
  weights: weightsEditor,
};

/**
 * @param {Store} store
 * @param {string} name
 * @param {() => Pair | undefined} [guess] for a pair, what "auto" comes to
 */
export function controlFor(store, name, guess = () => undefined) {
  const control = new Control(store, name);
  control.guess = guess;
  return (ownEditors[name] ?? editors[control.key.type] ?? plainEditor)(control);
}
