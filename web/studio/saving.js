// Save: to the file that the studio was started on, or as a download. What may be written is for the service to say, in
// src/studio/saving.cpp. Here a file whose name it finds taken is given another.

import { download } from "./dom.js";
import { baseName, filesBehind, filesInUse, movedFiles, placesFor, plainPath } from "./file-names.js";
import { announce } from "./notices.js";
import { readableSize } from "./numbers.js";
import { withChanges } from "./recipe.js";
import { asProblem, filesIn, messages, Problem, reply } from "./server.js";
import { takeFromShelf } from "./shelf.js";
import { newlineOf, withLastLineEnded } from "./toml.js";
/** @import {Store} from "./store.js" */
/** @import {Works} from "./works.js" */
/** @import {Doc} from "./types.js" */

const mostPlaces = 200;

/** What was typed in a control and not taken goes with it, as a comment. @param {Doc} doc */
function wholeText({ toml, typed }) {
  const notes = Object.entries(typed).map(
    ([path, { fields }]) => `# Typed for ${path}, and not taken: ${fields.join(", ").replace(/\p{Cc}/gu, " ")}`,
  );
  return notes.length === 0 ? toml : withLastLineEnded(toml) + [...notes, ""].join(newlineOf(toml));
}

/** @param {Doc} doc */
function requestToSave(doc) {
  const files = filesInUse(doc);
  const drawings = Object.keys(files).filter((path) => doc.drawings.includes(files[path]));
  return { toml: wholeText(doc), files, drawings, name: doc.name, archive: doc.archive };
}

/**
 * The document with a file whose name is taken in another place, and with it all that is read together.
 * @param {Store} store
 * @param {Doc} doc
 * @param {string} taken
 * @param {Set<string>} tried the places that have been refused; it adds to them
 * @returns {Doc}
 */
function withRoomFor(store, doc, taken, tried) {
  const entries = store.parse(doc.toml).fileEntries.map(([key, path]) => ({ key, path: plainPath(path) }));
  const owner =
    entries.find(({ path }) => path === taken) ??
    entries.find(({ path }) => [...filesBehind(doc.files, path).values()].includes(taken));
  if (!owner || tried.size > mostPlaces) throw new Problem({ message: `another file is called ${taken}` });
  tried.add(owner.path);
  const parts = Object.fromEntries([...filesBehind(doc.files, owner.path)].map(([name, at]) => [at, doc.files[name]]));
  for (const places = placesFor(owner.path, (owner.path in parts) && Object.keys(parts).length === 1); ;) {
    const value = places.next().value;
    const moved = movedFiles(parts, owner.path, value);
    const there = [...filesBehind(doc.files, value)].filter(([name, at]) => name === at);
    if (tried.has(value) || there.some(([name]) => doc.files[name] !== moved[name])) continue;
    const changes = entries.flatMap(({ key, path }) => (path === owner.path ? { path: key, value } : []));
    return { ...doc, toml: withChanges(doc.toml, changes), files: { ...doc.files, ...moved } };
  }
}

/** @param {Store} store @returns {Promise<File[]>} */
async function packed(store) {
  for (let { doc } = store, tried = new Set(); ;) {
    /** @type {string[]} */
    let taken = [];
    const zips = await filesIn(messages("pack", requestToSave(doc)), (answer) => (taken = answer.taken));
    if (taken.length === 0) return zips;
    doc = withRoomFor(store, doc, taken[0], tried);
  }
}

/** The file that a document is saved as. @param {Doc} doc */
export function savedName(doc) {
  if (doc.origin?.name === doc.name) return baseName(doc.origin.path);
  return `${doc.name}.${doc.archive || Object.keys(filesInUse(doc)).length > 0 ? "zip" : "toml"}`;
}

export class Saver {
  /** Each save starts from the stamp that the last one left. @type {Promise<unknown>} */
  #last = Promise.resolve();
  #store;
  #works;
  #path;

  /**
   * @param {Store} store
   * @param {Works} works
   * @param {string} path of the file that this run can save to, or ""
   */
  constructor(store, works, path) {
    this.#store = store;
    this.#works = works;
    this.#path = path;
  }

  /** The file that Save writes, or "". A fire that was opened from elsewhere, or given another name, has none. */
  get target() {
    const { origin, name } = this.#store.doc;
    return origin?.path === this.#path && origin.name === name ? this.#path : "";
  }

  async save() {
    await this.#store.flush();
    if (!this.target) return this.download();
    const write = () => this.#write().catch((thrown) => this.download(asProblem(thrown).message));
    return (this.#last = this.#last.then(write, write));
  }

  /**
   * A recipe alone is a .toml file, and with the files that it uses a zip. If the program has stopped, and cannot make
   * that, they come one by one.
   * @param {string} [failure] why the file itself could not be written
   */
  async download(failure) {
    await this.#store.flush();
    const request = requestToSave(this.#store.doc);
    const ownFile = async (/** @type {[string, string]} */ [path, id]) =>
      new File([await takeFromShelf(id)], baseName(path));
    const loose = async () => [
      new File([request.toml], `${request.name}.toml`),
      ...(await Promise.all(Object.entries(request.files).map(ownFile))),
    ];
    const isAlone = Object.keys(request.files).length === 0 && !request.archive;
    const saved = await (isAlone ? loose() : packed(this.#store).catch(loose));
    saved.forEach(download);
    const names = saved.map((file) => `${file.name} (${readableSize(file.size)})`).join(" and ");
    if (failure)
      announce(`Downloaded ${names}, since ${baseName(this.#path)} could not be saved to: ${failure}`, "bad");
    else this.#tell(`Saved ${names}`);
  }

  async #write() {
    const [store, works] = [this.#store, this.#works];
    const file = baseName(this.#path);
    const { doc: asked } = store;
    for (let { stamp } = works, doc = asked, tried = new Set(); ;) {
      const outcome = await reply("save", { ...requestToSave(doc), archive: undefined, stamp });
      if (outcome.isStale && !confirm(`${file} has changed since it was opened here. Replace it?`))
        return announce(`${file} was left as it is.`);
      stamp = outcome.stamp;
      if (outcome.taken.length > 0) doc = withRoomFor(store, doc, outcome.taken[0], tried);
      if (outcome.isStale || outcome.taken.length > 0) continue;

      works.stamp = stamp;
      // After an edit meanwhile, the next save finds the same places again.
      if (doc !== asked && store.doc === asked) store.edit({ doc, amends: true });
      works.keep();
      return this.#tell(`Saved to ${file}`, outcome.newer);
    }
  }

  /** @param {string} news @param {string[]} newer the files that have been changed elsewhere */
  #tell(news, newer = []) {
    const { mistake, doc } = this.#store;
    const hasMistake = mistake !== null || Object.keys(doc.typed).length > 0;
    const changed = newer.length > 0 ? `. ${newer[0]} has changed since it was opened, and was left as it is` : "";
    announce(
      `${news}${hasMistake ? ", with its mistake" : ""}${changed}`,
      hasMistake || changed ? "important" : "news",
    );
  }
}
