// Keeping work. Each tab has a work of its own: its document and history, under an id. Every edit puts it in the
// browser's storage at once, and it stays there until the host has it.

import { drawingsAmong } from "./drawing.js";
import { emptyDoc, History, jsonOf } from "./history.js";
import { host } from "./host.js";
import { answered, asProblem } from "./server.js";
import { ifAllowed, makeLasting, newId, recall, restockFrom, takeFromShelf, tidyShelf } from "./shelf.js";
import { pause, Signal } from "./signal.js";
/** @import {Problem} from "./server.js" */
/** @import {Store} from "./store.js" */
/** @import {Doc} from "./types.js" */

/**
 * The first line of a work. Each step of its history follows on a line of its own.
 * @typedef {object} Summary
 * @property {string} id
 * @property {number} time of its last edit
 * @property {string} run of the program that it was last edited in
 * @property {string} stamp of its origin, as that was last read or written
 * @property {string[]} files the ids of those of every step
 * @property {number} at
 * @property {number} [size] of its history, in characters
 * @property {Doc} doc
 */

const prefix = "brazier.work.";
const mostWorks = 200;
/** An edit waits this many milliseconds, so that its preview goes first, and a drag is not sent at every step. */
const breath = 150;

/** Another fire is about to take the place of the one that is open. */
const leaving = new Signal();

/** The fire that was open stays in Recent, and is an undo away. @param {Store} store @param {Partial<Doc>} doc */
export function beginAnother(store, doc) {
  store.flushing.send();
  leaving.send();
  store.begin(doc);
}

/** @param {Doc} doc */
const idsIn = ({ files, archive }) => [...Object.values(files), ...(archive ? [archive] : [])];
/** The text that this browser has of a work, until the host has it. @param {string} id */
const unsentText = (id) => ifAllowed(() => localStorage.getItem(prefix + id));
/** The latest of each, the newest first. @param {Summary[]} all */
const latestOf = (all) =>
  [...new Map(all.toSorted((a, b) => a.time - b.time).map((one) => [one.id, one])).values()].sort(
    (a, b) => b.time - a.time,
  );

/** @param {Pick<Summary, "id" | "run" | "stamp">} about @param {History} history @param {Set<string>} [lost] */
function textOf(about, history, lost) {
  const files = [...new Set(history.docs.flatMap(idsIn))].filter((id) => !lost?.has(id));
  const steps = history.docs.map(jsonOf).join("\n");
  const summary = { ...about, time: Date.now(), files, at: history.at, size: steps.length, doc: history.peek() };
  return `${JSON.stringify(summary)}\n${steps}`;
}

/** None for a work that is damaged. @param {string} text @returns {Summary[]} */
function summaryIn(text) {
  try {
    const summary = JSON.parse(text.split("\n", 1)[0]);
    return typeof summary.doc.toml === "string" ? [summary] : [];
  } catch {
    return [];
  }
}

/** Release 0.1 kept one history for each port, and apart from it any text that had a mistake. */
async function adoptFirstRelease() {
  const { docs, at } = recall("history", { docs: /** @type {Doc[]} */ ([]), at: -1 });
  if (docs.length === 0) return;
  const history = new History([], at);
  for (const doc of docs) history.docs.push({ ...emptyDoc(), ...doc, drawings: await drawingsAmong(doc.files) });
  const draft = recall("draft", /** @type {string | null} */ (null));
  if (draft !== null) history.add({ ...history.docs[at], toml: draft });
  const id = newId();
  localStorage.setItem(prefix + id, textOf({ id, run: "", stamp: "" }, history));
  for (const name of ["history", "draft", "run"]) localStorage.removeItem(`brazier.${name}`);
}

/**
 * Tabs take turns, so that none puts an older text of a work over a newer.
 * @param {string} id
 * @param {() => string | null | undefined} latestText
 */
async function handOver(id, latestText) {
  const write = async () => {
    const text = latestText();
    if (!text) return;
    await host.works.write(id, text);
    if (unsentText(id) === text) localStorage.removeItem(prefix + id);
  };
  // Where storage is refused, so are locks, and no tab can see another's text.
  await (navigator.locks && ifAllowed(() => localStorage) ? navigator.locks.request(prefix + id, write) : write());
}

/**
 * Those that there is no room for. Each visit goes on in a copy of the last work, so the copies that were never edited
 * go first, and then the oldest.
 * @param {Summary[]} works the newest first
 */
function surplusOf(works) {
  const marks = works.map(({ doc, at, size }) => JSON.stringify([doc, at, size]));
  const [originals, copies] = [true, false].map((is) =>
    works.filter((_, at) => (marks.indexOf(marks[at]) === at) === is),
  );
  return [...originals, ...copies].slice(mostWorks);
}

export class Works {
  id = newId();
  stamp = "";
  /** Those of other tabs and earlier visits, the newest first. @type {Summary[]} */
  others = [];
  /** Why the host does not have the last edit. @type {Problem | null} */
  problem = null;
  /** Either of those two has changed. */
  changed = new Signal();

  /** By id. @type {Map<string, string>} */
  #unsent = new Map();
  #isSending = false;
  /** @type {Doc | undefined} */
  #keptDoc;
  /** Files that neither side has any more. @type {Set<string>} */
  #lost = new Set();
  #otherTabs = new BroadcastChannel("brazier.works");
  #store;
  #run;

  /** @param {Store} store @param {string} run */
  constructor(store, run) {
    this.#store = store;
    this.#run = run;
    restockFrom(host.works.file);
    store.changed.listen(() => store.doc !== this.#keptDoc && this.keep());
    answered.listen((isUp) => isUp && this.#send());
    leaving.listen(() => this.#branch());
    this.#otherTabs.onmessage = ({ data }) => this.#list(summaryIn(data));
    addEventListener("pagehide", () => {
      store.flushing.send();
      ifAllowed(() => sessionStorage.setItem("brazier.left", this.id));
      // The next run may have another port, and so other storage.
      for (const [id, text] of this.#unsent) host.works.writeOnLeaving?.(id, text);
    });
    addEventListener("beforeunload", (event) => {
      store.flushing.send();
      if (this.problem || this.isOnlyInThisTab) event.preventDefault();
    });
  }

  /** Whether neither the host nor the browser has the last edit. */
  get isOnlyInThisTab() {
    return [...this.#unsent].some(([id, text]) => unsentText(id) !== text);
  }

  /** @returns the work that this tab had before a reload. A copy of a tab has none, since it is noted only on leaving. */
  async gather() {
    await adoptFirstRelease();
    const names = ifAllowed(() => Object.keys(localStorage)) ?? [];
    const ids = names.flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
    const unsent = ids.flatMap((id) => unsentText(id) ?? []);
    const kept = await host.works.summaries().catch(() => null);
    const all = [...unsent, ...(kept ?? [])].flatMap(summaryIn);
    const left = ifAllowed(() => sessionStorage.getItem("brazier.left"));
    ifAllowed(() => sessionStorage.removeItem("brazier.left"));
    const surplus = surplusOf(latestOf(all)).filter(({ id }) => id !== left);
    // Any that cannot be handed over stay in the browser, and open from there.
    await Promise.allSettled([
      kept && tidyShelf([...all.flatMap(({ files }) => files), recall("backdropPicture", "")]),
      ...ids.map((id) => handOver(id, () => unsentText(id))),
      ...surplus.map(({ id }) => host.works.forget(id)),
    ]);
    this.#list(all.filter((work) => !surplus.some(({ id }) => id === work.id)));
    return this.others.find(({ id }) => id === left);
  }

  /**
   * Goes on from a work. Unless it is this tab's own, that is done in a copy, so that no two tabs share one.
   * @param {Summary} summary
   */
  async resume({ id }, isOwn = false) {
    const store = this.#store;
    const text = this.#unsent.get(id) ?? unsentText(id) ?? (await host.works.read(id));
    const [{ at, stamp, doc }, ...steps] = text.split("\n").map((line) => JSON.parse(line));
    // Save must have them even if the program stops.
    for (const file of idsIn(doc)) await takeFromShelf(file).catch(() => this.#lost.add(file));
    await store.flush();
    const left = store.history.peek() ? summaryIn(this.#text) : [];
    this.others = this.others.filter((other) => other.id !== id);
    Object.assign(this, { id: isOwn ? id : newId(), stamp });
    store.resume(new History(steps, at));
    this.#list(left);
  }

  keep() {
    const text = this.#text;
    this.#keptDoc = this.#store.doc;
    this.#unsent.set(this.id, text);
    try {
      localStorage.setItem(prefix + this.id, text);
    } catch {
      // It is full, and an older copy must not pass for the newest.
      ifAllowed(() => localStorage.removeItem(prefix + this.id));
    }
    this.#send();
  }

  /** Leaves the work as it stands, and goes on in a copy. A preset that was only looked at is not worth that. */
  #branch() {
    const { doc, history } = this.#store;
    if (!history.peek() || (doc.name === doc.preset && doc.toml === doc.start)) return;
    const left = summaryIn(this.#text);
    this.id = newId();
    this.#keptDoc = undefined;
    this.#list(left);
  }

  /** @param {Summary[]} works */
  #list(works) {
    this.others = latestOf([...this.others, ...works]).filter(({ id }) => id !== this.id);
    this.changed.send();
  }

  get #text() {
    return textOf({ id: this.id, run: this.#run, stamp: this.stamp }, this.#store.history, this.#lost);
  }

  /** @param {string} id @param {string} text */
  async #deliver(id, text) {
    await handOver(id, () => text);
    if (!host.works.file) await makeLasting(summaryIn(text)[0].files);
    this.#otherTabs.postMessage(text.slice(0, text.indexOf("\n")));
  }

  async #send() {
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.#unsent.size > 0) {
      await pause(breath);
      const [[id, text]] = this.#unsent;
      this.problem = await this.#deliver(id, text).then(() => null, asProblem);
      if (!this.problem && this.#unsent.get(id) === text) this.#unsent.delete(id);
      this.changed.send();
      if (this.problem) break;
    }
    this.#isSending = false;
  }
}
