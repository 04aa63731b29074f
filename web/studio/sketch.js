// Drawing the fuel on the preview. The drawing becomes a picture like any other, so that it is saved with the recipe.

import { byId, choices, el, follow, icon } from "./dom.js";
import { rounded } from "./numbers.js";
import { putOnShelf, takeFromShelf } from "./shelf.js";
import { same, setting } from "./store.js";
/** @import {Store} from "./store.js" */

export const drawingName = "drawing.png";
const longestSide = 768;

/** The box around all that is not clear, or null. @param {ImageData} image */
function inkBounds({ data, width, height }) {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x) {
      if (data[4 * (y * width + x) + 3] === 0) continue;
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
    }
  }
  return right > 0 ? { left, top, width: right - left, height: bottom - top } : null;
}

export class Sketch {
  #canvas = byId("sketch", HTMLCanvasElement);
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { willReadFrequently: true }));
  #width = el("input", { type: "range", min: 1, max: 20, value: 5, step: "any", "aria-label": "Brush size" });
  #erasing = false;
  /** What the canvas shows of the recipe. @type {unknown} */
  #shown;
  #saved = Promise.resolve();
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    const tool = choices("Tool", { brush: "Brush", eraser: "Eraser" }, (name) => (this.#erasing = name === "eraser"));
    tool.show("brush");
    const clear = el("button", { onclick: () => this.#clear() }, icon("bin"), "Clear");
    const fill = () => this.#width.style.setProperty("--to", String((this.#width.valueAsNumber - 1) / 19));
    this.#width.oninput = fill;
    fill();
    this.element = el(
      "div",
      { class: "picker" },
      el("p", { class: "hint" }, "Draw on the preview. Each stroke catches fire as you lift the pen."),
      el("div", { class: "line" }, tool.element, clear),
      el("label", { class: "control row" }, "Brush size", el("div", { class: "editor" }, this.#width)),
    );
    // The pen works while its tools can be seen.
    new ResizeObserver(() => (this.#canvas.hidden = this.element.offsetWidth === 0)).observe(this.element);
    this.#canvas.onpointerdown = (press) => this.#stroke(press);
    store.changed.listen((source) => this.#load(source === this));
  }

  /** @param {PointerEvent} press */
  #stroke(press) {
    press.stopPropagation();
    const [canvas, context] = [this.#canvas, this.#context];
    const pointOf = (/** @type {PointerEvent} */ event) => {
      const box = canvas.getBoundingClientRect();
      const scale = canvas.width / box.width;
      return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
    };
    let last = pointOf(press);
    const lineTo = (/** @type {PointerEvent} */ event) => {
      const lineWidth = (this.#width.valueAsNumber / 100) * canvas.height;
      const globalCompositeOperation = this.#erasing ? "destination-out" : "source-over";
      Object.assign(context, { lineWidth, globalCompositeOperation, lineCap: "round", strokeStyle: "#ffb03c" });
      context.beginPath();
      context.moveTo(last.x, last.y);
      last = pointOf(event);
      context.lineTo(last.x + 0.01, last.y);
      context.stroke();
    };
    lineTo(press);
    follow(canvas, press, lineTo, () => (this.#saved = this.#saved.then(() => this.#save())));
  }

  #clear() {
    this.#context.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    this.#save();
  }

  /** The drawing is cut down to its ink and told where that was, so that it can be moved and sized like a picture. */
  async #save() {
    const { width, height } = this.#canvas;
    const ink = inkBounds(this.#context.getImageData(0, 0, width, height));
    if (!ink) return this.#store.edit({ changes: leavingDrawing(this.#store), source: this });
    const cut = new OffscreenCanvas(ink.width, ink.height);
    cut.getContext("2d")?.drawImage(this.#canvas, -ink.left, -ink.top);
    const files = { [drawingName]: await putOnShelf(await cut.convertToBlob()) };
    const centre = [(ink.left + ink.width / 2) / width, (ink.top + ink.height / 2) / height];
    const changes = [
      setting("fuel.image", drawingName),
      setting(
        "fuel.position",
        centre.map((part) => rounded(part)),
      ),
      setting("fuel.size", [rounded(ink.width / height), rounded(ink.height / height)]),
      setting("fuel.channel", "alpha"),
    ];
    if (!isDrawn(this.#store)) changes.push(setting("fuel.draw", "none"));
    await this.#store.edit({ changes, doc: { files }, source: this });
  }

  /** Follows undo, and changes to the drawing's place. @param {boolean} isOwnEdit */
  async #load(isOwnEdit) {
    const { values, doc } = this.#store;
    const id = isDrawn(this.#store) ? doc.files[drawingName] : undefined;
    const [position, box] = [values["fuel.position"], values["fuel.size"]];
    const wanted = [id, position, box, values.size];
    if (same(wanted, this.#shown)) return;
    this.#shown = wanted;
    if (isOwnEdit) return;
    const image = id && (await createImageBitmap(await takeFromShelf(id)).catch(() => null));
    if (this.#shown !== wanted) return;
    const scale = longestSide / Math.max(...values.size);
    const [width, height] = values.size.map((/** @type {number} */ side) => Math.ceil(side * scale));
    Object.assign(this.#canvas, { width, height });
    if (!image) return;
    const fit = Array.isArray(box) ? height * Math.min(box[0] / image.width, box[1] / image.height) : 1;
    const [x, y] = Array.isArray(position) ? position : [0.5, 0.5];
    const [across, down] = [Math.round(image.width * fit), Math.round(image.height * fit)];
    this.#context.drawImage(image, Math.round(x * width - across / 2), Math.round(y * height - down / 2), across, down);
  }
}

/** @param {Store} store */
export const isDrawn = (store) => store.values["fuel.image"] === drawingName;

/**
 * The changes that take away a drawing, with the settings that only suited it.
 * @param {Store} store
 */
export const leavingDrawing = (store) =>
  isDrawn(store) ? ["image", "position", "size", "channel", "draw"].map((name) => ({ key: `fuel.${name}` })) : [];
