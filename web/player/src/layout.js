// The element's size on the page, and its canvas's in pixels.
import { hasBlocks } from "./detail.js";

/** @import { Recipe, Size } from "../package/index.js" */

/** Flames are soft, so beyond this the browser may as well enlarge them. */
const mostPixels = 1920 * 1080;
const longestSide = 4096;

/** What all elements have. A style sheet that is built by a script needs no leave from a security policy. */
export const sharedStyle = `
  :host { display: inline-block; position: relative; contain: layout; min-width: 0; min-height: 0; font-weight: bold }
  :host([hidden]) { display: none }
  :host::before { content: ""; display: grid }
  .screen, canvas, .placeholder { position: absolute; inset: 0; width: 100%; height: 100%; border-radius: inherit }
  .screen { isolation: isolate }

  .samples { position: absolute; contain: strict; visibility: hidden }
  .samples span { position: absolute; white-space: pre; font-size: 200px; line-height: normal; letter-spacing: 0 }

  .placeholder { container-type: size; display: grid; place-items: center; text-align: center; pointer-events: none }
  .placeholder span { font-size: min(40cqh, max(130cqw / var(--letters), 1rem)); line-height: 1.1; overflow-wrap: anywhere }
  .placeholder.lit { opacity: 0; overflow: hidden; user-select: none; -webkit-user-select: none }
  .placeholder.lighting { background: radial-gradient(30% 14% at 50% 84%, #ff7a1a66, #e8300c22 55%, transparent) }
  @media (prefers-reduced-motion: no-preference) {
    .placeholder.lighting { animation: kindle 0.7s ease-in-out infinite alternate }
  }
  @keyframes kindle { to { opacity: 0.55 } }`;

/**
 * Unless CSS says otherwise, the element is as wide as its recipe or as there is room for, which is what a grid's column
 * asks for. It keeps its proportions as a picture does.
 * @param {Size} size
 * @param {{isBlocky?: boolean, isConfined?: boolean}} options
 */
export const styleFor = ({ width, height }, { isBlocky, isConfined }) => `
  :host { aspect-ratio: ${width} / ${height}; max-width: ${isConfined ? "100%" : "none"} }
  :host::before { grid-template-columns: minmax(0, ${width}px) }
  canvas { image-rendering: ${isBlocky ? "pixelated" : "auto"} }`;

/**
 * Whether it must be kept within its container: a width that only follows from its height was not asked for. Where the
 * browser does not say whether CSS gave a width, an overflow is the worse mistake.
 * @param {Element} element
 */
export function isConfined(element) {
  const hasWidth = String(element.computedStyleMap?.().get("width") ?? "auto") !== "auto";
  return !hasWidth && !["absolute", "fixed"].includes(getComputedStyle(element).position);
}

/**
 * Pixel art keeps its rows, and so its blocks. Other fire takes the display's own pixels.
 * @param {Recipe} recipe
 * @param {Size} box in CSS pixels
 */
export function canvasFor(recipe, { width, height }) {
  if (width === 0 || height === 0) return Object.values(recipe.size);
  const wanted = hasBlocks(recipe) ? recipe.size.height / height : devicePixelRatio;
  const scale = Math.min(wanted, Math.sqrt(mostPixels / (width * height)), longestSide / Math.max(width, height));
  return [width, height].map((side) => Math.max(1, Math.round(side * scale)));
}
