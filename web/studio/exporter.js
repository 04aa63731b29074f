// The export dialog.

import { commandBox } from "./command.js";
import { byId, capitalised, download, el } from "./dom.js";
import { controlFor } from "./editors.js";
import { requestFor } from "./file-names.js";
import { offersOf } from "./formats.js";
import { helpStrip } from "./help.js";
import { host } from "./host.js";
import { announce, showNoticesIn } from "./notices.js";
import { readableSize } from "./numbers.js";
import { Sample } from "./sample.js";
import { asProblem, filesIn, messages } from "./server.js";
import { recall, remember } from "./shelf.js";
import { Signal } from "./signal.js";
/** @import {Offer} from "./formats.js" */
/** @import {Layout} from "./sections.js" */
/** @import {Store} from "./store.js" */

/** Worth a last look before exporting, so they are here as well as in the panel. */
const clipKeys = ["size", "duration", "fps", "background"];

export class Exporter {
  /** The format or its size limit has changed. */
  changed = new Signal();

  #dialog = byId("export", HTMLDialogElement);
  #limit = byId("export-limit", HTMLInputElement);
  #progress = byId("export-progress", HTMLProgressElement);
  #button = byId("export-go", HTMLButtonElement);
  #result = byId("export-result", HTMLElement);
  /** @type {AbortController | null} */
  #running = null;
  /** By format, why the host cannot write it. @type {Map<string, string>} */
  #refusals = new Map();
  #store;
  #sample;
  /** The one that the sample shows. */
  #frame = 0;
  #offer;
  #options;
  #passes;

  /**
   * Takes the keys of the outputs from `layout`.
   * @param {Store} store
   * @param {Layout} layout
   */
  constructor(store, layout) {
    this.#store = store;
    this.#sample = new Sample(store);
    const offers = offersOf(store.catalog.formats);
    this.#offer = offers.find(({ id }) => id === recall("format", "")) ?? offers[0];
    this.#options = layout.tables
      .filter((table) => offers.some((offer) => offer.tables.includes(table)))
      .map((table) => ({ table, element: el("div", {}, ...layout.rest(table, table === "sheet" ? 4 : 3)) }));
    this.#passes = el("div", {}, layout.control("passes"));
    byId("export-options", HTMLElement).append(
      ...clipKeys.map((name) => controlFor(store, name)),
      this.#passes,
      ...this.#options.map(({ element }) => element),
    );
    store.changed.listen(() => this.#showSample());
    this.changed.listen(() => this.#showSample());
    const groups = [...new Set(offers.map((offer) => offer.group))];
    byId("export-formats", HTMLElement).append(...groups.flatMap((name) => this.#group(name, offers)));

    const command = commandBox(store, () => this.output);
    const details = byId("export-details", HTMLElement);
    details.append(helpStrip(store, this.#dialog), command.element);
    this.changed.listen(command.show);
    this.#limit.oninput = () => this.changed.send();
    // The second half of a double click would land on Cancel.
    this.#button.onclick = ({ detail }) => detail > 1 || (this.#running ? this.#running.abort() : this.#run());
    this.#dialog.onclose = () => {
      this.#sample.stop();
      showNoticesIn();
      if (this.#running) announce("The export goes on. Open Export again to watch or cancel it.", "important");
    };
    byId("export-close", HTMLButtonElement).onclick = () => this.#dialog.close();
    this.#show();
  }

  get output() {
    const { ending, hasPasses } = this.#offer;
    const dropsPasses = !hasPasses && this.#store.values.passes.length > 0;
    const flags = [
      ...(dropsPasses ? ["--set", "passes=[]"] : []),
      ...(this.#maxBytes ? ["--max-bytes", this.#maxBytes] : []),
    ];
    return { ending, flags };
  }

  open() {
    if (this.#dialog.open) return;
    if (!this.#running) this.#result.replaceChildren();
    this.#frame = this.#store.frame;
    this.#dialog.showModal();
    showNoticesIn(byId("export-notices", HTMLElement));
    this.#store.waitFor(this.#askForRefusals(), false);
    this.#button.focus();
    this.changed.send();
  }

  async #askForRefusals() {
    for (const { name } of this.#store.catalog.formats) this.#refusals.set(name, (await host.refusal?.(name)) ?? "");
    for (const input of this.#dialog.querySelectorAll("input")) {
      if (input.name === "format") input.parentElement?.classList.toggle("refused", !!this.#refusals.get(input.value));
    }
    this.#show();
  }

  get #maxBytes() {
    return this.#limit.value.trim().replace(/^none$/i, "");
  }

  get #request() {
    const { doc } = this.#store;
    return { ...requestFor(doc), name: doc.name, format: this.#offer.name, sequence: this.#offer.sequence };
  }

  #showSample() {
    if (!this.#dialog.open) return;
    const isFirstFrameOnly = this.#offer.name === "png" && !this.#offer.sequence;
    this.#sample.show({ ...this.#request, first: isFirstFrameOnly ? 0 : this.#frame });
  }

  /** @param {string} name @param {Offer[]} offers */
  #group(name, offers) {
    const cards = offers
      .filter((offer) => offer.group === name)
      .map((offer) => {
        const onchange = () => {
          remember("format", (this.#offer = offer).id);
          this.#limit.value = "";
          if (!this.#running) this.#result.replaceChildren();
          this.#show();
          this.changed.send();
        };
        const input = el("input", {
          type: "radio",
          name: "format",
          value: offer.id,
          checked: offer === this.#offer,
          onchange,
        });
        return el("label", {}, input, el("span", {}, offer.title, el("small", {}, offer.ending)));
      });
    return [el("h2", {}, name), el("div", { class: "formats" }, ...cards)];
  }

  #show() {
    const { title, description, tables, fitsBytes, hasPasses } = this.#offer;
    byId("export-title", HTMLElement).textContent = title;
    byId("export-description", HTMLElement).textContent = `${description}.`;
    for (const { table, element } of this.#options) element.hidden = !tables.includes(table);
    this.#passes.hidden = !hasPasses;
    byId("export-limit-row", HTMLElement).hidden = !fitsBytes;
    this.#button.textContent = this.#running ? "Cancel" : `Export ${title}`;
    const refusal = this.#refusals.get(this.#offer.name)?.replace(/\.$/, "");
    byId("export-refusal", HTMLElement).textContent = refusal
      ? `${capitalised(refusal)}. The command below writes it.`
      : "";
    this.#button.disabled = !!refusal && !this.#running;
    this.#button.classList.toggle("primary", !this.#running);
    this.#progress.hidden = !this.#running;
  }

  async #run() {
    const { signal } = (this.#running = new AbortController());
    this.#progress.removeAttribute("value");
    this.#result.replaceChildren();
    this.#show();
    let summary = "";
    const onNews = (/** @type {any} */ news) => {
      if (news.type === "progress") this.#progress.value = news.done;
      if (news.type === "warning") this.#result.append(el("p", { class: "warning" }, capitalised(news.message)));
      if (news.type === "exported") {
        summary = `${news.size.join(" × ")}, ${news.frames} ${news.frames === 1 ? "frame" : "frames"}`;
        if (news.files > 1) summary += `, ${news.files} files`;
      }
    };
    try {
      await this.#store.flush();
      const request = { ...this.#request, maxBytes: this.#maxBytes };
      const [file] = await filesIn(messages("export", request, signal), onNews);
      download(file);
      const size = el("strong", {}, `${file.name}, ${readableSize(file.size)}`);
      this.#result.prepend(el("p", { class: "done" }, size, ` · ${summary}`));
    } catch (thrown) {
      this.#result.replaceChildren(
        signal.aborted ? el("p", {}, "Cancelled.") : el("p", { class: "problem" }, asProblem(thrown).message),
      );
    }
    if (!this.#dialog.open) announce(`Export: ${this.#result.firstChild?.textContent}`, "important");
    this.#running = null;
    this.#show();
  }
}
