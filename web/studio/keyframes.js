// A key's keyframes: where they have got to, and changing them.

import { clamp, rounded } from "./numbers.js";
/** @import {Clock, Keyframe, Values} from "./types.js" */

export const eases = { smooth: "Smooth", linear: "Linear", hold: "Hold" };

/** @param {Keyframe} keyframe */
export const easeOf = ([, , ease = "smooth"]) => String(ease).trim().toLowerCase();

/** A layer with an end is a one-shot, though the clip loops. @param {Values} values @returns {Clock} */
export function clockOf(values) {
  const [frames, seconds = 1] = String(values.fps).split("/").map(Number);
  const fps = frames / seconds > 0 ? frames / seconds : 30;
  return { fps, length: Math.max(1, Math.round(values.duration * fps)) / fps, loops: values.loop && !(values.end > 0) };
}

/**
 * Never later than the frame, which would then miss a hold that ends on it.
 * @param {number} frame
 * @param {Clock} clock
 */
export const timeOf = (frame, { fps }) => Math.floor((frame / fps) * 1000 + 1e-6) / 1000;

/** @param {Clock} clock */
export const lastFrameOf = ({ fps, length }) => Math.round(length * fps) - 1;

/** The nearest frame. The clip's end, and all after it, is shown by the last. @param {number} time @param {Clock} clock */
export const frameOf = (time, clock) => Math.min(Math.round(time * clock.fps), lastFrameOf(clock));

/** @param {number} time @param {Clock} clock */
export const isPastEnd = (time, { fps, length }) => time > length + 0.5 / fps;

/**
 * Of the keyframe at this time, or else of one on the same frame, or -1.
 * @param {Keyframe[]} keyframes
 * @param {number} time
 * @param {Clock} clock
 */
export function indexAt(keyframes, time, clock) {
  const exact = keyframes.findIndex(([own]) => own === time);
  if (exact >= 0) return exact;
  return keyframes.findIndex(([own]) => !isPastEnd(own, clock) && frameOf(own, clock) === frameOf(time, clock));
}

/** @param {Keyframe} keyframe @param {number} time */
export const movedTo = (keyframe, time) => /** @type {Keyframe} */ (keyframe.with(0, time));

/**
 * @param {Keyframe[]} keyframes
 * @param {number} time
 * @param {any} value
 * @param {Clock} clock
 * @returns {Keyframe[]}
 */
export function withKeyframe(keyframes, time, value, clock) {
  const index = indexAt(keyframes, time, clock);
  if (index >= 0) return keyframes.with(index, /** @type {Keyframe} */ (keyframes[index].with(1, value)));
  return [...keyframes, /** @type {Keyframe} */ ([time, value])].sort((a, b) => a[0] - b[0]);
}

/**
 * For showing in a control. It follows src/core/keys/track.cpp, whose curve is the one that burns.
 * @param {Keyframe[]} keyframes
 * @param {number} time
 * @param {Clock} clock
 * @returns {any} a number or a pair
 */
export function valueAt(keyframes, time, clock) {
  const exact = keyframes[indexAt(keyframes, time, clock)];
  if (exact) return exact[1];
  const { length, loops } = clock;
  const laps = [-length, 0, length].flatMap((shift) => keyframes.map((one) => movedTo(one, one[0] + shift)));
  const shown = loops && !isPastEnd(keyframes[keyframes.length - 1][0], clock) ? laps : keyframes;
  const index = shown.findLastIndex(([own]) => own <= time);
  const [from, to] = [shown[index], shown[index + 1]];
  if (!from || !to || easeOf(from) === "hold") return (from ?? to)[1];

  const t = (time - from[0]) / (to[0] - from[0]);
  const part = (/** @type {(keyframe: Keyframe) => number} */ of) => {
    // A keyframe at a loop's very end stands at the same moment as the first, and that span is passed over.
    const slopeOfSpan = (/** @type {number} */ span, /** @type {number} */ way) => {
      if (shown[span + 1] && shown[span + 1][0] === shown[span]?.[0]) span += way;
      const [a, b] = [shown[span], shown[span + 1]];
      return a && b && easeOf(a) !== "hold" ? (of(b) - of(a)) / (b[0] - a[0]) : 0;
    };
    const slopeAt = (/** @type {number} */ at) => {
      const [before, after] = [slopeOfSpan(at - 1, -1), slopeOfSpan(at, 1)];
      return before * after > 0 ? (2 * before * after) / (before + after) : 0;
    };
    const [a, b] = [of(from), of(to)];
    const bend = (to[0] - from[0]) * t * (1 - t) * (slopeAt(index) * (1 - t) - slopeAt(index + 1) * t);
    const value = easeOf(from) === "linear" ? a + (b - a) * t : a + (b - a) * t * t * (3 - 2 * t) + bend;
    return rounded(clamp(value, Math.min(a, b), Math.max(a, b)));
  };
  return Array.isArray(from[1]) ? [part((one) => one[1][0]), part((one) => one[1][1])] : part((one) => one[1]);
}
