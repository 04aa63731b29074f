import { el } from "./dom.js";
/** @import {Store} from "./store.js" */

/**
 * Explains whichever control the pointer or the focus is on.
 * @param {Store} store
 * @param {HTMLElement} panel
 */
export function helpStrip(store, panel) {
  const prompt = el("p", {}, "Point at a control to read what it does. A diamond beside one animates it.");
  const strip = el("div", { class: "help", "aria-hidden": "true" }, prompt);
  const forget = () => {
    delete strip.dataset.shows;
    strip.replaceChildren(prompt);
  };
  const explain = (/** @type {Event} */ { target }) => {
    const name = target instanceof Element && target.closest("[data-key]")?.getAttribute("data-key");
    if (!name || name === strip.dataset.shows) return;
    strip.dataset.shows = name;
    const { help, unit } = store.key(name);
    strip.replaceChildren(el("p", {}, el("code", {}, name), unit && ` in ${unit}`), el("p", {}, help));
  };
  panel.addEventListener("pointerover", explain);
  panel.addEventListener("focusin", explain);
  panel.addEventListener(
    "change",
    ({ target }) => target instanceof Element && target.closest(".tabs, .formats") && forget(),
  );
  return strip;
}
