import { filesInUse } from "./file-names.js";
import { emptyDoc, History } from "./history.js";
import { clockOf, frameOf, indexAt, timeOf, valueAt, withKeyframe } from "./keyframes.js";
import { fuelKinds, fuelPlace, isFollower, partsOf, Recipe, scopeOf, withChanges } from "./recipe.js";
import { Signal } from "./signal.js";
/** @import {Problem} from "./server.js" */
/** @import {Catalog, Change, Doc, Follower, Keyframe, Reading, Values} from "./types.js" */

/**
 * @typedef {object} Edit
 * @property {Partial<Doc>} [doc] parts to replace, before the changes
 * @property {Change[]} [changes]
 * @property {object} [source] who is editing, and so need not be told what it already shows
 * @property {object} [gesture] the same for all the edits of one drag or one spell of typing
 * @property {boolean} [amends] it finishes the present step, and makes no new one
 * @property {string} [layer] to show afterwards
 */

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * The document, and the one way to change it. An edit is made at once, on the text as it stands, mistakes and all. The
 * program is only asked what it thinks of the result, so no reply can undo anything.
 */
export class Store {
  history = new History();
  doc = emptyDoc();
  /** The layer that the controls show, or "" for the top level. */
  layer = "";
  /** The frame that controls with keyframes show and set. */
  frame = 0;
  /** The keyframe that was last clicked or changed, by the path of its lane and its place there. */
  picked = { path: "", index: 0 };
  /** What is wrong with the text. @type {Problem | null} */
  mistake = null;
  /** What the program last made of the text. @type {Reading} */
  reading = { withheld: {}, idle: {}, leaps: {} };
  /** Why the recipe makes no fire, though each key is good alone. @type {Problem | null} */
  fault = null;

  /** The document or the layer has changed. Sent with the edit's source. @type {Signal<object | undefined>} */
  changed = new Signal();
  /** An edit is about to be made. @type {Signal<Edit>} */
  editing = new Signal();
  frameChanged = new Signal();
  timelineReleased = new Signal();
  /** The problem or `busy` has changed. */
  statusChanged = new Signal();
  /** Whoever holds input that is not yet in the document, such as a half-typed field, must put it there now. */
  flushing = new Signal();
  /** A keyframe is about to be set, for which time must stand still. */
  keying = new Signal();
  /** A key's control should be brought into view. @type {Signal<string>} */
  revealing = new Signal();

  /** Whether each may end in an edit. @type {Map<Promise<unknown>, boolean>} */
  #tasks = new Map();
  #timelineHolds = 0;
  #keys;
  /** Of the clip that plays, in seconds. @type {number | undefined} */
  #playedLength;
  /** Likewise, its size and rate if it has a backdrop. @type {Values} */
  #ofBackdrop = {};

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.catalog = catalog;
    this.#keys = new Map(catalog.keys.map((key) => [key.name, key]));
    this.recipe = this.parse("");
    this.start = this.recipe;
  }

  /** @param {string} toml */
  parse(toml) {
    return new Recipe(toml, this.#keys);
  }

  get values() {
    return this.recipe.valuesOf(this.layer);
  }

  get clock() {
    return this.clockOf(this.layer);
  }

  /** @param {string} layer */
  clockOf(layer) {
    const { fps, loop, end } = this.recipe.valuesOf(layer);
    return clockOf({ fps, loop, end, duration: this.valueOf("duration") });
  }

  get time() {
    return timeOf(this.frame, this.clock);
  }

  get files() {
    return filesInUse(this.doc);
  }

  /** The path of the file that may be heard, or "". @returns {string} */
  get soundFile() {
    const { sound, backdrop } = this.values;
    return sound === "none" ? "" : sound || backdrop;
  }

  get problem() {
    return this.mistake ?? this.fault;
  }

  get busy() {
    return this.#tasks.size > 0;
  }

  get isTimelineHeld() {
    return this.#timelineHolds > 0;
  }

  /** Keeps the timeline as it is through a change that is only half made. @returns what lets it go */
  holdTimeline() {
    ++this.#timelineHolds;
    return () => void (--this.#timelineHolds === 0 && this.timelineReleased.send());
  }

  /** @param {string} name */
  key(name) {
    const key = this.#keys.get(name);
    if (!key) throw new RangeError(`there is no key ${name}`);
    return key;
  }

  /** Whether the layer burns the top level's fuel, as others may. */
  get sharesFuel() {
    return this.layer !== "" && !this.recipe.namesOwnFuel(this.layer) && this.recipe.namesOwnFuel("");
  }

  /**
   * The layer in which a key is edited. Layers that burn one fuel stay together: what they share of it changes for all.
   * @param {string} name
   */
  ownerOf(name) {
    const { layer, recipe } = this;
    const isSetIn = (/** @type {string} */ owner) =>
      [name, `animate.${name}`].some((path) => recipe.entries.has(scopeOf(owner) + path));
    const isOfFuel =
      [...fuelKinds, ...fuelPlace, "fuel.font"].includes(name) || (/^(fuel|burn)\./.test(name) && isSetIn(""));
    const staysAtTop = (this.sharesFuel && isOfFuel) || (recipe.layers.length === 1 && isSetIn("") && !isOfFuel);
    return this.key(name).isClip || (staysAtTop && !isSetIn(layer)) ? "" : layer;
  }

  /** @param {string} name @param {string} [table] "animate." for its keyframes */
  pathOf(name, table = "") {
    return scopeOf(this.ownerOf(name)) + table + name;
  }

  /** @param {string} name @returns {Keyframe[]} */
  keyframesOf(name) {
    return this.values[`animate.${name}`] ?? [];
  }

  /** @param {string} name @returns {Follower | undefined} */
  followerOf(name) {
    return this.values[`follow.${name}`];
  }

  /** @returns {Keyframe | undefined} */
  get pickedKeyframe() {
    const keyframes = this.recipe.entries.get(this.picked.path);
    return isFollower(keyframes) ? undefined : keyframes?.[this.picked.index];
  }

  /**
   * The time at which a key is shown and set. A picked keyframe stands for its frame, though it may lie between two,
   * share one with another, or be past the end.
   * @param {string} name
   */
  timeFor(name) {
    const [time] = (this.picked.path === this.pathOf(name, "animate.") && this.pickedKeyframe) || [];
    return time !== undefined && frameOf(time, this.clock) === this.frame ? time : this.time;
  }

  /** At the present frame. @param {string} name @returns {any} */
  valueOf(name) {
    // A recipe that gives no duration takes one that fits its fuel.
    if (name === "duration" && !this.recipe.entries.has(name)) return this.#playedLength ?? this.values[name];
    const keyframes = this.keyframesOf(name);
    return keyframes.length > 0 ? valueAt(keyframes, this.timeFor(name), this.clock) : this.values[name];
  }

  /**
   * For a key that is animated, a keyframe at the present frame. For one that follows sound, its loudest value.
   * @param {string} name
   * @param {unknown} value
   * @returns {Change}
   */
  setting(name, value) {
    const follower = this.followerOf(name);
    if (follower && value !== undefined) return { path: this.pathOf(name, "animate."), value: follower.with(2, value) };
    const keyframes = this.keyframesOf(name);
    if (keyframes.length === 0 || value === undefined) return { path: this.pathOf(name), value };
    this.keying.send();
    const path = this.pathOf(name, "animate.");
    return { path, value: withKeyframe(keyframes, this.timeFor(name), value, this.clock) };
  }

  /**
   * Keeps out of the text what the key would be anyway.
   * @param {string} name
   * @param {unknown} value
   * @returns {Change}
   */
  settingOrReset(name, value) {
    const otherwise = this.ownerOf(name) ? this.recipe.valuesOf("")[name] : this.key(name).defaultValue;
    return { path: this.pathOf(name), value: same(value, otherwise) ? undefined : value };
  }

  /**
   * When the last keyframe goes, the key keeps its value.
   * @param {string} path of a key's keyframes
   * @param {Keyframe[]} keyframes
   * @param {unknown} last
   * @returns {Change[]}
   */
  keyframesSetting(path, keyframes, last) {
    if (keyframes.length > 0) return [{ path, value: keyframes }];
    const { layer, name } = partsOf(path);
    const isInherited = layer !== "" && this.recipe.entries.has(`animate.${name}`);
    const isSo = same(last, this.recipe.valuesOf(layer)[name]) && !isInherited;
    return [...(isSo ? [] : [{ path: scopeOf(layer) + name, value: last }]), { path }];
  }

  /** @param {Edit} edit */
  edit(edit) {
    this.editing.send(edit);
    const { doc: parts, changes = [], source, gesture, amends, layer } = edit;
    const doc = { ...this.doc, ...parts };
    doc.toml = withChanges(doc.toml, changes);
    // A key that is given a value no longer shows what was typed for it.
    const isSettled = (/** @type {string} */ path, recipe = this.parse(doc.toml)) =>
      changes.some((change) => change.path.replace("animate.", "") === path) ||
      !same(recipe.entries.get(path), this.recipe.entries.get(path)) ||
      ![...recipe.layers, ""].includes(partsOf(path).layer);
    if (!parts?.typed) doc.typed = Object.fromEntries(Object.entries(doc.typed).filter(([path]) => !isSettled(path)));
    if (amends) this.history.amend(doc);
    else this.history.add(doc, gesture);
    this.#show(source, layer);
  }

  /** Begins another fire. @param {Partial<Doc>} parts */
  begin(parts) {
    this.flushing.send();
    this.edit({ doc: { ...emptyDoc(), ...parts } });
  }

  /** @param {History} history */
  resume(history) {
    this.history = history;
    this.#show();
  }

  /** @param {number} offset -1 undoes, and 1 redoes */
  async travel(offset) {
    await this.flush();
    this.history.move(offset);
    this.#show();
  }

  /** @param {string} layer */
  select(layer) {
    this.flushing.send();
    this.#show(undefined, layer);
  }

  /** Shows a keyframe in its key's control. @param {string} path @param {number} index */
  pick(path, index) {
    this.flushing.send();
    this.picked = { path, index };
    const { layer, name } = partsOf(path);
    this.#show(undefined, this.pathOf(name, "animate.") === path ? this.layer : layer);
    this.revealing.send(name);
  }

  /** @param {number | undefined} seconds the length that the program chose, if the recipe gives none */
  setPlayedLength(seconds) {
    if (seconds === this.#playedLength) return;
    const before = this.valueOf("duration");
    this.#playedLength = seconds;
    if (this.valueOf("duration") !== before) this.changed.send(undefined);
  }

  /** @param {Values} values the size and rate that the program took from the backdrop */
  setOfBackdrop(values) {
    if (same(values, this.#ofBackdrop)) return;
    this.#ofBackdrop = values;
    this.#read();
    this.changed.send(undefined);
  }

  /** @param {number} frame */
  setFrame(frame) {
    if (frame === this.frame) return;
    this.frame = frame;
    this.frameChanged.send();
  }

  /** @param {Reading} reading */
  setReading(reading) {
    if (same(reading, this.reading)) return;
    this.reading = reading;
    this.#read();
    this.changed.send(undefined);
  }

  /** Why a key does nothing in the layer that shows, or in any if that is the top level. Otherwise "". @param {string} name */
  whyIdle(name) {
    const fires = this.ownerOf(name) ? [this.layer] : this.recipe.fires;
    const reasons = fires.map((fire) => this.reading.idle[fire]?.[name]);
    return reasons.every(Boolean) ? reasons[0] : "";
  }

  /** @param {"mistake" | "fault"} kind @param {Problem | null} problem */
  report(kind, problem) {
    this[kind] = problem;
    this.statusChanged.send();
  }

  /**
   * The store is busy until the task ends.
   * @template Result
   * @param {Promise<Result>} task
   * @param {boolean} edits whether it may end in an edit, for which Save and Undo must wait
   */
  waitFor(task, edits = true) {
    const ended = Promise.allSettled([task]).then(() => {
      this.#tasks.delete(ended);
      this.statusChanged.send();
    });
    this.#tasks.set(ended, edits);
    this.statusChanged.send();
    return task;
  }

  /** Settles when the document holds all that is on screen. */
  async flush() {
    this.flushing.send();
    for (let task; (task = [...this.#tasks].find(([, edits]) => edits));) await task[0];
  }

  /** Whatever adds, changes or brings back a keyframe picks it, and after one is deleted its neighbour is picked. @param {Recipe} before */
  #pickChanged(before) {
    const changed = this.recipe.tracks.filter(({ path, keyframes }) => !same(keyframes, before.entries.get(path)));
    if (changed.length !== 1) return;
    const [{ path, keyframes }] = changed;
    /** @type {string[]} */
    const old = (before.entries.get(path) ?? []).map(String);
    const fresh = keyframes.filter((keyframe) => !old.includes(String(keyframe)));
    if (fresh.length > 1 && old.length === keyframes.length) return;
    const firstChanged = keyframes.findIndex((keyframe, index) => String(keyframe) !== old[index]);
    const index = firstChanged >= 0 ? firstChanged : keyframes.length - 1;
    this.picked = { path, index: fresh.length > 1 ? indexAt(keyframes, this.time, this.clock) : index };
  }

  #read() {
    this.recipe = new Recipe(this.doc.toml, this.#keys, this.reading.withheld, this.#ofBackdrop);
  }

  /** @param {object} [source] @param {string} [wanted] the layer */
  #show(source, wanted) {
    const before = this.recipe;
    this.doc = this.history.peek() ?? this.doc;
    if (this.doc.toml !== this.recipe.toml) this.#read();
    if (this.doc.start !== this.start.toml) this.start = this.parse(this.doc.start);
    const { layers } = this.recipe;
    this.layer = wanted ?? this.layer;
    const staysAtTop = this.layer === "" && layers.length > 1 && same(layers, before.layers);
    if (!layers.includes(this.layer) && !staysAtTop)
      this.layer =
        layers.findLast((layer) => this.catalog.engines[this.recipe.valuesOf(layer).engine].hasFlames) ??
        layers.at(-1) ??
        "";
    if (this.recipe !== before) this.#pickChanged(before);
    this.changed.send(source);
    this.statusChanged.send();
  }
}
