// From a recipe's font and the page's CSS to a font for a canvas, and noticing when that font arrives.
import { layersOf } from "./layers.js";

/** @import { Recipe } from "../package/index.js" */
/** @typedef {{fontFamily: string, fontWeight?: string, fontStyle?: string}} PageFont */
/** `font` is in CSS. @typedef {{text: string, font: string}} Lettering */

/** Text is measured once at this size, and then scaled. */
export const em = 200;

const defaultFont = "Sans Bold";

/** @type {Record<string, number>} */
const weights = {
  thin: 100,
  extralight: 200,
  light: 300,
  regular: 400,
  medium: 500,
  semibold: 600,
  bold: 700,
  extrabold: 800,
  heavy: 900,
  black: 900,
};

/** @param {string} family */
const isWebFont = (family) =>
  [...document.fonts].some((face) => face.family.replaceAll('"', "").toLowerCase() === family.toLowerCase());

/**
 * A recipe's font, such as "DejaVu Serif Bold Italic", as CSS. "Sans" stands for the page's own family.
 * @param {string} font
 * @param {PageFont} page
 */
export function cssFont(font, { fontFamily, fontWeight = "bold", fontStyle = "normal" }) {
  if (font === defaultFont) return `${fontStyle} ${fontWeight} ${em}px ${fontFamily}`;
  const words = font.trim().split(/\s+/);
  let [slant, weight] = [fontStyle, 400];
  // "Archivo Black" may be a family, or a weight of one.
  const families = [words.join(" ")];
  while (words.length > 1 && !isWebFont(words.join(" "))) {
    const word = words[words.length - 1].toLowerCase().replace("-", "");
    if (word === "italic" || word === "oblique") slant = word;
    else if (Object.hasOwn(weights, word)) weight = weights[word];
    else break;
    words.pop();
    families.push(words.join(" "));
  }
  const named = families
    .filter((family) => !/^sans\b/i.test(family) || isWebFont(family))
    .map((family) => (/^(serif|monospace)$/i.test(family) ? family : JSON.stringify(family)));
  return `${slant} ${weight} ${em}px ${[...named, fontFamily].join(", ")}`;
}

/**
 * @param {Recipe} recipe
 * @param {PageFont} page
 * @returns {Lettering[]}
 */
export const letteringsOf = (recipe, page) =>
  layersOf(recipe)
    .filter((layer) => layer.get("fuel.text"))
    .map((layer) => ({ text: String(layer.get("fuel.text")), font: cssFont(String(layer.get("fuel.font")), page) }));

/** As for any text on a page, a web font that fails gives way to the next in its list. @param {Lettering[]} letterings */
export const loadFonts = (letterings) => Promise.allSettled(letterings.map(({ text, font }) => document.fonts.load(font, text)));

/** Milliseconds for which a text waits for its font, before it burns in another. */
const fontWait = 100;

/**
 * Keeps unseen copies of an element's texts. The browser fetches their fonts, however late the page declares them, and
 * a copy changes its size when its font arrives or the element's CSS font changes.
 */
export class FontWatcher {
  samples = Object.assign(document.createElement("div"), { className: "samples", ariaHidden: "true" });
  #resizes;
  #sizes = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#resizes = new ResizeObserver(() => this.#sizes && this.samples.offsetParent && this.#measure() !== this.#sizes && onChange());
  }

  #measure() {
    return [...this.samples.children].map((sample) => `${sample.clientWidth}x${sample.clientHeight}`).join();
  }

  /** Draw the texts as soon as it settles. @param {Lettering[]} letterings */
  async watch(letterings) {
    this.stop();
    if (letterings.length === 0) return;
    for (const { text, font } of [...letterings, { text: letterings[0].text, font: "" }]) {
      const sample = Object.assign(document.createElement("span"), { textContent: text });
      sample.style.font = font;
      this.samples.append(sample);
      this.#resizes.observe(sample);
    }
    await Promise.race([loadFonts(letterings), new Promise((resolve) => setTimeout(resolve, fontWait))]);
    this.#sizes = this.#measure();
  }

  stop() {
    this.#sizes = "";
    this.#resizes.disconnect();
    this.samples.replaceChildren();
  }
}
