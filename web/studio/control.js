import { capitalised, el, iconButton, newId, sentence, setText } from "./dom.js";
import { indexAt, withKeyframe } from "./keyframes.js";
import { overruledNote } from "./overruled.js";
import { partsOf } from "./recipe.js";
import { Stopped } from "./server.js";
import { same } from "./store.js";
/** @import {Child} from "./dom.js" */
/** @import {Store} from "./store.js" */
/** @import {Change, Key, Typed} from "./types.js" */

/** Where a key's own name would not say enough. @type {Record<string, string>} */
const titles = {
  fps: "Frame rate",
  start: "Starts at",
  end: "Over by",
  "flow.layers": "Sheets",
  "fuel.draw": "Show fuel",
  "fuel.image": "Picture",
  "burn.from": "Catch from",
  "light.strength": "Firelight",
  "haze.strength": "Haze",
  "sheet.size": "Sheet size",
  "ass.duration": "Shown for",
};

/** @param {string} name */
export const titleOf = (name) =>
  titles[name] ?? capitalised(name.replace(/.*\./, "").replaceAll("_", " ").replace("color", "colour"));

/** The number that a text plainly is, if the key takes it. @param {Key} key @param {string} text */
function plainNumber({ type, min, max }, text) {
  const pattern = type.startsWith("integer") ? /^-?\d+$/ : /^-?\d*\.?\d+$/;
  return pattern.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined;
}

/** What every editor of a key has: a label, help, a reset, a place for its problem, and perhaps keyframes. */
export class Control {
  id = newId();
  /** What a key that is "auto" comes to. @type {() => any} */
  guess = () => undefined;
  /** Whether this input is the one with the problem. @type {(input: HTMLInputElement) => boolean} */
  isAtFault = () => true;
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
    return this.store.valueOf(this.key.name);
  }

  get path() {
    return this.store.pathOf(this.key.name);
  }

  /** @returns {Typed | undefined} */
  get typed() {
    return this.store.doc.typed[this.path];
  }

  /** Makes one step of the history. @param {unknown} value */
  set(value) {
    this.store.edit({ changes: [this.store.setting(this.key.name, value)] });
  }

  /**
   * For a drag: all that comes before `end` is one step.
   * @param {Change[]} changes
   */
  adjust(changes) {
    this.store.edit({ changes, source: this, gesture: this.#gesture });
  }

  /** @param {unknown} value */
  slideTo(value) {
    this.adjust([this.store.setting(this.key.name, value)]);
  }

  end() {
    this.#gesture = {};
  }

  /**
   * Takes what was typed in its one or two fields. An empty one means the default.
   * @param {string[]} fields
   */
  enter(...fields) {
    const { key, store } = this;
    if (fields.includes("")) return store.edit({ changes: [{ path: this.path }] });
    const numbers = fields.map((text) => plainNumber(key, text));
    if (/^(integer|number|rate)/.test(key.type) && !numbers.includes(undefined))
      return this.set(fields.length > 1 ? numbers : numbers[0]);
    // A semicolon leaves commas free to be decimal points.
    const value = fields.find((text) => key.words.includes(text)) ?? fields.join("; ");
    this.ask({ fields, meaning: { value } });
  }

  /** Leaves it to the program to say what a text means. @param {Typed} typed @param {object} [gesture] */
  ask(typed, gesture) {
    const { store } = this;
    const keyframes = store.keyframesOf(this.key.name);
    const keyed = keyframes.length > 0 ? { time: store.timeFor(this.key.name), keyframes } : undefined;
    store.edit({ doc: { typed: { ...store.doc.typed, [this.path]: { ...typed, keyed } } }, gesture });
  }

  /**
   * @param {"row" | "stack"} layout the label beside the editor, or above it
   * @param {(isOwnEdit: boolean) => void} show brings the editor up to date
   * @param {Child[]} editor
   */
  build(layout, show, ...editor) {
    const { store, key } = this;
    const help = el("span", { id: newId(), hidden: true }, key.help);
    const reset = iconButton("reset", `Reset ${this.title.toLowerCase()}`, () => {
      store.edit({ changes: this.#changesToStart() });
      document.getElementById(this.id)?.focus();
    });
    reset.classList.add("reset");
    const body = el("div", { class: "editor" }, ...editor);
    const idle = el("p", { class: "hint idle", role: "status" });
    const overruled = !key.isClip && overruledNote(store, this.names, this.title);
    const label = el("label", { for: this.id }, this.title);
    const [keyframe, following] = key.animates ? [this.#keyframeButton(), this.#followingNote()] : [];
    const parts = [label, body, keyframe, reset, this.#problem, idle, following, overruled, help];
    const element = el("div", { class: `control ${layout}`, "data-key": key.name }, ...parts);
    const inputs = /** @type {NodeListOf<HTMLInputElement>} */ (body.querySelectorAll("input, textarea, select"));
    for (const input of inputs) input.setAttribute("aria-describedby", `${help.id} ${this.#problem.id}`);

    store.changed.listen((source) => {
      show(source === this);
      reset.disabled = this.#changesToStart().length === 0;
      setText(idle, reset.disabled || this.names.length > 1 ? "" : sentence(store.whyIdle(key.name)));
    });
    if (key.animates) {
      store.frameChanged.listen(() => store.keyframesOf(key.name).length > 0 && show(false));
      const holdStill = () => store.keyframesOf(key.name).length > 0 && store.keying.send();
      for (const event of ["pointerdown", "focusin"]) body.addEventListener(event, holdStill);
    }
    store.statusChanged.listen(() => {
      const { message } = this;
      if (message === "" && this.#problem.textContent === "") return;
      for (const input of inputs) input.ariaInvalid = String(message !== "" && this.isAtFault(input));
      if (message === this.#problem.textContent) return;
      this.#problem.textContent = message;
      if (message !== "") element.closest("details")?.setAttribute("open", "");
    });
    return element;
  }

  get message() {
    const { problem, layer } = this.store;
    const { name, layer: at } = partsOf(problem?.key ?? "");
    const isOurs = problem && !(problem instanceof Stopped) && this.names.includes(name) && [layer, ""].includes(at);
    return capitalised(this.typed?.cause ?? this.typed?.problem ?? (isOurs ? problem.cause : ""));
  }

  /** Back to the preset or file that the user began with. @returns {Change[]} */
  #changesToStart() {
    const { store } = this;
    const paths = this.names.flatMap((name) => [store.pathOf(name), store.pathOf(name, "animate.")]);
    return paths
      .map((path) => ({ path, value: store.start.entries.get(path) }))
      .filter(({ path, value }) => path in store.doc.typed || !same(value, store.recipe.entries.get(path)));
  }

  #followingNote() {
    const { store, key } = this;
    const words = el("span");
    const edit = el("button", { class: "link", onclick: () => store.revealing.send("sound") }, "Change");
    const note = el("p", { class: "hint following", hidden: true }, words, edit);
    store.changed.listen(() => {
      const [band, quiet] = store.followerOf(key.name) ?? [];
      note.hidden = !band;
      if (band) words.textContent = `Follows the ${band === "all" ? "sound" : band}, from ${quiet} to this. `;
    });
    return note;
  }

  #keyframeButton() {
    const { store, key } = this;
    const onclick = () => {
      store.keying.send();
      const keyframes = store.keyframesOf(key.name);
      const index = indexAt(keyframes, store.timeFor(key.name), store.clock);
      const value = typeof this.value === "string" ? (this.guess() ?? [0.5, 0.5]) : this.value;
      const next = index < 0 ? withKeyframe(keyframes, store.time, value, store.clock) : keyframes.toSpliced(index, 1);
      store.edit({ changes: store.keyframesSetting(store.pathOf(key.name, "animate."), next, value) });
    };
    const button = el("button", { class: "keyframe", "aria-label": `Keyframe ${this.title.toLowerCase()}`, onclick });
    const show = () => {
      const keyframes = store.keyframesOf(key.name);
      const isOnOne = indexAt(keyframes, store.timeFor(key.name), store.clock) >= 0;
      button.classList.toggle("animated", keyframes.length > 0);
      if (button.ariaPressed === String(isOnOne)) return;
      button.ariaPressed = String(isOnOne);
      button.title = isOnOne ? "Remove the keyframe at this frame" : "Animate: add a keyframe at this frame";
    };
    store.changed.listen(show);
    store.frameChanged.listen(show);
    return button;
  }
}
