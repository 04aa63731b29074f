// The browser's half of a text: it measures and draws single lines, and the core wraps and fits them.
import { handleOf } from "./api.js";
import { call, doublesAt, host, textAt } from "./core.js";
import { em } from "./fonts.js";

/** @import { Recipe } from "../package/index.js" */

/** The core asks about a font of 64 pixels. A browser rounds a line's ink to whole pixels, so ours is larger. */
const shrink = 64 / em;

/**
 * @param {OffscreenCanvasRenderingContext2D} pen with its font set, at the size `em`
 * @param {Recipe} recipe
 * @param {string} layer
 */
export function drawText(pen, recipe, layer) {
  pen.direction = "ltr";
  host.measureLine = (line, address) => {
    const metrics = pen.measureText(textAt(line));
    const room = [metrics.width, metrics.fontBoundingBoxAscent, metrics.fontBoundingBoxDescent];
    const ink = [-metrics.actualBoundingBoxLeft, -metrics.actualBoundingBoxAscent, metrics.actualBoundingBoxRight, metrics.actualBoundingBoxDescent];
    doublesAt(address, room.length + ink.length).set([...room, ...ink].map((length) => length * shrink));
  };
  host.drawLine = (line, x, y, scale) => {
    pen.setTransform(scale * shrink, 0, 0, scale * shrink, x, y);
    pen.fillText(textAt(line), 0, 0);
  };
  try {
    call("draw_host_text", handleOf(recipe).address, layer);
  } finally {
    // They hold on to the canvas.
    host.measureLine = host.drawLine = () => {};
  }
}
