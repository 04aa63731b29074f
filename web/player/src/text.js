// Wraps a text so that it fills a box with the largest letters.
import { BrazierError } from "./core.js";

/** @import { Size } from "../package/index.js" */
/** @typedef {OffscreenCanvasRenderingContext2D} Pen */

/** The text is measured once at this size, and then scaled. */
const em = 200;
const lineHeight = 1.2 * em;
/** How many times larger the letters must become to be worth a further line. */
const worthALine = 1.08;

/** @type {Record<string, number>} */
const weights = { thin: 100, light: 300, regular: 400, medium: 500, semibold: 600, bold: 700, heavy: 900, black: 900 };

/**
 * A recipe's font, such as "DejaVu Serif Bold Italic", as CSS. "Sans" stands for the page's own family.
 * @param {string} font
 * @param {string} fontFamily
 */
function cssFont(font, fontFamily) {
  const words = font.trim().split(/\s+/);
  let [slant, weight] = ["normal", 400];
  for (; words.length > 1; words.pop()) {
    const word = words[words.length - 1].toLowerCase().replace("-", "");
    if (word === "italic" || word === "oblique") slant = word;
    else if (Object.hasOwn(weights, word)) weight = weights[word];
    else break;
  }
  const family = words.join(" ");
  const named = /^(serif|monospace)$/i.test(family) ? family : JSON.stringify(family);
  return `${slant} ${weight} ${em}px ${/^sans$/i.test(family) ? "" : `${named}, `}${fontFamily}`;
}

/**
 * Centred lines, placed so that their ink starts at 0, 0.
 * @param {Pen} pen
 * @param {string[]} texts
 */
function arrange(pen, texts) {
  const inks = texts.map((text) => pen.measureText(text));
  const widths = inks.map((ink) => ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight);
  const width = Math.max(...widths);
  const top = inks[0].actualBoundingBoxAscent;
  const inked = top + (texts.length - 1) * lineHeight + inks[inks.length - 1].actualBoundingBoxDescent;
  // A text of only dots or dashes is not blown up to fill the box.
  const height = Math.max(inked, 0.55 * em);
  const lines = texts.map((text, i) => ({
    text,
    x: (width - widths[i]) / 2 + inks[i].actualBoundingBoxLeft,
    y: height - inked + top + i * lineHeight,
  }));
  return { width, height, lines };
}

/**
 * @param {{text: string, width: number}[]} words
 * @param {number} column
 */
function wrap(words, column) {
  const lines = [""];
  let used = 0;
  for (const { text, width } of words) {
    if (used > 0 && used + width > column) {
      lines.push("");
      used = 0;
    }
    lines[lines.length - 1] += text;
    used += width;
  }
  return lines.map((line) => line.trim());
}

/**
 * Sets the pen's font, once the browser has it.
 * @param {Pen} pen
 * @param {string} text
 * @param {{font: string, fontFamily: string, box: Size}} options
 */
export async function layOutText(pen, text, { font, fontFamily, box }) {
  const css = cssFont(font, fontFamily);
  // As for any text on a page, a web font that fails gives way to the next in the list.
  await document.fonts.load(css, text).catch(() => {});
  pen.font = css;
  // Chinese and Japanese may break after any letter.
  const paragraphs = text.trim().split(/\r\n?|\n/).map((paragraph) =>
    paragraph
      .split(/(?<=\s)(?=\S)|(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])(?=\p{L})/u)
      .map((word) => ({ text: word, width: pen.measureText(word).width })),
  );
  const wrapped = (/** @type {number} */ column) => arrange(pen, paragraphs.flatMap((words) => wrap(words, column)));
  const scaleOf = (/** @type {Size} */ size) => Math.min(box.width / size.width, box.height / size.height);

  let best = wrapped(Infinity);
  if (!(best.width > 0)) {
    throw new BrazierError("fuel.text: the text has nothing to see; expected at least one letter", "fuel.text");
  }
  for (let column = best.width; column > em; column *= 0.92) {
    const next = wrapped(column);
    if (box.height / next.height < scaleOf(best)) break;
    if (scaleOf(next) >= scaleOf(best) * (next.lines.length > best.lines.length ? worthALine : 1)) best = next;
  }
  return best;
}
