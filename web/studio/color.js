import { el } from "./dom.js";
/** @import {Stop} from "./types.js" */

/** A canvas reads any colour, and writes it back in one of two forms. */
const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

/** @param {string} hex "#rrggbbaa" */
const channelsOf = (hex) => [1, 3, 5, 7].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** @param {number[]} channels */
const hexOf = (channels) => `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;

/** @param {string} hex "#rrggbbaa" */
export const shortened = (hex) => (hex.endsWith("ff") ? hex.slice(0, 7) : hex);

/** @param {string} hex "#rrggbbaa" @param {number} opacity from 0 to 1 */
export const withOpacity = (hex, opacity) => hexOf(channelsOf(hex).with(3, 255 * opacity));

/**
 * Any colour of a recipe as "#rrggbbaa"; what is none comes out clear.
 * @param {string} color
 */
export function toHex(color) {
  const style = new Option().style;
  style.color = /^[0-9a-f]+$/i.test(color.trim()) ? `#${color.trim()}` : color;
  context.fillStyle = style.color || "transparent";
  if (context.fillStyle.startsWith("#")) return `${context.fillStyle}ff`;
  const [red, green, blue, alpha] = (context.fillStyle.match(/[\d.]+/g) ?? []).map(Number);
  return hexOf([red, green, blue, 255 * alpha]);
}

/**
 * Blends as the painter does, with premultiplied alpha.
 * @param {Stop[]} stops
 * @param {number} position
 */
export function colorAt(stops, position) {
  const after = stops.findIndex((stop) => stop[0] > position);
  if (after <= 0) return stops.at(after)?.[1] ?? "#00000000";
  const [[from, fromColor], [to, toColor]] = [stops[after - 1], stops[after]];
  const [a, b] = [channelsOf(fromColor), channelsOf(toColor)];
  const share = (position - from) / (to - from);
  const alpha = a[3] + (b[3] - a[3]) * share;
  const weight = alpha > 0 ? (b[3] * share) / alpha : share;
  return hexOf([...[0, 1, 2].map((i) => a[i] + (b[i] - a[i]) * weight), alpha]);
}

/**
 * At most `most` of the stops: each time, the one that is most missed is added.
 * @param {Stop[]} stops
 * @param {number} most
 */
export function simplified(stops, most) {
  if (stops.length <= most) return stops;
  let kept = [stops[0], stops[stops.length - 1]];
  const error = (/** @type {Stop} */ [position, color]) => {
    const [wanted, got] = [channelsOf(color), channelsOf(colorAt(kept, position))];
    return Math.hypot(...wanted.map((channel, i) => channel - got[i]));
  };
  while (kept.length < most) {
    const errors = stops.map((stop) => (kept.includes(stop) ? 0 : error(stop)));
    const worst = errors.indexOf(Math.max(...errors));
    if (errors[worst] < 4) break;
    kept = stops.filter((stop, index) => index === worst || kept.includes(stop));
  }
  return kept;
}

/** @param {Stop[]} stops */
export function cssGradient(stops) {
  const parts = stops.map(([position, color]) => `${color} ${100 * position}%`);
  return stops.length === 0 ? "none" : `linear-gradient(to right, ${parts[0]}, ${parts.join(", ")})`;
}

/**
 * The system's colour picker, on a swatch that shows alpha too.
 * @param {string} label
 * @param {(hex: string) => void} onPick is given "#rrggbbaa", with the alpha that it had unless that was 0
 * @param {() => void} onEnd
 */
export function colorWell(label, onPick, onEnd) {
  const input = el("input", { type: "color", "aria-label": label });
  const element = el("span", { class: "well" }, input);
  let alpha = "ff";
  const show = (/** @type {string} */ hex) => {
    input.value = hex.slice(0, 7);
    alpha = hex.slice(7);
    element.style.setProperty("--color", hex);
  };
  input.oninput = () => {
    const hex = input.value + (alpha === "00" ? "ff" : alpha);
    show(hex);
    onPick(hex);
  };
  input.onchange = onEnd;
  return { element, show };
}
