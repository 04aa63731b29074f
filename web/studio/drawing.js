// A drawing is a picture like any other, so that it is saved with the recipe. It is cut down to its ink and told where
// that was, so it can be moved and sized, and what lies off the canvas is still part of it.

import { el } from "./dom.js";
import { clamp, rounded } from "./numbers.js";
import { takeFromShelf } from "./shelf.js";
/** @import {Doc, FuelBox, Pair} from "./types.js" */

/** @typedef {{points: Pair[], width: number, erases: boolean}} Stroke In canvas heights from the top left corner. */
/** @typedef {FuelBox & {image: ImageBitmap}} Drawing */

const ink = [255, 176, 60];
const longestSide = 768;
const mostPixels = 4096;

/** @param {number} width @param {number} height */
function blank(width, height) {
  const canvas = el("canvas", { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
}

/** @param {string} id */
export const bitmapOf = async (id) => createImageBitmap(await takeFromShelf(id));

/** A user's own picture may be called drawing.png too, but it is not all in the pen's colour. @param {string} id */
async function isAllInk(id) {
  const image = await bitmapOf(id);
  const context = blank(image.width, image.height);
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  // Faint pixels keep their colours only roughly.
  return data.every((value, at) => at % 4 === 3 || data[at | 3] < 128 || Math.abs(value - ink[at % 4]) < 24);
}

/** The ids of the files that were drawn in the studio. @param {Doc["files"]} files */
export async function drawingsAmong(files) {
  const ids = Object.keys(files).flatMap((name) => (/^drawing(-\d+)?\.png$/.test(name) ? files[name] : []));
  const verdicts = await Promise.all(ids.map((id) => isAllInk(id).catch(() => false)));
  return ids.filter((_, index) => verdicts[index]);
}

/** The pixels that a drawing has to a canvas height. @param {Pair} size of the canvas */
export const resolutionFor = (size) => (longestSide * size[1]) / Math.max(...size);

/** Its left, top, width and height, in canvas heights. @param {Drawing} drawing @param {number} aspect */
function rectangleOf({ image, centre, size }, aspect) {
  const fit = Math.min(size[0] / image.width, size[1] / image.height);
  const [width, height] = [image.width * fit, image.height * fit];
  return [centre[0] * aspect - width / 2, centre[1] - height / 2, width, height];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{drawing: Drawing | null, strokes: Stroke[], aspect: number}} what
 * @param {number} scale pixels to a canvas height
 */
export function paintDrawing(context, { drawing, strokes, aspect }, scale) {
  context.globalCompositeOperation = "source-over";
  if (drawing) {
    // Whole pixels, so that a drawing does not blur a little with every stroke.
    const [left, top, width, height] = rectangleOf(drawing, aspect).map((length) => Math.round(length * scale));
    context.drawImage(drawing.image, left, top, width, height);
  }
  for (const { points, width, erases } of strokes) {
    const pen = { lineWidth: width * scale, lineCap: "round", lineJoin: "round", strokeStyle: `rgb(${ink})` };
    Object.assign(context, pen, { globalCompositeOperation: erases ? "destination-out" : "source-over" });
    context.beginPath();
    context.moveTo(points[0][0] * scale + 0.01, points[0][1] * scale);
    for (const [x, y] of points) context.lineTo(x * scale, y * scale);
    context.stroke();
  }
}

/** The box around all that is not clear, or null. @param {ImageData} image */
function inkBounds({ data, width, height }) {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x) {
      if (data[4 * (y * width + x) + 3] === 0) continue;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = y + 1;
    }
  }
  return right > 0 ? { left, top, width: right - left, height: bottom - top } : null;
}

/**
 * @param {Drawing | null} drawing
 * @param {Stroke} stroke
 * @param {Pair} size of the canvas
 * @param {Pair[]} corners of the canvas, as they lie on a drawing that may be turned
 * @returns {Promise<FuelBox & {file: Blob} | null>} null if no ink is left
 */
export async function withStroke(drawing, stroke, size, corners) {
  const aspect = size[0] / size[1];
  const [x, y, across, down] = drawing ? rectangleOf(drawing, aspect) : [...corners[0], 0, 0];
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const area = [Math.min(x, ...xs), Math.min(y, ...ys), Math.max(x + across, ...xs), Math.max(y + down, ...ys)];
  const scale = Math.min(resolutionFor(size), mostPixels / Math.max(area[2] - area[0], area[3] - area[1]));
  const [left, top, right, bottom] = area.map((edge) => Math.round(edge * scale));
  const context = blank(Math.max(1, right - left), Math.max(1, bottom - top));
  context.translate(-left, -top);
  paintDrawing(context, { drawing, strokes: [stroke], aspect }, scale);

  const box = inkBounds(context.getImageData(0, 0, context.canvas.width, context.canvas.height));
  if (!box) return null;
  const cut = blank(box.width, box.height);
  cut.drawImage(context.canvas, -box.left, -box.top);
  const share = (/** @type {number} */ pixels, length = 1) => rounded(pixels / scale / length, 4);
  const centre = [share(left + box.left + box.width / 2, aspect), share(top + box.top + box.height / 2)];
  return {
    file: await new Promise((resolve) => cut.canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob)))),
    centre: [clamp(centre[0], -1, 2), clamp(centre[1], -1, 2)],
    size: [share(box.width), share(box.height)],
  };
}
