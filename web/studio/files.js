// Giving a key a file: a picture, a font, a palette, a backdrop or a sound. A file is tried by itself first, so one
// that is refused changes nothing.

import {
  baseName,
  filesBehind,
  folderOf,
  goesWith,
  movedFiles,
  picturesAmong,
  placesFor,
  requestFor,
} from "./file-names.js";
import { burning, fuelOwner, kindOf } from "./fuel-kinds.js";
import { announce, asTask } from "./notices.js";
import { scopeOf, tomlOf, withChanges } from "./recipe.js";
import { asProblem, Problem, reply } from "./server.js";
import { putOnShelf } from "./shelf.js";
import { Signal } from "./signal.js";
import { same } from "./store.js";
/** @import {Store} from "./store.js" */
/** @import {Change, Doc, Values} from "./types.js" */

const mostBytes = 64 * 2 ** 20;

export const fontEndings = ".ttf,.otf,.ttc,.otc,.woff,.woff2";
/** Those that are not read are here too, so that the program can say what to convert them to. */
export const pictureEndings =
  ".png,.apng,.jpg,.jpeg,.jfif,.svg,.svgz,.gif,.webp,.bmp,.tif,.tiff,.tga,.json," +
  ".webm,.mov,.mp4,.m4v,.mkv,.avi,.ogv,.mpg,.wmv,.flv,.mxf,.y4m,.psd,.pdf,.ai,.eps,.exr,.avif,.heic,.jxl,.xcf,.ico";

export const soundEndings = ".mp3,.wav,.ogg,.oga,.opus,.flac,.m4a,.aac,.aif,.aiff,.weba,.wma";

/** A picture or a font has been taken. */
export const fuelGiven = new Signal();

/** @param {File} file @param {string} endings */
export const endsAs = (file, endings) =>
  endings.split(",").some((ending) => file.name.toLowerCase().endsWith(ending));

/** @param {File} file */
export function checkSize(file) {
  if (file.size > mostBytes) throw new Problem({ message: `${file.name} is larger than the limit of 64 MiB.` });
  return file;
}

/** @param {File[]} files @returns {Promise<Doc["files"]>} */
export async function shelved(files) {
  return Object.fromEntries(
    await Promise.all(files.map(async (file) => [file.name, await putOnShelf(checkSize(file))])),
  );
}

/**
 * Gives a key's new files a place among the document's. They replace those that nothing else uses, and no others. The
 * result holds only until the next edit.
 * @param {Store} store
 * @param {string} key
 * @param {{name: string, files: Doc["files"]}} given with the path for the key to name
 */
function placed({ doc, recipe }, key, { name: wanted, files: given }) {
  const elsewhere = [
    ...recipe.fileEntries.flatMap(([other, path]) => (other === key ? [] : path)),
    ...Object.values(doc.aside).flatMap((values) => Object.values(values).filter((one) => typeof one === "string")),
  ];
  const spokenFor = new Set(elsewhere.flatMap((path) => [...filesBehind(doc.files, path).keys()]));
  for (const places = placesFor(wanted, (wanted in given) && Object.keys(given).length === 1); ;) {
    const name = places.next().value;
    const added = movedFiles(given, wanted, name);
    const isInTheWay = (/** @type {string} */ path) =>
      path in added ? added[path] !== doc.files[path] : path.startsWith(folderOf(name)) && goesWith(name, path);
    const [inTheWay, staying] = [true, false].map((is) =>
      Object.entries(doc.files).filter(([path]) => isInTheWay(path) === is),
    );
    if (inTheWay.some(([path]) => spokenFor.has(path))) continue;
    return { name, files: { ...Object.fromEntries(staying), ...added } };
  }
}

/** @param {File} file */
const refusing = (file) => (/** @type {unknown} */ thrown) => {
  throw new Problem({ message: `${file.name} was not used: ${asProblem(thrown).cause}` });
};

/**
 * Has the service read the files that a key is about to name.
 * @param {{name: string, parts: File[]}} given
 * @param {(name: string) => Values} trial a recipe that uses them
 */
async function accepted(given, trial) {
  // Without a dot it would be taken for the name of a palette or of a font's family.
  const name = given.name.includes(".") ? given.name : `${given.name}.data`;
  const files = movedFiles(await shelved(given.parts), given.name, name);
  const changes = Object.entries(trial(name)).map(([path, value]) => ({ path, value }));
  await reply("check", { toml: withChanges("", changes), files }).catch(refusing(given.parts[0]));
  return { name, files };
}

/** @param {File} file */
const alone = (file) => ({ name: file.name, parts: [file] });

/** The pictures that files make. What else is in a folder only came along. @param {File[]} given */
function picturesOf(given) {
  const usable = given.filter((file) => !file.name.includes("/") || endsAs(file, pictureEndings));
  if (usable.length === 0) throw new Problem({ message: "The folder has no picture in it." });
  return picturesAmong(usable.map((file) => file.name)).map(({ name, parts }) => {
    const wanted = new Set(parts);
    return { name, parts: usable.filter((file) => wanted.has(file.name)) };
  });
}

/**
 * The clip takes its size, rate and duration from the file, as far as it has them.
 * @param {Store} store
 * @param {"backdrop" | "sound"} key
 * @param {{name: string, parts: File[]}} given
 */
async function takeMedia(store, key, given) {
  const media = await accepted(given, (path) => ({ size: [64, 64], [key]: path }));
  let asked, name, files, changes;
  // A video takes a while, and the user may give other files meanwhile.
  do {
    asked = store.doc;
    ({ name, files } = placed(store, key, media));
    // Only what the page could read is sent, so a typo is no obstacle.
    const toml = tomlOf(new Map(store.recipe.entries).set(key, name));
    ({ changes } = await reply("follow", { ...requestFor({ toml, files }), key }).catch(refusing(given.parts[0])));
  } while (asked !== store.doc);
  const own = { path: key, value: name };
  // These three must be set to stay as they were, or they would follow the file again.
  const was = (/** @type {string} */ path) =>
    ["size", "fps", "duration"].includes(path) ? store.valueOf(path) : store.recipe.entries.get(path);
  const back = changes.map((/** @type {Change} */ { path }) => ({ path, value: was(path) }));
  // As a text, since the rest of the recipe has been refitted already.
  store.edit({ doc: { files, toml: withChanges(store.doc.toml, [own, ...changes]) } });
  store.revealing.send(key);
  if (same(back, changes)) return;
  announce(`The clip was fitted to ${baseName(name)}.`, "important", {
    label: "Leave it as it was",
    onclick: () => store.edit({ doc: { toml: withChanges(store.doc.toml, back) } }),
  });
}

/** @param {Store} store @param {File[]} files */
async function takeBackdrop(store, files) {
  await takeMedia(store, "backdrop", picturesOf(files)[0]);
}

/** @param {Store} store @param {File[]} given */
const takeSound = (store, [file]) => takeMedia(store, "sound", alone(file));

/**
 * A picture that is dropped on the page burns, and can be put behind the fire instead.
 * @param {Store} store
 * @param {File[]} files
 */
async function takeEither(store, files) {
  const [picture, ...others] = picturesOf(files);
  const before = store.doc.toml;
  let withFuel = "";
  const onclick = async () => {
    if (store.doc.toml === withFuel) await store.travel(-1);
    await useBackdrop(store, files);
  };
  const offer = { label: "Use as backdrop", onclick };
  try {
    await takePicture(store, files);
  } catch (refusal) {
    // A picture with nothing in it to burn may still be a good backdrop.
    const trial = (/** @type {string} */ backdrop) => ({ size: [64, 64], backdrop });
    await accepted(picture, trial).catch(() => Promise.reject(refusal));
    return announce(asProblem(refusal).message, "bad", offer);
  }
  if (store.doc.toml !== before) withFuel = store.doc.toml;
  if (others.length === 0) announce(`${baseName(picture.name)} is the fuel.`, "important", offer);
}

/** The first picture that the files make. @param {Store} store @param {File[]} given */
async function takePicture(store, given) {
  const [picture, ...others] = picturesOf(given);
  const layer = fuelOwner(store);
  const key = `${scopeOf(layer)}fuel.image`;
  const trial = (/** @type {string} */ image) => ({ size: [64, 64], "fuel.image": image });
  const checked = await accepted(picture, trial);
  const { name, files } = placed(store, key, checked);
  const forPicture = { "fuel.image": name, "fuel.grid": undefined, "fuel.channel": undefined };
  const { doc, changes } = burning(store, "picture", forPicture, layer);
  store.edit({ doc: { ...doc, files }, changes });
  fuelGiven.send();
  if (others.length === 0) return;
  const next = baseName(others[0].name);
  const rest = `${next}${others.length > 1 ? ` and ${others.length - 1} more were` : " was"} not used`;
  announce(`A fire burns one picture, so ${rest}. Add a layer for each.`, "important", {
    label: `Use ${next}`,
    onclick: () => usePicture(store, [...new Set(others.flatMap(({ parts }) => parts))]),
  });
}

/** Bands take the file's own colours. @param {Store} store @param {File[]} given */
async function takePalette(store, [file]) {
  const [path, colors] = [store.pathOf("paint.palette"), store.pathOf("paint.colors")];
  const checked = await accepted(alone(file), (palette) => ({ "paint.palette": palette }));
  const { name, files } = placed(store, path, checked);
  const changes = [
    { path, value: name },
    { path: colors, value: "palette" },
  ];
  store.edit({ doc: { files }, changes });
}

/** @param {Store} store @param {File[]} given */
async function takeFont(store, [file]) {
  const [layer, path] = [fuelOwner(store), store.pathOf("fuel.font")];
  const text = (kindOf(store) === "text" && store.values["fuel.text"].trim()) || "FIRE";
  const checked = await accepted(alone(file), (font) => ({ "fuel.text": text, "fuel.font": font }));
  const { name, files } = placed(store, path, checked);
  const { doc, changes } = burning(store, "text", {}, layer);
  store.edit({ doc: { ...doc, files }, changes: [...changes, { path, value: name }] });
  fuelGiven.send();
}

/** Takes each file for what it seems to be. @param {Store} store @param {File[]} files */
export async function takeEach(store, files) {
  const pictures = files.filter((file) => endsAs(file, pictureEndings) || file.name.includes("/"));
  if (pictures.length > 0) await takeEither(store, pictures);
  for (const file of files.filter((one) => !pictures.includes(one)))
    await (endsAs(file, fontEndings) ? takeFont : endsAs(file, soundEndings) ? takeSound : takePalette)(store, [file]);
}

export const usePicture = asTask(takePicture);
export const useBackdrop = asTask(takeBackdrop);
export const useSound = asTask(takeSound);
export const usePalette = asTask(takePalette);
export const useFont = asTask(takeFont);
