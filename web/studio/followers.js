// The keys that follow the sound.

import { capitalised, el, iconButton } from "./dom.js";
import { partsOfPair, roughlyAuto } from "./editors.js";
import { numberField } from "./field.js";
import { laneTitle } from "./lanes.js";
import { titlesIn } from "./layer-notes.js";
import { asTask } from "./notices.js";
import { clamp, rounded, Scale } from "./numbers.js";
import { bands, partsOf } from "./recipe.js";
import { tableOf } from "./sections.js";
import { slider } from "./slider.js";
import { same } from "./store.js";
/** @import {Placer} from "./placer.js" */
/** @import {Store} from "./store.js" */
/** @import {Follower, Key} from "./types.js" */

/**
 * Round about where the key is now, so that the fire is much as it was.
 * @param {Key} key
 * @param {unknown} now
 */
function firstFollower({ min, max, type }, now) {
  const fitted = (/** @type {number} */ value) => rounded(clamp(value, min, max), type === "integer" ? 0 : 3);
  if (type.endsWith("_pair")) {
    const [x, y] = Array.isArray(now) ? now : [0.5, 0.5];
    return ["bass", [x, y], [x, fitted(y - 0.1)]];
  }
  if (typeof now !== "number" || now === 0) return ["bass", fitted(0), fitted(Math.max(max / 4, Math.min(max, 0.5)))];
  return ["bass", fitted(0.5 * now), fitted(1.3 * now)];
}

/** The band that one key follows, and its values when that is quiet and loud. @param {Store} store @param {string} path */
function followerEditor(store, path) {
  const { layer, name } = partsOf(path);
  const [key, title] = [store.key(name), laneTitle(store, name)];
  /** @returns {Follower} */
  const follower = () => store.recipe.entries.get(path);
  let gesture = {};
  /** @param {number} index @param {unknown} value */
  const set = (index, value, isSlide = false) =>
    store.edit({ changes: [{ path, value: follower().with(index, value) }], gesture: isSlide ? gesture : undefined });

  const options = bands.map((value) => el("option", { value }, capitalised(value)));
  const band = el("select", { "aria-label": `${title} follows` }, ...options);
  band.onchange = () => set(0, band.value);
  const onStop = () => store.edit({ changes: [{ path }] });
  const heading = el("strong");

  const axes = key.type.endsWith("_pair") ? partsOfPair(key).map((part) => ` ${part}`) : [""];
  const rows = ["Quiet", "Loud"].flatMap((end, index) =>
    axes.map((axis, part) => {
      const whole = () => follower()[index + 1];
      const current = () => (axis ? whole()[part] : whole());
      const change = (/** @type {number} */ value, isSlide = false) =>
        set(index + 1, axis ? whole().with(part, value) : value, isSlide);
      const label = `${title} when ${end.toLowerCase()}${axis}`;
      const field = numberField(store, label, (text) => {
        const typed = Number(text.replace(",", ".") || NaN);
        if (Number.isFinite(typed)) change(clamp(typed, key.min, key.max));
        field.show(current());
      });
      const track = slider(
        label,
        new Scale(key),
        (value) => change(value, true),
        () => (gesture = {}),
      );
      const element = el("div", { class: "line" }, el("span", {}, end + axis), track.element, field.element);
      return { element, show: () => [field, track].forEach((input) => input.show(current())) };
    }),
  );
  const head = el(
    "div",
    { class: "line" },
    heading,
    band,
    iconButton("bin", `Stop ${title.toLowerCase()} following`, onStop),
  );
  return {
    element: el("div", { class: "follower" }, head, ...rows.map(({ element }) => element)),
    show() {
      heading.textContent = layer ? `${titlesIn(store.recipe)(layer)}: ${title.toLowerCase()}` : title;
      band.value = follower()[0].trim().toLowerCase();
      for (const row of rows) row.show();
    },
  };
}

const follow = asTask(async (store, /** @type {Placer} */ placer, /** @type {string} */ name) => {
  const path = store.pathOf(name, "animate.");
  let now = store.valueOf(name);
  if (now === "auto") now = name === "fuel.position" ? await placer.measureCentre() : roughlyAuto(store, name);
  store.edit({ changes: [{ path, value: firstFollower(store.key(name), now) }] });
});

/**
 * Every key that follows the sound, and a menu of those that could.
 * @param {Store} store
 * @param {Placer} placer
 */
export function followerList(store, placer) {
  const list = el("div");
  const menu = el("select", { "aria-label": "Make a value follow the sound" });
  menu.onchange = () => {
    follow(store, placer, menu.value);
    menu.value = "";
  };
  const hint = el("p", { class: "hint" }, "Until there is a sound, they follow a steady beat.");
  /** @type {Map<string, ReturnType<typeof followerEditor>>} */
  let editors = new Map();
  /** @type {string[]} */
  let offered = [];
  store.changed.listen(() => {
    const paths = store.recipe.followers.map(({ path }) => path);
    if (!same(paths, [...editors.keys()])) {
      editors = new Map(paths.map((path) => [path, editors.get(path) ?? followerEditor(store, path)]));
      list.replaceChildren(...[...editors.values()].map(({ element }) => element));
    }
    for (const editor of editors.values()) editor.show();
    hint.hidden = paths.length === 0 || store.soundFile !== "";

    const isOfEngine = (/** @type {string} */ name) => Number(tableOf(name) in store.catalog.engines);
    const names = store.catalog.keys
      .filter(({ name, animates }) => animates && !store.whyIdle(name) && !store.followerOf(name))
      .map(({ name }) => name)
      .sort((a, b) => isOfEngine(b) - isOfEngine(a));
    if (same(names, offered)) return;
    offered = names;
    const options = names.map((value) => el("option", { value }, laneTitle(store, value)));
    menu.replaceChildren(el("option", { value: "" }, "Make a value follow it…"), ...options);
  });
  return el("div", { class: "followers" }, list, hint, menu);
}
