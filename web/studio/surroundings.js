// What lies around the fire: its backdrop and its sound.

import { Control } from "./control.js";
import { el, icon, iconButton, pickFiles } from "./dom.js";
import { takesDrops } from "./dropping.js";
import { baseName } from "./file-names.js";
import { pictureEndings, soundEndings, useBackdrop, useSound } from "./files.js";
/** @import {Store} from "./store.js" */

/**
 * @param {Store} store
 * @param {string} name of the key
 * @param {{picture: string, prompt: string, accept: string, use: typeof useSound}} kind
 */
function fileEditor(store, name, { picture, prompt, accept, use }) {
  const control = new Control(store, name);
  const label = el("span");
  const onclick = async () => use(store, await pickFiles(accept));
  const zone = el("button", { class: "drop", id: control.id, onclick }, icon(picture), label);
  takesDrops(zone, (files) => use(store, files));
  const remove = iconButton("bin", `Remove the ${name}`, () => control.set(undefined));
  const show = () => {
    label.textContent = control.value === "none" ? "None: the backdrop is muted" : baseName(control.value) || prompt;
    remove.hidden = control.value === "";
    zone.classList.toggle("filled", !remove.hidden);
  };
  const element = control.build("stack", show, el("div", { class: "line" }, zone, remove));
  element.classList.add("file");
  return element;
}

/** @param {Store} store */
export const backdropEditor = (store) =>
  fileEditor(store, "backdrop", {
    picture: "picture",
    prompt: "Drop or choose a picture or a video",
    accept: `image/*,video/*,${pictureEndings}`,
    use: useBackdrop,
  });

/** @param {Store} store */
export const soundEditor = (store) =>
  fileEditor(store, "sound", {
    picture: "sound",
    prompt: "Drop or choose a sound",
    accept: `audio/*,video/*,${soundEndings}`,
    use: useSound,
  });
