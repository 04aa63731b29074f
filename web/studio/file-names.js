// How a recipe names its files. One that is not where the recipe says is looked for by its name alone, since files
// lose their folders when they are dropped on a page.

import { statementsOf } from "./toml-reader.js";
/** @import {Doc} from "./types.js" */

/** @param {string} path */
export const baseName = (path) => path.replace(/.*[/\\]/s, "");

/** It is empty, or ends in a slash. @param {string} path */
export const folderOf = (path) => path.slice(0, path.length - baseName(path).length);

/** One spelling for a path, as the service has it: with forward slashes, and no needless dots. @param {string} path */
export function plainPath(path) {
  /** @type {string[]} */
  const parts = [];
  path.split(/[/\\]/).forEach((part, index, all) => {
    if (part === ".." && parts.at(-1) && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && (part || index === 0 || index === all.length - 1)) parts.push(part);
  });
  return parts.join("/");
}

/** How a recipe in a folder names a file. @param {string} folder @param {string} path @returns {string} */
export const pathFrom = (folder, path) =>
  path.startsWith(folder) ? path.slice(folder.length) : `../${pathFrom(folderOf(folder.slice(0, -1)), path)}`;

/**
 * Leaves out what cannot be in a file's name on some system, or would number its frames.
 * @param {string} name
 */
export const plainName = (name) =>
  [...name.replace(/[/\\%:*?"<>|\p{Cc}]+/gu, " ").replace(/^[\s.]+|[\s.]+$/g, "")].slice(0, 48).join("") || "fire";

/** "logo-2.png" for "logo.png". @param {string} name @param {number} number */
const numbered = (name, number) => name.replace(/(-\d+)?(\.[^.]*)?$/, `-${number}$2`);

/** @param {string} name @param {(name: string) => boolean} isTaken */
export function freeName(name, isTaken) {
  let free = name;
  for (let number = 2; isTaken(free); ++number) free = numbered(name, number);
  return free;
}

/**
 * Whether the picture that a recipe names is read from this other file too: a numbered frame, an atlas or its sheet.
 * @param {string} picture
 * @param {string} name
 */
export function goesWith(picture, name) {
  const [, before, after] = /^(.*)%\d*d(.*)$/s.exec(picture) ?? [];
  if (before !== undefined) {
    const number = name.slice(before.length, name.length - after.length);
    return name.startsWith(before) && name.endsWith(after) && /^\d+$/.test(number);
  }
  if (/\.json$/i.test(picture)) return /\.(png|webp|jpe?g)$/i.test(name);
  return /\.sheet\.png$/i.test(picture) && name === `${picture.slice(0, -3)}json`;
}

/**
 * The pictures that files make, each with what fuel.image calls it: an atlas with its sheet, numbered frames, or one.
 * @param {string[]} given
 * @returns {{name: string, parts: string[]}[]}
 */
export function picturesAmong(given) {
  const pictures = [];
  const isAtlas = (/** @type {string} */ path) => /\.json$/i.test(path);
  const inOrder = given.toSorted((a, b) => Number(isAtlas(b)) - Number(isAtlas(a)) || a.length - b.length);
  const used = new Set();
  for (const first of inOrder) {
    if (used.has(first)) continue;
    const pattern = first.replace(/\d+(?=[^\d/]*\.\w+$)/, ({ length }) => (length > 1 ? `%0${length}d` : "%d"));
    const name = isAtlas(first) ? first : pattern;
    const parts = given.filter((path) => path === first || (path.startsWith(folderOf(first)) && goesWith(name, path)));
    for (const part of parts) used.add(part);
    pictures.push({ name: parts.length > 1 ? name : first, parts });
  }
  return pictures;
}

/**
 * The files that are read for a path in a recipe: by the name that the document has for each, where it is looked for.
 * @param {Doc["files"]} files
 * @param {string} path
 */
export function filesBehind(files, path) {
  const [folder, name] = [folderOf(plainPath(path)), baseName(path)];
  const names = Object.keys(files);
  const isHead = (/** @type {string} */ one) => one === name || (name.includes("%") && goesWith(name, one));
  const homes = names.filter((one) => isHead(baseName(one))).map(folderOf);
  const home = homes.includes(folder) ? folder : homes[0];
  const rests = names.flatMap((one) => (home !== undefined && one.startsWith(home) ? one.slice(home.length) : []));
  return new Map(rests.filter((one) => one === name || goesWith(name, one)).map((one) => [home + one, folder + one]));
}

/** Of the file that a recipe's path stands for. @param {Pick<Doc, "files">} doc @param {string} path */
export function idOf({ files }, path) {
  const name = [...filesBehind(files, path).keys()].find((one) => baseName(one) === baseName(path));
  return name === undefined ? "" : files[name];
}

/**
 * Of the files that a document has been given, those that its text names, each by the path that it gives.
 * @param {Pick<Doc, "toml" | "files">} doc
 * @returns {Doc["files"]}
 */
export function filesInUse({ toml, files }) {
  // Under any key, since one with a typo in it still means its file.
  const paths = statementsOf(toml).flatMap(({ value }) => (typeof value === "string" ? value : []));
  return Object.fromEntries(
    paths.flatMap((path) => [...filesBehind(files, path)].map(([name, place]) => [place, files[name]])),
  );
}

/**
 * The paths that a picture could have, in turn. One file takes another name. Several take a folder of their own, since
 * they find each other by their names.
 * @param {string} path
 * @param {boolean} isAlone
 * @returns {Generator<string, never>}
 */
export function* placesFor(path, isAlone) {
  yield path;
  const name = baseName(path).replace(/^\.+|[:*?"<>|\p{Cc}]/gu, "_");
  const stem = plainName(name.replace(/[-_ .]*%\d*d|\..*/g, "") || "frames");
  if (name !== path && isAlone) yield name;
  for (let number = isAlone ? 2 : 1; ; ++number) {
    if (isAlone) yield numbered(name, number);
    else yield `${stem}${number > 1 ? `-${number}` : ""}/${baseName(path)}`;
  }
}

/**
 * The files of the picture at one path, as they are at another.
 * @param {Doc["files"]} files by their paths
 * @param {string} from
 * @param {string} to
 */
export function movedFiles(files, from, to) {
  const placeOf = (/** @type {string} */ path) => (path === from ? to : folderOf(to) + pathFrom(folderOf(from), path));
  return Object.fromEntries(Object.entries(files).map(([path, id]) => [placeOf(path), id]));
}

/** What the service needs to make a document's fire. @param {Pick<Doc, "toml" | "files">} doc */
export const requestFor = (doc) => ({ toml: doc.toml, files: filesInUse(doc) });
