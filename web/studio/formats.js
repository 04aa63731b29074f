// How the program's formats are offered.

/** @import {Format} from "./types.js" */

/** @typedef {Omit<Format, "tables"> & {id: string, tables: string[], sequence: boolean}} Offer */

/**
 * In the program's order, with what fits no group last. A PNG is offered twice: as a still, and as a sequence. An
 * EXR is always a sequence.
 * @param {Format[]} formats
 * @returns {Offer[]}
 */
export function offersOf(formats) {
  const offers = formats.map((format) => {
    return { ...format, id: format.name, tables: format.tables.split(" ").filter(Boolean), sequence: false };
  });
  const png = offers.find((offer) => offer.name === "png");
  if (png) {
    const frames = { title: "PNG frames", description: "A numbered PNG for each frame, in one zip" };
    offers.push({ ...png, ...frames, id: "sequence", group: "Games", ending: "_%04d.png", sequence: true });
    png.description = "The first frame, as one still";
  }
  const exr = offers.find((offer) => offer.name === "exr");
  const description = "Linear half floats with each pass as a layer: a file for each frame, in one zip";
  if (exr) Object.assign(exr, { description, ending: "_%04d.exr", sequence: true });
  return offers.sort((a, b) => Number(a.group === "Other") - Number(b.group === "Other"));
}
