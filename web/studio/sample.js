// The export dialog's picture: one frame, really written in the chosen format, and what that format leaves out.

import { byId, capitalised, dataAddressOf, el } from "./dom.js";
import { asProblem, filesIn, messages } from "./server.js";
import { pause } from "./signal.js";
import { same } from "./store.js";
/** @import {Store} from "./store.js" */

/** @param {File} file @returns {Promise<HTMLElement>} */
async function pictureOf(file) {
  const isVideo = /\.(webm|mp4)$/.test(file.name);
  const picture = isVideo ? el("video", { preload: "auto" }) : el("img", { alt: "One frame, as this format holds it" });
  const type = file.name.endsWith(".svg") ? "image/svg+xml" : "image/png";
  picture.src = isVideo ? URL.createObjectURL(file) : await dataAddressOf(new Blob([file], { type }));
  return new Promise((resolve) => {
    picture.onerror = () => resolve(el("p", { class: "hint" }, "This browser cannot show it."));
    picture.addEventListener(isVideo ? "loadeddata" : "load", () => resolve(picture));
  });
}

export class Sample {
  #frame = byId("export-picture", HTMLElement);
  #notes = byId("export-notes", HTMLElement);
  #control = new AbortController();
  /** @type {object | undefined} */
  #shown;
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  stop() {
    this.#control.abort();
    if (this.#frame.ariaBusy === "true") this.#shown = undefined;
    this.#frame.ariaBusy = "false";
  }

  /** @param {object} request for the export itself */
  async show(request) {
    if (same(request, this.#shown)) return;
    this.stop();
    this.#shown = request;
    const { signal } = (this.#control = new AbortController());
    const note = (/** @type {string} */ text, look = "warning") => el("p", { class: look }, capitalised(text));
    this.#notes.replaceChildren();
    this.#frame.ariaBusy = "true";
    let picture;
    try {
      await pause(80); // arrow keys pass over many formats
      const onNews = (/** @type {any} */ news) => news.type === "warning" && this.#notes.append(note(news.message));
      const [file] = await filesIn(messages("sample", request, signal), onNews);
      picture = await pictureOf(file);
    } catch (thrown) {
      if (!signal.aborted) this.#notes.append(note(asProblem(thrown).message, "problem"));
    }
    if (signal.aborted) return;
    URL.revokeObjectURL(this.#frame.querySelector("video")?.src ?? "");
    this.#frame.replaceChildren(picture ?? "");
    this.#frame.classList.toggle("crisp", this.#store.values["paint.style"] === "pixel");
    this.#frame.ariaBusy = "false";
  }
}
