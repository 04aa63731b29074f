import { capitalised, el, iconButton, newId } from "./dom.js";
import { Stopped } from "./server.js";
import { same, setting } from "./store.js";
/** @import {Child} from "./dom.js" */
/** @import {Store} from "./store.js" */
/** @import {Change, Doc} from "./types.js" */

/** Where a key's own name would not say enough. @type {Record<string, string>} */
const titles = {
  fps: "Frame rate",
  "fuel.draw": "Show fuel",
  "fuel.image": "Picture",
  "burn.from": "Catch from",
  "ass.duration": "Shown for",
};

/** @param {string} name */
export const titleOf = (name) =>
  titles[name] ?? capitalised(name.replace(/.*\./, "").replaceAll("_", " ").replace("color", "colour"));

/** What every editor of a key has: a label, help, a reset, and a place for its problem. */
export class Control {
  id = newId();
  #gesture = {};
  #problem = el("p", { class: "problem", id: newId(), role: "alert" });

  /**
   * @param {Store} store
   * @param {string[]} names of the keys that it edits; the first gives its label and help
   */
  constructor(store, ...names) {
    this.store = store;
    this.names = names;
    this.key = store.key(names[0]);
    this.title = titleOf(names[0]);
  }

  get value() {
    return this.store.values[this.key.name];
  }

  /**
   * Makes one step of the history.
   * @param {Change[]} changes
   * @param {Partial<Doc>} [doc]
   */
  commit(changes, doc) {
    return this.store.edit({ changes, doc });
  }

  /** @param {unknown} value */
  set(value) {
    return this.commit([setting(this.key.name, value)]);
  }

  /**
   * For a drag or typing: all that comes before `end` is one step, and is not shown back.
   * @param {Change[]} changes
   */
  adjust(changes) {
    this.store.edit({ changes, source: this, gesture: this.#gesture });
  }

  end() {
    this.#gesture = {};
  }

  /**
   * @param {"row" | "stack"} layout the label beside the editor, or above it
   * @param {() => void} show brings the editor up to date
   * @param {Child[]} editor
   */
  build(layout, show, ...editor) {
    const { store, key } = this;
    const help = el("span", { id: newId(), hidden: true }, key.help);
    const reset = iconButton("reset", `Reset ${this.title.toLowerCase()}`, () => {
      this.#reset();
      document.getElementById(this.id)?.focus();
    });
    reset.classList.add("reset");
    const body = el("div", { class: "editor" }, ...editor);
    const label = el("label", { for: this.id }, this.title);
    const element = el(
      "div",
      { class: `control ${layout}`, "data-key": key.name },
      label,
      body,
      reset,
      this.#problem,
      help,
    );
    const inputs = body.querySelectorAll("input, textarea, select");
    for (const input of inputs) input.setAttribute("aria-describedby", `${help.id} ${this.#problem.id}`);

    store.changed.listen((source) => {
      if (source !== this) show();
      reset.disabled = this.#changedNames().length === 0;
    });
    store.statusChanged.listen(() => {
      const message = this.#message();
      if (message === this.#problem.textContent) return;
      this.#problem.textContent = message;
      for (const input of inputs) input.ariaInvalid = String(message !== "");
      if (message === "") return;
      reset.disabled = false;
      element.closest("details")?.setAttribute("open", "");
    });
    return element;
  }

  #changedNames() {
    const { values, startValues } = this.store.facts;
    return this.names.filter((name) => !same(values[name], startValues[name]));
  }

  /** Goes back to the preset or file that the user began with. */
  #reset() {
    const { startValues } = this.store.facts;
    this.commit(this.#changedNames().map((key) => this.store.settingOrReset(key, startValues[key])));
  }

  #message() {
    const { problem } = this.store;
    if (!problem || problem instanceof Stopped || !this.names.includes(problem.key)) return "";
    return capitalised(problem.message.replace(/^line \d+: /, "").replace(`${problem.key}: `, ""));
  }
}
