// The pen, for drawing the fuel on the preview.

import { byId, choices, el, follow, icon } from "./dom.js";
import { bitmapOf, paintDrawing, resolutionFor, withStroke } from "./drawing.js";
import { freeName, idOf, plainPath } from "./file-names.js";
import { burning, fuelOwner, kindOf } from "./fuel-kinds.js";
import { reporting } from "./notices.js";
import { clamp, rounded } from "./numbers.js";
import { momentOf, Pose } from "./pose.js";
import { scopeOf } from "./recipe.js";
import { putOnShelf } from "./shelf.js";
/** @import {Drawing, Stroke} from "./drawing.js" */
/** @import {Store} from "./store.js" */
/** @import {Keyframe, Pair, Values} from "./types.js" */

const tools = { brush: "Brush", eraser: "Eraser", move: "Move" };
/** Fuel that is shrunk further than this cannot be seen to be drawn on. */
const leastScale = 0.05;

/** @param {Values} values @param {string[]} names */
const animates = (values, ...names) => names.some((name) => values[`animate.${name}`]);

export class Sketch {
  #canvas = byId("sketch", HTMLCanvasElement);
  #width = el("input", { type: "range", min: 1, max: 20, value: 5, step: "any", "aria-label": "Brush size" });
  #tool = "brush";
  /** Those that are not yet in the document. @type {Stroke[]} */
  #strokes = [];
  /** The one under the pen. @type {Stroke | null} */
  #wet = null;
  /** @type {ImageBitmap | null} */
  #shown = null;
  /** Strokes are added one at a time, each to the drawing that the last one made. @type {Promise<unknown>} */
  #added = Promise.resolve();
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    // The pen works while its tools can be seen. Put down, it leaves the preview to the fuel's box.
    const showPen = () => {
      this.#canvas.hidden = this.element.offsetWidth === 0 || this.#tool === "move";
      this.#load();
    };
    const tool = choices("Tool", tools, (name) => {
      this.#tool = name;
      showPen();
    });
    tool.show(this.#tool);
    const onclick = () => this.#inTurn(async () => this.#clear(store.layer, fuelOwner(store)));
    const fill = () => this.#width.style.setProperty("--to", String((this.#width.valueAsNumber - 1) / 19));
    this.#width.oninput = fill;
    fill();
    this.element = el(
      "div",
      { class: "picker" },
      el("p", { class: "hint" }, "Draw on the preview. Each stroke catches fire as you lift the pen."),
      el("div", { class: "line" }, tool.element, el("button", { onclick }, icon("bin"), "Clear")),
      el("label", { class: "control row" }, "Brush size", el("div", { class: "editor" }, this.#width)),
    );
    new ResizeObserver(showPen).observe(this.element);
    this.#canvas.onpointerdown = (press) => press.button === 0 && this.#draw(press);
    store.changed.listen(() => this.#load());
    store.frameChanged.listen(() => !this.#canvas.hidden && this.#moves && this.#paint());
    store.flushing.listen(() => this.#lift());
  }

  get #moves() {
    return animates(this.#store.values, "fuel.position", "fuel.angle", "fuel.scale");
  }

  /** @param {PointerEvent} press */
  #draw(press) {
    press.stopPropagation();
    if (this.#moves) this.#store.keying.send();
    const lineTo = (/** @type {PointerEvent} */ event) => {
      const box = this.#canvas.getBoundingClientRect();
      if (!this.#wet) {
        this.#wet = { points: [], width: this.#width.valueAsNumber / 100, erases: this.#tool === "eraser" };
        this.#strokes.push(this.#wet);
      }
      this.#wet.points.push([(event.clientX - box.left) / box.height, (event.clientY - box.top) / box.height]);
      this.#paint();
    };
    lineTo(press);
    follow(this.#canvas, press, lineTo, () => this.#lift());
  }

  #lift() {
    const [stroke, { layer, time }, owner] = [this.#wet, this.#store, fuelOwner(this.#store)];
    this.#wet = null;
    if (stroke) this.#inTurn(() => this.#add(stroke, layer, owner, time));
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#added = this.#store.waitFor(reporting(this.#added.then(work)));
  }

  /** @param {string} layer */
  async #imageOf(layer) {
    const { recipe, doc } = this.#store;
    if (kindOf(this.#store, layer) !== "drawing") return null;
    return bitmapOf(idOf(doc, recipe.valuesOf(layer)["fuel.image"]));
  }

  /**
   * Where a layer's drawing lies at one time, and how it is turned there.
   * @param {ImageBitmap | null} image
   * @param {string} layer
   * @param {number} time
   */
  #lying(image, layer, time) {
    const values = this.#store.recipe.valuesOf(layer);
    const valueOf = momentOf(values, time, this.#store.clock);
    const [position, size] = [valueOf("fuel.position"), values["fuel.size"]];
    /** @type {Pair} */
    const centre = position === "auto" ? [0.5, 0.5] : position;
    const pose = new Pose([(centre[0] * values.size[0]) / values.size[1], centre[1]], values, valueOf);
    pose.scale = Math.max(pose.scale, leastScale);
    /** @type {Drawing | null} */
    const drawing = image && { image, centre, size: size === "auto" ? [0.8, 0.42] : size };
    return { drawing, centre, pose, values };
  }

  /**
   * The keys that leave every stroke where it is, at every frame, though the drawing now has another centre.
   * @param {{drawing: Drawing | null, centre: Pair, pose: Pose, values: Values}} lying
   * @param {Pair} made the new centre, before the drawing is turned
   * @returns {Values}
   */
  #recentred({ drawing, centre, pose, values }, made) {
    const aspect = values.size[0] / values.size[1];
    // A drawing that is being turned over time must go on turning about the same point.
    const keepsPivot = drawing !== null && animates(values, "fuel.angle", "fuel.scale");
    const [from, to] = [centre, made].map(([x, y]) => {
      /** @type {Pair} */
      const point = [x * aspect, y];
      return keepsPivot ? point : pose.toCanvas(point);
    });
    const shift = [to[0] - from[0], to[1] - from[1]];
    const moved = (/** @type {Pair} */ [x, y]) =>
      [x + shift[0] / aspect, y + shift[1]].map((part) => rounded(clamp(part, -1, 2), 4));
    /** @type {[Keyframe[] | undefined, Pair]} */
    const [keyframes, pivot] = [values["animate.fuel.position"], values["fuel.pivot"]];
    return {
      "fuel.position": moved(centre),
      ...(keyframes && { "animate.fuel.position": keyframes.map((keyframe) => keyframe.with(1, moved(keyframe[1]))) }),
      ...(keepsPivot && { "fuel.pivot": pivot.map((part, axis) => rounded(clamp(part - shift[axis], -4, 4), 4)) }),
    };
  }

  /**
   * @param {Stroke} stroke
   * @param {string} layer
   * @param {string} owner of its fuel
   * @param {number} time at which it was drawn
   */
  async #add(stroke, layer, owner, time) {
    const store = this.#store;
    const lying = this.#lying(await this.#imageOf(layer), layer, time);
    const [{ pose, values }, aspect] = [lying, lying.values.size[0] / lying.values.size[1]];
    const atRest = (/** @type {Pair[]} */ points) => points.map((point) => pose.toRest(point));
    const corners = atRest([
      [0, 0],
      [aspect, 0],
      [0, 1],
      [aspect, 1],
    ]);
    const unturned = { ...stroke, points: atRest(stroke.points), width: stroke.width / pose.scale };
    const made = await withStroke(lying.drawing, unturned, values.size, corners);
    const id = made && (await putOnShelf(made.file));
    this.#strokes = this.#strokes.filter((other) => other !== stroke);
    if (!made || !id) return this.#clear(layer, owner);

    // A drawing that another layer burns too stays as it is for that one.
    const path = `${scopeOf(owner)}fuel.image`;
    const old = kindOf(store, owner) === "drawing" ? store.recipe.entries.get(path) : undefined;
    const isShared = store.recipe.fileEntries.some(([other, name]) => other !== path && name === old);
    const name = old && !isShared ? plainPath(old) : freeName("drawing.png", (one) => one in store.doc.files);
    const given = {
      "fuel.image": name,
      ...this.#recentred(lying, made.centre),
      "fuel.size": made.size,
      "fuel.channel": "alpha",
    };
    const { doc, changes } = burning(store, "drawing", given, owner);
    const files = { ...store.doc.files, [name]: id };
    const drawings = [...store.doc.drawings, id].filter((one) => Object.values(files).includes(one));
    store.edit({ doc: { ...doc, files, drawings }, changes, source: this });
  }

  /** @param {string} layer @param {string} owner */
  #clear(layer, owner) {
    const store = this.#store;
    if (kindOf(store, layer) !== "drawing") return this.#paint();
    const { doc, changes } = burning(store, "shape", {}, owner);
    const aside = Object.entries(doc.aside ?? {}).filter(([what]) => what !== `${scopeOf(owner)}drawing`);
    store.edit({ doc: { aside: Object.fromEntries(aside) }, changes, source: this });
  }

  async #load() {
    if (this.#canvas.hidden) return;
    const { doc, layer } = this.#store;
    const image = await this.#imageOf(layer).catch(() => null);
    if (doc !== this.#store.doc || layer !== this.#store.layer) return;
    this.#shown = image;
    this.#paint();
  }

  #paint() {
    const { size } = this.#store.values;
    const [scale, aspect] = [resolutionFor(size), size[0] / size[1]];
    Object.assign(this.#canvas, { width: Math.ceil(scale * aspect), height: Math.ceil(scale) });
    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    const { drawing, pose } = this.#lying(this.#shown, this.#store.layer, this.#store.time);
    context.translate(pose.pivot[0] * scale, pose.pivot[1] * scale);
    context.rotate(pose.angle);
    context.scale(pose.scale, pose.scale);
    context.translate(-pose.pivot[0] * scale, -pose.pivot[1] * scale);
    paintDrawing(context, { drawing, strokes: [], aspect }, scale);
    context.resetTransform();
    paintDrawing(context, { drawing: null, strokes: this.#strokes, aspect }, scale);
  }
}
