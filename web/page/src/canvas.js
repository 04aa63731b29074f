/** @import {Answer} from "./types.js" */

/**
 * What is drawn on a clear canvas, as an answer.
 * @param {number[]} size
 * @param {(pen: OffscreenCanvasRenderingContext2D) => void} draw
 * @returns {Answer}
 */
export function pictureOf([width, height], draw) {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error(`this browser has no memory for a picture of ${width}x${height}`);
  draw(pen);
  return { width, height, pixels: new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer) };
}
