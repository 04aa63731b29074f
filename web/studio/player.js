import { Clip, roughest } from "./clip.js";
import { requestFor } from "./file-names.js";
import { lastFrameOf } from "./keyframes.js";
import { isHidden, withLayerShown } from "./layers.js";
import { rounded } from "./numbers.js";
import { partsOf } from "./recipe.js";
import { answered, Stopped } from "./server.js";
import { recall, remember } from "./shelf.js";
import { Signal } from "./signal.js";
import { Speaker } from "./speaker.js";
import { same } from "./store.js";
/** @import {Store} from "./store.js" */
/** @import {Frame} from "./types.js" */

/**
 * A stale clip is given this many milliseconds to show its first frame, and twice as long after each that fails to.
 * Were it cancelled at once, a steady drag would show nothing until it ended.
 */
const shortestGrace = 400;
/** A playing clip that changes goes on from where it was, unless getting there would be slow. */
const furthestRestart = 150;
/** A draft is bettered once it has stood this many milliseconds, which it never does during a drag. */
const calm = 120;

/**
 * Plays the store's recipe. After a change the old clip burns on until a draft of the new one has a frame to show, and
 * each draft until a better one can take over.
 */
export class Player {
  /** @type {Clip | undefined} */
  clip;
  /** The same recipe as `clip`, nearer to the fire itself. @type {Clip | undefined} */
  better;
  /** @type {Frame | undefined} */
  frame;
  view = recall("view", "fire");
  /** The only layer that shows, or "". */
  solo = "";
  playing = true;
  /** Of the last clip that was no draft. @type {string[]} */
  warnings = [];

  /** There is another frame to show, or playing has begun or ended. */
  moved = new Signal();
  /** There is another clip, or `busy` or `progress` has changed. */
  changed = new Signal();

  #store;
  /** @type {{clip: Clip, grace: number, isOverdue: boolean} | null} */
  #coming = null;
  /** What the last clip was asked for, and that clip. @type {{identity: unknown, toml: string, clip: Clip} | undefined} */
  #latest;
  #graceTimer = 0;
  #calmTimer = 0;
  #isSeeking = false;
  #nextTick = 0;
  #lastTick = 0;
  #framesOwed = 0;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    this.speaker = new Speaker(store);
    store.changed.listen(() => {
      if (!store.recipe.layers.includes(this.solo) || store.recipe.layers.length < 2) this.solo = "";
      this.#catchUp();
    });
    store.keying.listen(() => this.playing && this.play(false));
    answered.listen((isUp) => isUp && store.fault instanceof Stopped && this.#load());
    this.moved.listen(() => this.#wake());
    this.changed.listen(() => this.#wake());
  }

  /** Whether what shows is not yet what was asked for. */
  get busy() {
    return this.isStale || this.#isSeeking || this.#isDraft;
  }

  /** Whether the last change has yet to show at all. */
  get isStale() {
    return this.#coming !== null;
  }

  /** How much of the next better clip has come, from 0 to 1. */
  get progress() {
    return this.better ? this.better.frames.size / this.better.length : 0;
  }

  get #isDraft() {
    return this.clip === this.#latest?.clip && Boolean(this.clip?.facts?.draft) && !this.better?.problem;
  }

  /** @param {string} view */
  setView(view) {
    remember("view", (this.view = view));
    this.#catchUp();
  }

  /** @param {string} layer */
  setSolo(layer) {
    this.solo = layer;
    this.#catchUp();
    this.changed.send();
  }

  /** @param {boolean} playing */
  play(playing) {
    this.playing = playing;
    this.moved.send();
  }

  /** @param {number} frame */
  seek(frame) {
    if (!this.clip) return;
    // A value that is half typed was meant for the frame that is being left.
    this.#store.flushing.send();
    for (const clip of [this.clip, this.better, this.#coming?.clip]) if (clip) clip.playhead = frame % clip.length;
    if (!this.#coming) this.clip.fill();
    this.#isSeeking = true;
    this.#show();
    this.play(false);
    this.changed.send();
  }

  /** All that the picture depends on: not comments, nor the keys of outputs. */
  get #identity() {
    const store = this.#store;
    const isOfOutput = (/** @type {string} */ name) => name === "passes" || store.key(name).affects === "output";
    const entries = [...store.recipe.entries].filter(([path]) => !isOfOutput(partsOf(path).name));
    return [entries, store.files, this.view, this.solo];
  }

  #catchUp() {
    if (this.#coming && !this.#coming.isOverdue) return;
    const mayBeMended = this.#store.fault !== null && this.#latest?.toml !== this.#store.doc.toml;
    if (mayBeMended || !same(this.#identity, this.#latest?.identity)) this.#load();
  }

  #load() {
    for (const old of [this.#coming?.clip, this.clip, this.better]) old?.stop();
    this.better = undefined;
    for (const timer of [this.#graceTimer, this.#calmTimer]) clearTimeout(timer);
    const draft = ["field", "fuel", "outlines"].includes(this.view) ? 0 : roughest;
    const { doc, recipe } = this.#store;
    const toml = this.solo && isHidden(this.#store, this.solo) ? withLayerShown(recipe, this.solo) : doc.toml;
    const clip = this.#clipFor({ ...requestFor({ ...doc, toml }), view: this.view, layer: this.solo, draft });
    clip.playhead = this.#playheadIn(lastFrameOf(this.#store.clock) + 1);
    if (this.playing && clip.playhead > furthestRestart) clip.playhead = 0;
    this.#latest = { identity: this.#identity, toml: doc.toml, clip };
    const grace = this.#coming ? 2 * this.#coming.grace : shortestGrace;
    this.#coming = { clip, grace, isOverdue: false };
    this.#graceTimer = setTimeout(() => {
      if (!this.#coming) return;
      this.#coming.isOverdue = true;
      this.#catchUp();
    }, grace);
    clip.fill();
    this.changed.send();
  }

  /** The same moment of the action, in a clip with this many frames. @param {number} length */
  #playheadIn(length) {
    const { clip } = this;
    if (!clip || clip.length === length) return clip?.playhead ?? 0;
    return Math.min(Math.round((clip.playhead * length) / clip.length), length - 1);
  }

  /** @param {Clip["request"]} request */
  #clipFor(request) {
    /** @type {Clip} */
    const clip = new Clip(request, () => this.#hear(clip));
    clip.playhead = this.clip?.playhead ?? 0;
    return clip;
  }

  /** @param {Clip} clip */
  #hear(clip) {
    if (clip === this.better) return this.#weighBetter(clip);
    if (clip !== this.#coming?.clip) return this.#show();
    this.#coming = null;
    if (!clip.problem) this.#adopt(clip);
    this.#store.report("fault", clip.problem);
    this.#catchUp();
    this.changed.send();
  }

  /** @param {Clip} clip */
  #adopt(clip) {
    this.clip?.stop();
    if (!this.playing && this.clip) clip.playhead = this.#playheadIn(clip.length);
    this.clip = clip;
    this.better = undefined;
    if (this.#latest) this.#latest.clip = clip;
    this.#framesOwed = 0;
    const { entries } = this.#store.parse(clip.request.toml);
    this.#store.setOfBackdrop(
      clip.facts && entries.has("backdrop") ? { size: clip.facts.size, fps: rounded(clip.facts.fps) } : {},
    );
    const isFitted = clip.facts && !entries.has("duration");
    this.#store.setPlayedLength(isFitted ? rounded(clip.length / (clip.facts?.fps ?? 1)) : undefined);
    this.#show();
    const { draft = 0, warnings = [] } = clip.facts ?? {};
    if (draft === 0) this.warnings = warnings;
    else this.#calmTimer = setTimeout(() => this.#improve(clip, draft - 1), calm);
  }

  /** @param {Clip} clip @param {number} draft */
  #improve(clip, draft) {
    this.better = this.#clipFor({ ...clip.request, draft });
    this.better.fill();
  }

  /** It takes over when it can do so without a stutter. @param {Clip} better */
  #weighBetter(better) {
    const playhead = this.clip?.playhead ?? 0;
    if (better.problem) {
      this.#store.report("fault", better.problem);
    } else if (better.frames.has(playhead) && (!this.playing || better.keepsUp)) {
      better.playhead = playhead;
      this.#adopt(better);
    } else if (this.playing && !better.isKeptWhole) {
      this.#adopt(better);
    }
    this.changed.send();
  }

  #show() {
    if (this.clip) this.#store.setFrame(this.clip.playhead);
    const frame = this.clip?.frames.get(this.clip.playhead);
    if (frame && frame !== this.frame) {
      this.frame = frame;
      this.moved.send();
    }
    if (this.#isSeeking && (frame || this.clip?.problem)) {
      this.#isSeeking = false;
      this.changed.send();
    }
  }

  #wake() {
    if (this.#nextTick === 0) this.#nextTick = requestAnimationFrame(this.#tick);
  }

  #tick = (/** @type {number} */ now) => {
    this.#nextTick = 0;
    if (this.playing) this.#wake();
    const seconds = Math.min(now - this.#lastTick, 100) / 1000;
    this.#lastTick = now;
    const { clip, better } = this;
    if (!clip?.facts) return;
    const heard = this.speaker.keepTime(clip, this.playing);
    if (this.playing) this.#framesOwed = heard ?? this.#framesOwed + seconds * clip.facts.fps;
    // A frame that has not come yet is waited for, not skipped.
    for (; this.#framesOwed >= 1; --this.#framesOwed) {
      const next = (clip.playhead + 1) % clip.length;
      if (clip.frames.has(next)) clip.playhead = next;
    }
    if (!this.#coming) clip.fill();
    if (better && !better.problem && !this.playing) {
      better.playhead = clip.playhead;
      better.fill();
      if (better.frames.has(clip.playhead)) this.#weighBetter(better);
    }
    this.#show();
  };
}
