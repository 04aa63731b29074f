// Text and pictures as fuel, drawn by the browser and placed as the command places them.
import { BrazierError } from "./core.js";
import { layOutText } from "./text.js";

/** @import * as Api from "../package/index.js" */

/** @type {typeof Api.fuelFrom} */
export function fuelFrom({ width, height, data }) {
  const mask = new Uint8Array(width * height);
  const colors = new Uint8Array(3 * mask.length);
  for (let i = 0; i < mask.length; i++) {
    for (let channel = 0; channel < 3; channel++) colors[3 * i + channel] = data[4 * i + channel];
    mask[i] = data[4 * i + 3];
  }
  return { width, height, mask, colors };
}

/** @param {Api.Size} size */
function penFor({ width, height }) {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (pen);
}

/**
 * The size, in pixels, that the fuel is fitted in.
 * @param {Api.Recipe} recipe
 */
function boxOf(recipe) {
  const { width, height } = recipe.size;
  const size = recipe.get("fuel.size");
  if (!Array.isArray(size)) return { width: 0.8 * width, height: 0.42 * height };
  return { width: Number(size[0]) * height, height: Number(size[1]) * height };
}

/**
 * Moves and scales the pen so that something of this size, drawn from 0, 0, fills the box. Unless the recipe places
 * it, it rests low, with the room above for flames.
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {Api.Recipe} recipe
 * @param {Api.Size} size
 */
function place(pen, recipe, size) {
  const { width, height } = recipe.size;
  const box = boxOf(recipe);
  const scale = Math.min(box.width / size.width, box.height / size.height);
  const position = recipe.get("fuel.position");
  const [x, y] = Array.isArray(position) ? position : [0.5, Math.max(0.5, 0.88 - (scale * size.height) / 2 / height)];
  pen.translate(Number(x) * width, Number(y) * height);
  pen.scale(scale, scale);
  pen.translate(-size.width / 2, -size.height / 2);
}

/**
 * Makes alpha of what `fuel.channel` says burns.
 * @param {Uint8ClampedArray} data
 * @param {string} channel
 */
function cutOut(data, channel) {
  if (channel === "alpha" || (channel === "auto" && data.some((byte, i) => i % 4 === 3 && byte < 255))) return;
  const [red, green, blue] = data;
  for (let i = 0; i < data.length; i += 4) {
    const light = 0.2126 * data[i] + 0.7152 * data[i + 1] + 0.0722 * data[i + 2];
    const apart = Math.max(Math.abs(data[i] - red), Math.abs(data[i + 1] - green), Math.abs(data[i + 2] - blue));
    // A difference of up to 20 is a JPEG's ringing, and one of 56 is another colour.
    const burns = channel === "light" ? light : channel === "dark" ? 255 - light : (255 * (apart - 20)) / 36;
    data[i + 3] *= Math.min(burns, 255) / 255;
  }
}

/**
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {Api.Recipe} recipe
 * @param {string} base
 */
async function drawPicture(pen, recipe, base) {
  const name = String(recipe.get("fuel.image"));
  const picture = Object.assign(new Image(), { crossOrigin: "anonymous", src: new URL(name, base).href });
  await picture.decode().catch(() => {
    throw new BrazierError(
      `fuel.image: cannot read ${name}: it is missing, is not a picture, or its server does not share it with this page`,
      "fuel.image",
    );
  });
  const box = boxOf(recipe);
  const scale = Math.min(box.width / picture.width, box.height / picture.height, 4096 / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale) || 1);
  const fitted = penFor({ width, height });
  fitted.imageSmoothingQuality = "high";
  fitted.imageSmoothingEnabled = recipe.get("paint.style") !== "pixel";
  fitted.drawImage(picture, 0, 0, width, height);
  const pixels = fitted.getImageData(0, 0, width, height);
  cutOut(pixels.data, String(recipe.get("fuel.channel")));
  fitted.putImageData(pixels, 0, 0);
  place(pen, recipe, pixels);
  pen.drawImage(fitted.canvas, 0, 0);
}

/** @type {typeof Api.loadFuel} */
export async function loadFuel(recipe, { base = document.baseURI, fontFamily = "sans-serif" } = {}) {
  const text = String(recipe.get("fuel.text"));
  if (!text && !recipe.get("fuel.image")) return undefined;
  const { width, height } = recipe.size;
  const pen = penFor({ width, height });
  if (text) {
    const layout = await layOutText(pen, text, { font: String(recipe.get("fuel.font")), fontFamily, box: boxOf(recipe) });
    place(pen, recipe, layout);
    for (const line of layout.lines) pen.fillText(line.text, line.x, line.y);
  } else {
    await drawPicture(pen, recipe, base);
  }
  const fuel = fuelFrom(pen.getImageData(0, 0, width, height));
  return text ? { ...fuel, colors: undefined } : fuel;
}
