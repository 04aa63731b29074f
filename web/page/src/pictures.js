// SVG, and the stills that the readers have no library for. No worker can draw an SVG, so this runs in the page.
// An SVG is never put in the document. It is drawn as an <img>, where browsers run no script and fetch nothing.

import { pictureOf } from "./canvas.js";
import { Memo } from "./memo.js";

/** @typedef {{name: string, file: string}} About */

const mostPixels = 100e6;
/** The side of the page of an SVG that states no size. */
const unstated = 1024;

/** @param {Blob} bytes @returns {Promise<Document | null>} */
function parse(bytes) {
  // Unlike DOMParser, it heeds the encoding that the file declares.
  const request = new XMLHttpRequest();
  const address = URL.createObjectURL(bytes);
  request.open("GET", address);
  request.overrideMimeType("image/svg+xml");
  request.send();
  return new Promise((resolve) => {
    request.onloadend = () => {
      URL.revokeObjectURL(address);
      resolve(request.responseXML);
    };
  });
}

/** In pixels, or 0 where it depends on what is around it. @param {SVGAnimatedLength} side */
function lengthOf({ baseVal: length }) {
  if (length.unitType === SVGLength.SVG_LENGTHTYPE_PERCENTAGE) return 0;
  if (length.unitType === SVGLength.SVG_LENGTHTYPE_EMS) return 16 * length.valueInSpecifiedUnits;
  if (length.unitType === SVGLength.SVG_LENGTHTYPE_EXS) return 8 * length.valueInSpecifiedUnits;
  return length.value;
}

/** @param {SVGSVGElement} root */
function pageOf(root) {
  const stated = [root.width, root.height].map(lengthOf);
  if (stated.every((side) => side > 0)) return stated;
  const box = root.viewBox.baseVal;
  return box?.width > 0 && box.height > 0 ? [box.width, box.height] : stated.map((side) => side || unstated);
}

/** @param {SVGSVGElement} root @param {string} name */
function omissionsIn(root, name) {
  const styles = [...root.querySelectorAll("style")].map((style) => style.textContent).join();
  const isLinked = (/** @type {SVGImageElement} */ picture) => !picture.href.baseVal.trim().startsWith("data:");
  const found = [];
  if (root.querySelector("animate, animateTransform, animateMotion, set") || styles.includes("@keyframes"))
    found.push(`${name} moves, and only its start is drawn; export the animation as APNG or WebP`);
  if (styles.includes("@import")) found.push(`${name} imports a style sheet (@import), which is never loaded`);
  if ([...root.querySelectorAll("image")].some(isLinked))
    found.push(`${name} links to a picture, which is never loaded; embed it`);
  return found;
}

/** @param {string} name @param {Blob} bytes */
async function open(name, bytes) {
  const root = (await parse(bytes))?.documentElement;
  if (!root) throw new Error(`${name} is not a usable SVG: it is not well-formed XML`);
  if (root.localName === "svg" && !root.namespaceURI) {
    const text = new XMLSerializer().serializeToString(root);
    return open(name, new Blob([text.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')]));
  }
  if (!(root instanceof SVGSVGElement)) throw new Error(`${name} is not a usable SVG: it holds <${root.localName}>`);

  // An <img> has a size of whole pixels, so the page is made large. And its contents must stretch with it.
  const page = pageOf(root);
  if (!(root.viewBox.baseVal?.width > 0)) root.setAttribute("viewBox", `0 0 ${page.join(" ")}`);
  const [width, height] = page.map((side) => Math.ceil((2048 * side) / Math.max(...page)));
  root.setAttribute("width", String(width));
  root.setAttribute("height", String(height));
  for (const side of ["width", "height"]) root.style.removeProperty(side);
  const text = new XMLSerializer().serializeToString(root);
  // An address of the blob: kind would have this page's origin, and some browsers would not let its pixels be read.
  const image = Object.assign(new Image(), { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}` });
  await image.decode().catch(() => {
    throw new Error(`${name} is an SVG that this browser cannot draw`);
  });
  return { image, page, omissions: omissionsIn(root, name) };
}

/** @type {Memo<Awaited<ReturnType<typeof open>>>} */
const opened = new Memo(8);
/** @param {About} about @param {Blob} bytes */
const svgOf = ({ name, file }, bytes) => opened.get(file + name, () => open(name, bytes));

/** @param {About} question @param {Blob} bytes */
export async function svg(question, bytes) {
  const { page, omissions } = await svgOf(question, bytes);
  return { page, omissions };
}

/** @param {About & {canvas: number[], corner: number[], extent: number[]}} question @param {Blob} bytes */
export async function drawnSvg(question, bytes) {
  const { canvas, corner, extent } = question;
  const { image } = await svgOf(question, bytes);
  return pictureOf(canvas, (pen) => pen.drawImage(image, corner[0], corner[1], extent[0], extent[1]));
}

/** @param {About} question @param {Blob} bytes */
export async function still({ name }, bytes) {
  const image = await createImageBitmap(bytes).catch(() => {
    throw new Error(`${name} is damaged, or of a kind that this browser cannot read; convert it to PNG`);
  });
  const { width, height } = image;
  if (width * height > mostPixels) throw new Error(`${name} is ${width}x${height}, past the limit of 100 megapixels`);
  return pictureOf([width, height], (pen) => pen.drawImage(image, 0, 0));
}
