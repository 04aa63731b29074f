// Text and pictures as fuel, drawn by the browser and fitted and matted by the core.
import { handleOf, wholeRecipe } from "./api.js";
import { borrowing, BrazierError, bytesAt, call, Handle, wordsAt } from "./core.js";
import { cssFont, letteringsOf, loadFonts } from "./fonts.js";
import { layersOf } from "./layers.js";
import { nextTask } from "./tasks.js";
import { drawText } from "./text.js";

/** @import * as Api from "../package/index.js" */
/** @import { PageFont } from "./fonts.js" */
/** @import { Layer } from "./layers.js" */
/** @typedef {OffscreenCanvasRenderingContext2D} Pen */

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

/** An SVG's own size says nothing of its detail, so a small picture is enlarged to find what burns in it. */
const leastSide = 512;
const mostSide = 4096;

/** @param {Pen} pen */
const pixelsOf = (pen) => pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);

const picturePlaceWords = 8;

/**
 * Which part of a picture burns, where on the canvas that goes, and the matte that cuts it out.
 * @param {Api.Recipe} recipe
 * @param {Layer} layer
 * @param {ImageData} pixels
 */
function fitPicture(recipe, layer, { width, height, data }) {
  return borrowing((lend) => {
    const places = lend(4 * picturePlaceWords);
    const made = call("fit_picture", handleOf(recipe).address, layer.name, width, height, lend(data), data.length, places);
    const words = [...wordsAt(places, picturePlaceWords)];
    return { part: words.slice(0, 4), place: words.slice(4), matte: new Handle("matte", made) };
  });
}

/**
 * @param {Pen} pen
 * @param {Api.Recipe} recipe
 * @param {Layer} layer
 * @param {string} base
 */
async function drawPicture(pen, recipe, layer, base) {
  const name = String(layer.get("fuel.image"));
  const picture = Object.assign(new Image(), { crossOrigin: "anonymous", src: new URL(name, base).href });
  await picture.decode().catch(() => {
    throw new BrazierError(
      `fuel.image: cannot read ${name}: it is missing, is not a picture, or its server does not share it with this page`,
      "fuel.image",
    );
  });
  const side = Math.max(picture.width, picture.height, 1);
  const scale = Math.min(Math.ceil(leastSide / side), mostSide / side);
  const [width, height] = [picture.width, picture.height].map((length) => Math.round(length * scale) || 1);
  const whole = penFor({ width, height });
  whole.imageSmoothingEnabled = scale < 1;
  whole.drawImage(picture, 0, 0, width, height);
  const { part, place, matte } = fitPicture(recipe, layer, pixelsOf(whole));
  await nextTask();

  // The browser enlarges before the matte is cut, since only then is an SVG sharp.
  const shrink = Math.min(1, mostSide / Math.max(place[2], place[3]));
  const cut = { width: Math.ceil(place[2] * shrink), height: Math.ceil(place[3] * shrink) };
  const fitted = penFor(cut);
  fitted.imageSmoothingQuality = "high";
  fitted.imageSmoothingEnabled = layer.get("paint.style") !== "pixel";
  fitted.scale(cut.width / part[2], cut.height / part[3]);
  fitted.drawImage(picture, -part[0], -part[1], width, height);
  const pixels = pixelsOf(fitted);
  borrowing((lend) => {
    const rgba = lend(pixels.data);
    matte.call("cut_out", cut.width, cut.height, rgba, pixels.data.length);
    pixels.data.set(bytesAt(rgba, pixels.data.length));
  });
  matte.dispose();
  fitted.putImageData(pixels, 0, 0);
  pen.drawImage(fitted.canvas, place[0], place[1], place[2], place[3]);
}

/**
 * The fuel of each layer that has a text or a picture, in whatever fonts the page has now.
 * @param {Api.Recipe} recipe
 * @param {string} base
 * @param {PageFont} pageFont
 * @returns {Promise<Api.Fuel | undefined>}
 */
export async function drawFuel(recipe, base, pageFont) {
  /** @type {[string, Api.Fuel][]} */
  const fuels = [];
  for (const layer of layersOf(recipe)) {
    const isText = Boolean(layer.get("fuel.text"));
    if (!isText && !layer.get("fuel.image")) continue;
    if (fuels.length > 0) await nextTask();
    const pen = penFor(recipe.size);
    pen.font = cssFont(String(layer.get("fuel.font")), pageFont);
    if (isText) drawText(pen, recipe, layer.name);
    else await drawPicture(pen, recipe, layer, base);
    const fuel = fuelFrom(pixelsOf(pen));
    fuels.push([layer.name, isText ? { ...fuel, colors: undefined } : fuel]);
  }
  if (fuels.length === 0) return undefined;
  const [name, first] = fuels[0];
  return name === wholeRecipe ? first : { ...first, layers: Object.fromEntries(fuels) };
}

/** @type {typeof Api.loadFuel} */
export async function loadFuel(recipe, { base = document.baseURI, fontFamily = "sans-serif" } = {}) {
  await loadFonts(letteringsOf(recipe, { fontFamily }));
  return drawFuel(recipe, base, { fontFamily });
}
