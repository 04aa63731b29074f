/** @import {Outlines, Pair} from "./types.js" */

const floatsInSegment = 6;

/** @param {Outlines} outlines */
export const vertexCount = (outlines) => outlines.segments.length / floatsInSegment;

/** @param {Outlines} outlines */
export const ringCount = (outlines) => outlines.bands.reduce((sum, band) => sum + band.ringEnds.length, 0);

/**
 * @param {string} look
 * @param {string} data
 * @param {string} color
 */
function path(look, data, color) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "path");
  element.setAttribute("class", look);
  element.setAttribute("d", data);
  element.style.color = color;
  return element;
}

/**
 * Shows the curves as a drawing program would, with a dot on each vertex.
 * @param {SVGSVGElement} svg
 * @param {Outlines} outlines
 * @param {Pair} size of the canvas
 */
export function drawOutlines(svg, { bands, segments }, size) {
  const point = (/** @type {number} */ segment, /** @type {number} */ which) => {
    const at = floatsInSegment * segment + 2 * which;
    return `${segments[at].toFixed(2)} ${segments[at + 1].toFixed(2)}`;
  };
  let segment = 0;
  let dots = "";
  const paths = bands.map(({ color, ringEnds }) => {
    const first = segment;
    let curves = "";
    for (const end of ringEnds) {
      curves += `M${point(first + end - 1, 2)}`;
      for (; segment < first + end; ++segment) {
        curves += `C${point(segment, 0)} ${point(segment, 1)} ${point(segment, 2)}`;
        dots += `M${point(segment, 2)}h0`;
      }
    }
    return path("curves", curves, color);
  });
  svg.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  svg.replaceChildren(...paths, path("dots", dots, ""));
}
