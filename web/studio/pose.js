// How the fuel is turned and scaled at one moment. Points are in canvas heights from the top left corner.

import { valueAt } from "./keyframes.js";
/** @import {Clock, Pair, Values} from "./types.js" */

export class Pose {
  /**
   * @param {Pair} centre of the fuel, before it is turned
   * @param {Values} values of its layer
   * @param {(name: string) => number} valueOf at the moment
   */
  constructor(centre, values, valueOf) {
    const [x, y] = values["fuel.pivot"];
    /** @type {Pair} */
    this.pivot = [centre[0] + x, centre[1] + y];
    /** In radians, clockwise. */
    this.angle = (valueOf("fuel.angle") * Math.PI) / 180;
    this.scale = valueOf("fuel.scale");
  }

  /** @param {Pair} point of the fuel at rest */
  toCanvas(point) {
    return this.#turned(point, this.angle, this.scale);
  }

  /** @param {Pair} point on the canvas */
  toRest(point) {
    return this.#turned(point, -this.angle, 1 / this.scale);
  }

  /** @param {Pair} point @param {number} angle @param {number} scale @returns {Pair} */
  #turned(point, angle, scale) {
    const [x, y] = [point[0] - this.pivot[0], point[1] - this.pivot[1]];
    const [cosine, sine] = [scale * Math.cos(angle), scale * Math.sin(angle)];
    return [this.pivot[0] + x * cosine - y * sine, this.pivot[1] + x * sine + y * cosine];
  }
}

/** Any key's value at one time. @param {Values} values @param {number} time @param {Clock} clock */
export const momentOf = (values, time, clock) => (/** @type {string} */ name) =>
  values[`animate.${name}`] ? valueAt(values[`animate.${name}`], time, clock) : values[name];
