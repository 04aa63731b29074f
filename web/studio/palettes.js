import { cssGradient } from "./color.js";
import { capitalised, el, icon, pickFiles, rove } from "./dom.js";
import { takesDrops } from "./dropping.js";
import { usePalette } from "./files.js";
import { tomlOf } from "./recipe.js";
import { Question } from "./server.js";
import { same } from "./store.js";
/** @import {Store} from "./store.js" */

/** The built-in palettes, and a way to the user's own. @param {Store} store */
export function palettePicker(store) {
  const buttons = store.catalog.palettes.map(({ name, description, stops }) => {
    const strip = el("span", { class: "strip" });
    strip.style.backgroundImage = cssGradient(stops);
    const onclick = () => {
      // Bands with colours of their own would not change. Those that name places in the palette do.
      const areFixed = [store.values["paint.colors"]].flat().some((item) => typeof item === "string");
      const freed = areFixed ? [store.settingOrReset("paint.colors", [])] : [];
      store.edit({ changes: [store.setting("paint.palette", name), ...freed] });
    };
    return el(
      "button",
      { class: "palette", title: description, "aria-label": `${capitalised(name)} palette`, onclick },
      strip,
      capitalised(name),
    );
  });
  /** What "auto" comes to with this engine. @type {string | undefined} */
  let automatic;
  const light = () => {
    const palette = store.values["paint.palette"];
    const lit = palette === "auto" ? automatic : palette;
    buttons.forEach((button, index) => (button.ariaPressed = String(store.catalog.palettes[index].name === lit)));
  };
  const question = new Question("stops", store, ({ stops }) => {
    automatic = store.catalog.palettes.find((palette) => same(palette.stops, stops))?.name;
    light();
  });
  const label = el("span");
  store.changed.listen(() => {
    question.ask({ toml: tomlOf([["engine", store.values.engine]]) });
    light();
    const palette = store.values["paint.palette"];
    label.textContent =
      typeof palette === "string" && palette.includes(".") ? palette : "Drop or choose a palette file";
  });
  const onclick = async () => usePalette(store, await pickFiles(""));
  const own = el("button", { class: "drop", onclick }, icon("open"), label);
  takesDrops(own, (files) => usePalette(store, files));
  return el(
    "div",
    {},
    el("div", { class: "palettes", role: "group", "aria-label": "Palettes" }, ...rove(buttons)),
    own,
  );
}
