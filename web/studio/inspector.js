// The panel of controls.

import { byId, capitalised, el } from "./dom.js";
import { takesDrops } from "./dropping.js";
import { controlFor } from "./editors.js";
import { enginePicker } from "./engines.js";
import { fuelGiven, usePalette } from "./files.js";
import { followerList } from "./followers.js";
import { fuelPicker, pickerKeys } from "./fuel.js";
import { gradientEditor } from "./gradient.js";
import { helpStrip } from "./help.js";
import { listsLayers } from "./layers.js";
import { palettePicker } from "./palettes.js";
import { Placer } from "./placer.js";
import { section } from "./sections.js";
import { same } from "./store.js";
import { backdropEditor, soundEditor } from "./surroundings.js";
import { tabs } from "./tabs.js";
/** @import {Player} from "./player.js" */
/** @import {Layout} from "./sections.js" */
/** @import {Store} from "./store.js" */

const usualSizes = [
  [64, 64],
  [128, 128],
  [256, 256],
  [512, 512],
  [1280, 720],
  [1920, 1080],
];

/** @param {Store} store @param {Layout} layout */
function flamePage(store, layout) {
  const { engines } = store.catalog;
  const tables = new Set(Object.values(engines).flatMap(({ tables }) => tables));
  const parts = [...tables].map((table) => {
    const isMain = table in engines;
    const part = section(capitalised(table), ...layout.rest(table, isMain ? 6 : 5));
    store.changed.listen(() => {
      const { layer, recipe } = store;
      const used = (layer ? [layer] : recipe.fires).map((fire) => recipe.valuesOf(fire).engine);
      part.hidden = !used.some((engine) => engines[engine].tables.includes(table));
      // Shared has the controls of every engine that some layer uses, so they must say whose they are.
      const [title] = part.children;
      if (isMain) title.textContent = layer || recipe.layers.length === 0 ? "Shape and motion" : `${table} layers`;
    });
    return part;
  });
  layout.skip("engine");
  const variant = layout.control("variant");
  store.changed.listen(() => (variant.hidden = store.recipe.layers.length < 2 && store.values.variant === ""));
  return [
    section("Engine", enginePicker(store)),
    ...parts,
    section("Variation", layout.control("wind"), layout.control("swirl"), layout.control("seed"), variant),
  ];
}

/**
 * @param {Store} store
 * @param {Layout} layout
 * @param {Placer} placer
 */
function fuelPage(store, layout, placer) {
  layout.skip(...pickerKeys);
  const position = layout.control("fuel.position", () => placer.keys?.centre);
  const size = layout.control("fuel.size", () => placer.keys?.size);
  const pose = ["fuel.angle", "fuel.scale"].map((name) => layout.control(name));
  const timing = ["burn.ignite", "burn.die", "strength"].map((name) => layout.control(name));
  // Only a layer among others has a time of its own.
  const span = ["start", "end"].map((name) => {
    const control = layout.control(name);
    store.changed.listen(
      () => (control.hidden = store.recipe.layers.length < 2 && !store.recipe.entriesOf(store.layer).has(name)),
    );
    return control;
  });
  return [
    section(
      "What burns",
      fuelPicker(store),
      position,
      size,
      ...pose,
      layout.control("solid"),
      ...layout.rest("fuel", 4),
    ),
    section("Catching and dying", ...span, ...timing, ...layout.rest("burn", 1)),
  ];
}

/** @param {Store} store @param {Layout} layout */
function colorPage(store, layout) {
  layout.skip("paint.palette", "paint.levels", "paint.colors");
  const gradient = gradientEditor(store);
  takesDrops(gradient, (files) => usePalette(store, files));
  // With layers, it is in the list.
  const opacity = controlFor(store, "opacity");
  const additive = layout.control("paint.additive");
  const rest = layout.rest("paint", 0);
  rest.at(-1)?.append(opacity);
  store.changed.listen(() => (opacity.hidden = listsLayers(store)));
  return [
    section("Paint", layout.control("paint.style"), layout.control("background"), gradient, additive, ...rest),
    section("Palettes", palettePicker(store)),
  ];
}

/**
 * @param {Store} store
 * @param {Layout} layout
 * @param {Placer} placer
 */
function sceneSections(store, layout, placer) {
  layout.skip("backdrop", "sound");
  return [
    section("Backdrop", backdropEditor(store), layout.control("light.strength"), layout.control("haze.strength")),
    section("Sound", soundEditor(store), followerList(store, placer)),
  ];
}

/** @param {Store} store @param {Layout} layout */
function canvasPage(store, layout) {
  layout.skip("version");
  const chips = usualSizes.map((size) => {
    const onclick = () => store.edit({ changes: [store.setting("size", size)] });
    const name = size[0] === size[1] ? `${size[0]}` : `${size[1]}p`;
    const chip = el("button", { class: "chip", title: size.join(" × "), onclick }, name);
    store.changed.listen(() => (chip.ariaPressed = String(same(store.values.size, size))));
    return chip;
  });
  const time = ["duration", "fps", "loop", "repeat"].map((name) => layout.control(name));
  const sizes = el("div", { class: "chips even", role: "group", "aria-label": "Usual sizes" }, ...chips);
  return [section("Picture", layout.control("size"), sizes, ...layout.rest("")), section("Time", ...time)];
}

/**
 * Places every key that `layout` has left.
 * @param {Store} store
 * @param {Layout} layout
 * @param {Player} player
 */
export function addInspector(store, layout, player) {
  const page = (/** @type {HTMLElement[]} */ sections) => el("div", {}, ...sections);
  const placer = new Placer(store, player);
  const [Flame, Fuel, Colour] = [
    flamePage(store, layout),
    fuelPage(store, layout, placer),
    colorPage(store, layout),
  ].map(page);
  placer.showWith(Fuel);
  const Scene = page(sceneSections(store, layout, placer));
  const Canvas = page(canvasPage(store, layout));
  const Effects = page(
    layout.tables.map((table) => section(capitalised(table), ...layout.rest(table, table === "sparks" ? 10 : 5))),
  );
  const panel = byId("inspector", HTMLElement);
  const byTitle = { Flame, Fuel, Colour, Effects, Scene, Canvas };
  const pages = tabs("Controls", byTitle);
  panel.append(...pages.elements, helpStrip(store, panel));
  fuelGiven.listen(() => pages.show("Fuel"));
  store.revealing.listen((name) => {
    for (const [title, page] of Object.entries(byTitle)) {
      const control = page.querySelector(`[data-key="${name}"]:not([hidden])`);
      if (!control) continue;
      if (page.hidden) pages.show(title);
      control.closest("details")?.setAttribute("open", "");
      // On a narrow screen the whole page would scroll, and take the keyframe from under the pointer.
      const scroller = /** @type {HTMLElement} */ (page.parentElement);
      if (scroller.scrollHeight > scroller.clientHeight) control.scrollIntoView({ block: "nearest" });
    }
  });
}
