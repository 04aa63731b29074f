// Finds fonts, and measures and draws a line of text. Wrapping and fitting are the core's.

import { pictureOf } from "./canvas.js";

/** Browsers round a line's ink to whole pixels, so it is measured large. */
const em = 256;

/** @type {Record<string, string>} */
const generic = {
  sans: "sans-serif",
  "sans-serif": "sans-serif",
  serif: "serif",
  mono: "monospace",
  monospace: "monospace",
  "system-ui": "system-ui",
};

/** The words that may follow a family's name, without their hyphens, in CSS. @type {[RegExp, string, string][]} */
const styleWords = [
  [/^(italic|oblique)$/, "slant", "italic"],
  [/^(semi|extra|ultra)?condensed$/, "width", "condensed"],
  [/^(semi|extra|ultra)?expanded$/, "width", "expanded"],
  [/^thin$/, "weight", "100"],
  [/^(extra|ultra)light$/, "weight", "200"],
  [/^(semi|demi)?light$/, "weight", "300"],
  [/^(regular|normal|book|roman)$/, "weight", "400"],
  [/^medium$/, "weight", "500"],
  [/^(semi|demi)bold$/, "weight", "600"],
  [/^bold$/, "weight", "700"],
  [/^(extra|ultra)bold$/, "weight", "800"],
  [/^(extra|ultra)?(heavy|black)$/, "weight", "900"],
];

/** @param {OffscreenCanvasRenderingContext2D} pen @param {string} font */
const withFont = (pen, font) => Object.assign(pen, { font, direction: "ltr", textRendering: "geometricPrecision" });

/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let ruler;

/** @param {string} font @param {string} line */
function metricsOf(font, line) {
  ruler ??= /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  return withFont(ruler, font).measureText(line);
}

/** @param {string} family */
const isGeneric = (family) => Object.hasOwn(generic, family.toLowerCase());
/** @param {string} family */
const inCss = (family) => (isGeneric(family) ? generic[family.toLowerCase()] : JSON.stringify(family));

/** No browser says which fonts it has. A missing one is as wide as whichever comes after it. @param {string} family */
function isInstalled(family) {
  if (isGeneric(family)) return true;
  const widthIn = (/** @type {string} */ families) => metricsOf(`${em}px ${families}`, "Wim 1字ع").width;
  return ["serif", "monospace"].some((other) => widthIn(`${inCss(family)}, ${other}`) !== widthIn(other));
}

/** @param {{name: string}} question such as "DejaVu Serif Bold Italic" */
export function installedFont({ name }) {
  const words = name.split(/[\s,]+/).filter(Boolean);
  /** @type {Record<string, string>} */
  const style = {};
  // "Archivo Black" may be a family, or a weight of one.
  while (words.length > 0 && !isInstalled(words.join(" "))) {
    const last = words[words.length - 1].toLowerCase().replace("-", "");
    const [, trait, value] = styleWords.find(([pattern]) => pattern.test(last)) ?? [];
    if (!trait || !value) break;
    style[trait] = value;
    words.pop();
  }
  const family = words.join(" ") || "sans";
  return {
    font: `${Object.values(style).join(" ")} ${em}px ${inCss(family)}, sans-serif`,
    warnings: isInstalled(family)
      ? []
      : [`this browser has no font "${name}", so its own is used; drop the font's file on the page`],
  };
}

/** @param {{name: string, file: string}} question @param {Blob} bytes */
export async function fontFile({ name, file }, bytes) {
  const face = await new FontFace(`file-${file}`, await bytes.arrayBuffer()).load().catch(() => {
    throw new Error(`${name} is not a whole TrueType, OpenType or WOFF font`);
  });
  /** @type {{fonts: Set<FontFace>}} */ (/** @type {unknown} */ (self)).fonts.add(face);
  return { font: `${em}px file-${file}, sans-serif`, warnings: [] };
}

/** In ems, from the left end of the baseline. @param {{font: string, line: string}} question */
export function measure({ font, line }) {
  const metrics = metricsOf(font, line);
  return {
    advance: metrics.width / em,
    ascent: metrics.fontBoundingBoxAscent / em,
    descent: metrics.fontBoundingBoxDescent / em,
    left: -metrics.actualBoundingBoxLeft / em,
    top: -metrics.actualBoundingBoxAscent / em,
    right: metrics.actualBoundingBoxRight / em,
    bottom: metrics.actualBoundingBoxDescent / em,
  };
}

/** @param {{font: string, lines: {line: string, origin: number[]}[], em: number, canvas: number[], color: string}} text */
export const lettering = (text) =>
  pictureOf(text.canvas, (pen) => {
    withFont(pen, text.font).fillStyle = text.color;
    for (const { line, origin } of text.lines) {
      pen.setTransform(text.em / em, 0, 0, text.em / em, origin[0], origin[1]);
      pen.fillText(line, 0, 0);
    }
  });
