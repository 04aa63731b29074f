// The bar along the top, and the keys that work anywhere.

import { byId, pickFiles } from "./dom.js";
import { open, plainName, reporting, save, takesDrops } from "./files.js";
/** @import {Exporter} from "./exporter.js" */
/** @import {Player} from "./player.js" */
/** @import {Store} from "./store.js" */

/**
 * @param {Store} store
 * @param {Player} player
 * @param {Exporter} exporter
 */
export function addToolbar(store, player, exporter) {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    undo: () => store.undo(),
    redo: () => store.redo(),
    open: async () => reporting(open(store, await pickFiles(""))),
    save: () => reporting(save(store)),
    "show-export": () => exporter.open(),
  };
  for (const id in actions) byId(id, HTMLButtonElement).onclick = actions[id];
  takesDrops(document.body, (files) => reporting(open(store, files)));

  const name = byId("name", HTMLInputElement);
  name.onchange = () => store.edit({ doc: { name: plainName(name.value) } });
  store.changed.listen(() => (document.title = `${(name.value = store.doc.name)} · Brazier`));
  store.statusChanged.listen(() => {
    byId("undo", HTMLButtonElement).disabled = !store.history.peek(-1) && !store.refusal;
    byId("redo", HTMLButtonElement).disabled = !store.history.peek(1);
  });

  // Space presses a button that the keyboard has gone to, but not again one that was just clicked.
  /** @type {Element | null} */
  let clicked = null;
  addEventListener("pointerup", () => (clicked = document.activeElement));
  addEventListener("focusout", () => (clicked = null));
  addEventListener("keydown", (event) => {
    const isOn = (/** @type {string} */ selector) => event.target instanceof Element && event.target.matches(selector);
    const takesSpace =
      isOn("[type=text], textarea, select, dialog *") ||
      (isOn("button, summary, [type=checkbox], [type=color]") && event.target !== clicked);
    if (event.key === " " && !takesSpace) {
      event.preventDefault();
      player.play(!player.playing);
    }
    if ((!event.ctrlKey && !event.metaKey) || event.altKey) return;
    const id = { z: event.shiftKey ? "redo" : "undo", y: "redo", o: "open", s: "save", e: "show-export" }[
      event.key.toLowerCase()
    ];
    // Typing in a text area has the browser's own undo, which goes word by word.
    if (!id || (isOn("textarea") && id.endsWith("do"))) return;
    event.preventDefault();
    actions[id]();
  });
}
