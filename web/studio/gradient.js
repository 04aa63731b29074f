// The palette's colour stops above a bar, and the bands' levels below it.

import { colorAt, colorWell, cssGradient, shortened, simplified, toHex, withOpacity } from "./color.js";
import { Control } from "./control.js";
import { el, iconButton } from "./dom.js";
import { numberField } from "./field.js";
import { requestFor } from "./file-names.js";
import { Markers } from "./markers.js";
import { clamp, rounded } from "./numbers.js";
import { tomlOf } from "./recipe.js";
import { Question } from "./server.js";
import { same } from "./store.js";
/** @import {Store} from "./store.js" */
/** @import {Change, Stop} from "./types.js" */

/** More handles than this cannot be told apart. A longer palette is kept whole until one is moved. */
const mostStops = 16;
const mostLevels = 16;

/** All that the stops depend on. */
const paletteKeys = ["paint.palette", "paint.order", "paint.fade", "paint.threshold", "background", "engine"];

/** @typedef {"stops" | "levels"} Kind */

class GradientEditor {
  /** A level's colour is its band's. @type {Record<Kind, Stop[]>} */
  #markers = { stops: [], levels: [] };
  #bandsHaveOwnColors = false;
  /** @type {{kind: Kind, index: number}} */
  #selected = { kind: "stops", index: 0 };
  #control;

  #ramp = el("div", { class: "ramp" });
  #bands = el("div", { class: "bands" });
  #rails = { stops: this.#rail("stops", "Colour stop"), levels: this.#rail("levels", "Band level") };
  #name = el("span", { class: "name" });
  #well = colorWell(
    "Marker colour",
    (hex) => this.#recolor(hex),
    () => this.#control.end(),
  );
  #hint = el("p", { class: "hint" });
  /** From the program, which alone can read a palette's name or file. @type {Stop[]} */
  #stops = [];
  /** The palette that was last written from here, whose stops need no asking. @type {unknown} */
  #written;
  #question;
  #opacity;
  #position;

  /** @param {Store} store */
  constructor(store) {
    this.#control = new Control(store, "paint.palette", "paint.levels", "paint.colors");
    this.#control.title = "Gradient and bands";
    this.#question = new Question("stops", store, (answer) => {
      if (!this.#isAsWritten) this.#stops = answer.stops ?? this.#stops;
      this.#show();
    });
    this.#opacity = numberField(store, "Marker opacity in percent", (text) =>
      this.#type(text, (share) => this.#setOpacity(share)),
    );
    this.#position = numberField(store, "Marker position in percent", (text) =>
      this.#type(text, (share) => this.#move(this.#selected.kind, this.#selected.index, share)),
    );
    this.#position.element.id = this.#control.id;
    const details = el(
      "div",
      { class: "marker" },
      this.#well.element,
      this.#name,
      el("span", { class: "suffixed", "data-prefix": "at", title: "Position" }, this.#position.element),
      el("span", { class: "suffixed", "data-prefix": "α", title: "Opacity" }, this.#opacity.element),
      iconButton("plus", "Add a marker beside this one", () => this.#addBeside()),
      iconButton("bin", "Remove this marker", () => this.#remove(this.#selected.kind, this.#selected.index)),
    );
    const bar = el("div", { class: "bar" }, this.#ramp, this.#bands);
    const gradient = el("div", { class: "gradient" }, this.#rails.stops.element, bar, this.#rails.levels.element);
    this.element = this.#control.build("stack", (isOwnEdit) => this.#follow(isOwnEdit), gradient, details, this.#hint);
  }

  get #isAsWritten() {
    const { values } = this.#control.store;
    return same(
      this.#written,
      paletteKeys.map((name) => values[name]),
    );
  }

  /** @param {boolean} isOwnEdit */
  #follow(isOwnEdit) {
    const { values, doc } = this.#control.store;
    if (isOwnEdit && this.#selected.kind === "stops") this.#written = paletteKeys.map((name) => values[name]);
    if (!this.#isAsWritten) this.#written = undefined;
    const toml = tomlOf(paletteKeys.map((name) => [name, values[name]]));
    this.#question.ask(requestFor({ ...doc, toml }));
    this.#show();
  }

  /** @param {Kind} kind @param {string} noun */
  #rail(kind, noun) {
    return new Markers(noun, kind, {
      select: (index) => this.#select(kind, index),
      move: (index, position) => this.#move(kind, index, position),
      end: () => this.#control.end(),
      add: (position) => this.#add(kind, position),
      remove: (index) => this.#remove(kind, index),
    });
  }

  #show() {
    const [stops, { values }] = [this.#stops, this.#control.store];
    /** @type {[number[], (string | number)[]]} */
    const [levels, colors] = [
      values["paint.levels"],
      Array.isArray(values["paint.colors"]) ? values["paint.colors"] : [],
    ];
    this.#bandsHaveOwnColors = colors.length === levels.length;
    this.#markers = {
      stops: simplified(stops, mostStops),
      levels: levels.map((level, index) => [level, this.#colorOf(colors[index] ?? "none")]),
    };
    // Until the new palette has come, the handles are the old one's, and moving one would bring that back.
    this.#rails.stops.element.inert = this.#question.isOpen && !this.#isAsWritten;
    this.#draw(stops);
  }

  /** @param {string | number} item of paint.colors: a colour, or a place in the palette */
  #colorOf(item) {
    return typeof item === "number" ? colorAt(this.#stops, item) : toHex(item);
  }

  /** @param {Stop[]} palette */
  #draw(palette) {
    const { levels } = this.#markers;
    if (!this.#bandsHaveOwnColors) levels.forEach((level, i) => (level[1] = colorAt(palette, (i + 1) / levels.length)));
    /** @type {Stop[]} */
    const steps = levels.flatMap(
      ([level, color], i) =>
        /** @type {Stop[]} */ ([
          [level, levels[i - 1]?.[1] ?? "#0000"],
          [level, color],
        ]),
    );
    this.#ramp.style.backgroundImage = cssGradient(palette);
    this.#bands.style.backgroundImage = cssGradient(steps);
    this.#select(this.#selected.kind, this.#selected.index);
  }

  /** @param {Kind} kind @param {number} wanted */
  #select(kind, wanted) {
    const index = clamp(wanted, 0, Math.max(0, this.#markers[kind].length - 1));
    this.#selected = { kind, index };
    this.#rails.stops.show(this.#markers.stops, kind === "stops" ? index : -1);
    this.#rails.levels.show(this.#markers.levels, kind === "levels" ? index : -1);
    const [position, color] = this.#markers[kind][index] ?? [0, "#00000000"];
    this.#name.textContent = `${kind === "stops" ? "Stop" : "Band"} ${index + 1}`;
    this.#well.show(color);
    this.#position.show(rounded(100 * position, 1));
    this.#opacity.show(Math.round(parseInt(color.slice(7), 16) / 2.55));
    this.#hint.textContent = this.#whyNothingChanges(kind);
  }

  /** @param {Kind} kind */
  #whyNothingChanges(kind) {
    const style = this.#control.store.values["paint.style"];
    if (kind === "levels" && style !== "bands") return "Bands show in the Bands style, and in vector formats.";
    if (kind === "stops" && style === "bands" && this.#bandsHaveOwnColors)
      return "These bands have colours of their own: pick one below the bar to change it.";
    return "";
  }

  /** @param {Kind} kind @param {Stop[]} markers */
  #replace(kind, markers) {
    const { store } = this.#control;
    /** @type {Change[]} */
    let changes;
    if (kind === "stops") {
      this.#stops = markers;
      const stops = markers.map(([position, color]) => [rounded(position), shortened(color)]);
      // The stops are shown in their final order.
      changes = [store.setting("paint.palette", stops), store.settingOrReset("paint.order", "as-is")];
    } else {
      changes = [
        store.setting(
          "paint.levels",
          markers.map(([level]) => level),
        ),
      ];
      const colors = markers.map(([, color]) => shortened(color));
      const before = store.values["paint.colors"];
      const areAsBefore =
        Array.isArray(before) &&
        same(
          before.map((color) => shortened(this.#colorOf(color))),
          colors,
        );
      if (this.#bandsHaveOwnColors && !areAsBefore) changes.push(store.setting("paint.colors", colors));
    }
    this.#selected.kind = kind;
    this.#control.adjust(changes);
  }

  /**
   * A marker stays between its neighbours. Two stops may meet, for a hard edge.
   * @param {Kind} kind
   * @param {number} index
   * @param {number} to
   */
  #move(kind, index, to) {
    const markers = this.#markers[kind];
    if (!markers[index]) return;
    const gap = kind === "levels" ? 0.001 : 0;
    const position = clamp(to, (markers[index - 1]?.[0] ?? -gap) + gap, (markers[index + 1]?.[0] ?? 1 + gap) - gap);
    this.#replace(kind, markers.with(index, [rounded(position), markers[index][1]]));
  }

  /** @param {string} color */
  #recolor(color) {
    const { kind, index } = this.#selected;
    const markers = this.#markers[kind];
    if (!markers[index]) return;
    if (kind === "levels") this.#bandsHaveOwnColors = true;
    this.#replace(kind, markers.with(index, [markers[index][0], color]));
  }

  /** @param {number} share */
  #setOpacity(share) {
    const color = this.#markers[this.#selected.kind][this.#selected.index]?.[1] ?? "#00000000";
    this.#recolor(withOpacity(color, share));
  }

  /** @param {string} text a percentage @param {(share: number) => void} use */
  #type(text, use) {
    const percent = parseFloat(text.replace(",", "."));
    if (Number.isNaN(percent)) return this.#select(this.#selected.kind, this.#selected.index);
    use(clamp(percent / 100, 0, 1));
    this.#control.end();
  }

  /** @param {Kind} kind @param {number} position */
  #add(kind, position) {
    const markers = this.#markers[kind];
    const isFull = markers.length >= (kind === "stops" ? mostStops : mostLevels);
    if (isFull || markers.some((marker) => marker[0] === position)) return;
    const index = markers.filter((marker) => marker[0] < position).length;
    this.#selected = { kind, index };
    this.#replace(kind, markers.toSpliced(index, 0, [position, colorAt(markers, position)]));
    this.#control.end();
    this.#rails[kind].focus(index);
  }

  #addBeside() {
    const { kind, index } = this.#selected;
    const positions = this.#markers[kind].map(([position]) => position);
    const here = positions[index] ?? 0;
    const neighbour = positions[index + 1] ?? (here < 1 ? 1 : (positions[index - 1] ?? 0));
    this.#add(kind, rounded((here + neighbour) / 2));
  }

  /** @param {Kind} kind @param {number} index */
  #remove(kind, index) {
    if (this.#markers[kind].length <= 1) return;
    this.#replace(kind, this.#markers[kind].toSpliced(index, 1));
    this.#control.end();
    this.#rails[kind].focus(this.#selected.index);
  }
}

/** @param {Store} store */
export const gradientEditor = (store) => new GradientEditor(store).element;
