/** @import {Key} from "./types.js" */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number} value @param {number} places */
export const rounded = (value, places = 3) => Number(value.toFixed(places));

/** @param {number} bytes */
export function readableSize(bytes) {
  if (bytes < 1e3) return `${bytes} bytes`;
  if (bytes < 1e6) return `${(bytes / 1e3).toFixed(1)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/**
 * How a slider's travel, from 0 to 1, maps to a key's values. A key's range says what is legal, which is often far more
 * than is useful: the slider covers the useful part, with the default near its middle, and its field takes the rest.
 */
export class Scale {
  #key;

  /** @param {Key} key */
  constructor(key) {
    this.#key = key;
    this.whole = key.type.startsWith("integer");
    const [low, high] = usefulRange(key);
    this.low = low;
    this.high = high;
    const share = (key.defaultValue - this.low) / (this.high - this.low);
    if (
      this.low < 0 ||
      (this.low === 0 && this.high <= 1 && !key.unit.startsWith("canvas")) ||
      (this.whole && this.high <= 16)
    )
      this.power = 1;
    else this.power = share > 0 ? clamp(Math.log(share) / Math.log(0.45), 1, 3) : 2;
  }

  /** @param {number} travel */
  valueAt(travel) {
    const value = this.low + (this.high - this.low) * clamp(travel, 0, 1) ** this.power;
    const places = this.whole
      ? 0
      : clamp(2 - Math.floor(Math.log10(Math.max(Math.abs(value), this.high / 30) * 5)), 0, 4);
    return clamp(rounded(value, places), this.low, this.high);
  }

  /** @param {number} value */
  travelOf(value) {
    return clamp((value - this.low) / (this.high - this.low), 0, 1) ** (1 / this.power);
  }

  /**
   * The next value that differs.
   * @param {number} value
   * @param {number} direction 1 or -1
   */
  nudged(value, direction) {
    // A value that was typed beyond the slider's end moves from where it is.
    if (value < this.low || value > this.high) {
      const step = Math.max(this.whole ? 1 : 0.01, 10 ** Math.floor(Math.log10(Math.abs(value) / 10)));
      return clamp(rounded(value + direction * step), this.#key.min, this.#key.max);
    }
    for (let steps = 1; steps <= 100; ++steps) {
      const next = this.valueAt(this.travelOf(value) + (direction * steps) / 100);
      if ((next - value) * direction > 0) return next;
    }
    return value;
  }
}

/** @param {Key} key @returns {[number, number]} */
function usefulRange({ name, min, max, unit, defaultValue }) {
  if (unit.startsWith("fractions")) return [Math.max(min, 0), Math.min(max, 1)];
  if (unit === "degrees clockwise") return [-360, 360];
  if (unit === "seconds") return [min > 0 ? Math.max(min, 0.1) : 0, Math.min(max, 10)];
  if (unit === "canvas heights") return [min, Math.min(max, 3)];
  if (name === "fuel.scale") return [min, 4];
  return [min, defaultValue > 1 ? Math.min(max, 10 * defaultValue) : max];
}
