// The bar along the top, and the keys that work anywhere.

import { open } from "./documents.js";
import { byId, pickFiles } from "./dom.js";
import { takesDrops } from "./dropping.js";
import { Field } from "./field.js";
import { plainName } from "./file-names.js";
import { copyLink } from "./links.js";
import { reporting } from "./notices.js";
/** @import {Exporter} from "./exporter.js" */
/** @import {Player} from "./player.js" */
/** @import {Saver} from "./saving.js" */
/** @import {Store} from "./store.js" */

/**
 * @param {Store} store
 * @param {Player} player
 * @param {Exporter} exporter
 * @param {Saver} saver
 */
export function addToolbar(store, player, exporter, saver) {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    undo: () => store.travel(-1),
    redo: () => store.travel(1),
    open: async () => open(store, await pickFiles("")),
    save: () => reporting(saver.save()),
    download: () => reporting(saver.download()),
    "copy-link": () => reporting(copyLink(store)),
    "show-export": () => exporter.open(),
  };
  const button = (/** @type {string} */ id) => byId(id, HTMLButtonElement);
  for (const id in actions) button(id).onclick = actions[id];
  takesDrops(document.body, (files) => open(store, files));

  const name = new Field(store, byId("name", HTMLInputElement), (text) =>
    store.edit({ doc: { name: plainName(text) } }),
  );
  store.changed.listen(() => {
    name.show(store.doc.name);
    document.title = `${store.doc.name} · Brazier`;
    button("undo").disabled = !store.history.peek(-1);
    button("redo").disabled = !store.history.peek(1);
    button("download").hidden = !saver.target;
    button("save").title = `${saver.target ? `Save to ${saver.target}` : "Save the recipe, with its files"} (Ctrl+S)`;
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
    // The size limit is no part of the document, and has the browser's own undo.
    if (!id || (isOn("#export-limit") && id.endsWith("do"))) return;
    event.preventDefault();
    actions[id]();
  });
}
