// How the program's formats are offered. One that is not named here is offered all the same, under its own name.

/** @import {Format} from "./types.js" */

/**
 * @typedef {Format & {id: string, title: string, group: string, tables: string[], shrinks: boolean, sequence: boolean}}
 *   Offer
 */

/**
 * By group, each format's title and the tables of keys that it reads.
 * @type {Record<string, Record<string, string[]>>}
 */
const groups = {
  Animation: { gif: ["GIF"], apng: ["APNG"], webp: ["WebP", "video"] },
  Games: { sheet: ["Sprite sheet", "sheet"], tres: ["Godot", "sheet"], sequence: ["PNG frames"] },
  Video: { webm: ["WebM", "video"], mov: ["ProRes", "video"], mp4: ["MP4", "video"] },
  Vector: {
    svg: ["SVG", "vector"],
    lottie: ["Lottie", "vector"],
    tgs: ["Telegram", "vector"],
    ass: ["Subtitles", "vector", "ass"],
  },
  Other: { png: ["PNG still"], npy: ["NumPy"], rgba: ["Raw RGBA"] },
};

/** The formats that can give up detail to fit a size. */
const shrinking = ["gif", "apng", "webp", "svg", "lottie", "tgs", "ass"];

export const groupNames = Object.keys(groups);

/** The tables whose keys belong with an export, not with the fire. */
export const outputTables = new Set(
  Object.values(groups).flatMap((group) => Object.values(group).flatMap((entry) => entry.slice(1))),
);

/**
 * A PNG is offered twice: as a still, and as a sequence.
 * @param {Format[]} formats
 * @returns {Offer[]}
 */
export function offersOf(formats) {
  const offers = formats.flatMap((format) => {
    if (format.name !== "png") return { ...format, id: format.name };
    return [
      { ...format, id: "png", description: "The first frame, as one still" },
      { ...format, id: "sequence", ending: "_%04d.png", description: "A numbered PNG for each frame, in one zip" },
    ];
  });
  const order = Object.values(groups).flatMap(Object.keys).reverse();
  return offers
    .map((offer) => {
      const group = groupNames.find((name) => offer.id in groups[name]) ?? "Other";
      const [title, ...tables] = groups[group][offer.id] ?? [offer.name.toUpperCase(), ...outputTables];
      return {
        ...offer,
        title,
        group,
        tables,
        shrinks: shrinking.includes(offer.id) || !(offer.id in groups[group]),
        sequence: offer.id === "sequence",
      };
    })
    .sort((a, b) => order.indexOf(b.id) - order.indexOf(a.id));
}
