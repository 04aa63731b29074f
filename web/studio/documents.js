// Opening a recipe with its files: loose, in a folder or in a zip.

import { drawingsAmong } from "./drawing.js";
import { baseName, filesBehind, filesInUse, folderOf, pathFrom, plainName, plainPath } from "./file-names.js";
import { checkSize, endsAs, shelved, takeEach } from "./files.js";
import { asTask } from "./notices.js";
import { filesIn, messages, Problem, reply } from "./server.js";
import { putOnShelf } from "./shelf.js";
import { beginAnother } from "./works.js";
/** @import {Store} from "./store.js" */
/** @import {Doc} from "./types.js" */

/**
 * @param {Store} store
 * @param {{name: string, toml: string, preset?: string, files?: Doc["files"]}} parts
 * @returns {Promise<Partial<Doc>>}
 */
export async function documentFrom(store, { name, toml, preset = "", files = {} }) {
  const start = store.catalog.presets.find((one) => one.name === preset)?.toml ?? toml;
  return { name: plainName(name), toml, start, preset, files, drawings: await drawingsAmong(files) };
}

/** @param {Store} store @param {File} recipe */
async function textOf(store, recipe) {
  if (recipe.size > 2 ** 17)
    throw new Problem({ message: `${recipe.name} is larger than a recipe's limit of 64 KiB.` });
  const bytes = await recipe.arrayBuffer();
  let toml;
  try {
    toml = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Problem({ message: `${recipe.name} is not UTF-8 text; save it as UTF-8.` });
  }
  // A recipe with a mistake opens, so that it can be mended. A text that assigns nothing at all is something else.
  const isEmpty = store.parse(toml).entries.size === 0 && !/^\s*[\w.]+\s*=/m.test(toml);
  const mistake = isEmpty && (await reply("read", { toml })).mistake;
  if (mistake) throw new Problem({ message: `${recipe.name} was not opened: ${mistake.message}` });
  return toml;
}

/**
 * @param {Store} store
 * @param {File} recipe
 * @param {File[]} others
 * @param {string} [archive] the id of the zip that they all came in
 */
async function takeRecipe(store, recipe, others, archive) {
  const toml = await textOf(store, recipe);
  const beside = others.map(
    (file) => new File([file], pathFrom(folderOf(recipe.name), file.name), { type: file.type }),
  );
  // Of a whole folder, only what the recipe names is read.
  const paths = Object.fromEntries(beside.map(({ name }) => [name, name]));
  const named = new Set(Object.values(filesInUse({ toml, files: paths })));
  const isFolder = !archive && recipe.name.includes("/");
  const files = await shelved(beside.filter(({ name }) => !isFolder || named.has(name)));
  const doc = await documentFrom(store, { name: baseName(recipe.name).replace(/\.toml$/i, ""), toml, files });
  beginAnother(store, archive && named.size < beside.length ? { ...doc, archive } : doc);
}

/**
 * Gives the recipe the files that it names and lacks.
 * @param {Store} store
 * @param {File[]} files
 * @returns the others
 */
async function takeAwaited(store, files) {
  const paths = Object.fromEntries(files.map(({ name }) => [name, name]));
  const lacking = store.recipe.fileEntries.filter(([, path]) => filesBehind(store.doc.files, path).size === 0);
  const places = new Map(lacking.flatMap(([, path]) => [...filesBehind(paths, plainPath(path))]));
  if (places.size === 0) return files;
  const awaited = files.filter(({ name }) => places.has(name));
  const found = await shelved(
    awaited.map((file) => new File([file], String(places.get(file.name)), { type: file.type })),
  );
  const drawings = await drawingsAmong(found);
  store.edit({ doc: { files: { ...store.doc.files, ...found }, drawings: [...store.doc.drawings, ...drawings] } });
  // The rest of a folder only came along.
  return files.filter(({ name }) => !places.has(name) && !name.includes("/"));
}

/** With no recipe among them, they are for the one that is open. @param {Store} store @param {File[]} given */
async function takeAny(store, given) {
  const zips = given.filter((file) => endsAs(file, ".zip") && !file.name.includes("/"));
  const archives = await Promise.all(zips.map((zip) => putOnShelf(checkSize(zip))));
  const unpacked = await Promise.all(archives.map((archive) => filesIn(messages("unpack", { archive }))));
  const files = [...given.filter((file) => !zips.includes(file)), ...unpacked.flat()];
  const [recipes, rest] = [true, false].map((is) => files.filter((file) => endsAs(file, ".toml") === is));
  if (recipes.length > 1) throw new Problem({ message: `There are ${recipes.length} recipes; open one at a time.` });
  if (recipes.length === 1)
    return takeRecipe(store, recipes[0], rest, archives[unpacked.findIndex((all) => all.includes(recipes[0]))]);
  if (zips.length > 0) throw new Problem({ message: "The zip has no .toml recipe in it." });

  await takeEach(store, await takeAwaited(store, files));
}

export const open = asTask(takeAny);
