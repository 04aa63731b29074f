import { Clip } from "./clip.js";
import { answered, Stopped } from "./server.js";
import { recall, remember } from "./shelf.js";
import { Signal } from "./signal.js";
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

/** Plays the store's recipe. The old clip burns on until the new one has a frame to show. */
export class Player {
  /** @type {Clip | undefined} */
  clip;
  /** @type {Frame | undefined} */
  frame;
  view = recall("view", "fire");
  playing = true;

  /** There is another frame to show, or playing has begun or ended. */
  moved = new Signal();
  /** There is another clip, or `busy` has changed. */
  changed = new Signal();

  #store;
  /** @type {{clip: Clip, deadline: number, grace: number} | null} */
  #coming = null;
  /** The last clip that was asked for. @type {Clip | undefined} */
  #latest;
  #isSeeking = false;
  #nextTick = 0;
  #lastTick = 0;
  #framesOwed = 0;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    store.changed.listen(() => this.#catchUp());
    // The rest of a clip that is about to change would only be in the way.
    store.statusChanged.listen(() => (store.busy ? this.clip?.stop() : this.#wake()));
    answered.listen((isUp) => {
      if (isUp && this.#latest?.problem instanceof Stopped) this.#load();
    });
    this.moved.listen(() => this.#wake());
    this.changed.listen(() => this.#wake());
  }

  /** Whether what shows is not yet what was asked for. */
  get busy() {
    return this.#coming !== null || this.#isSeeking;
  }

  /** @param {string} view */
  setView(view) {
    remember("view", (this.view = view));
    this.#catchUp();
  }

  /** @param {boolean} playing */
  play(playing) {
    this.playing = playing;
    this.moved.send();
  }

  /** @param {number} frame */
  seek(frame) {
    if (!this.clip) return;
    this.clip.playhead = (frame + this.clip.length) % this.clip.length;
    if (!this.#coming) this.clip.fill();
    this.#isSeeking = true;
    this.#show();
    this.play(false);
    this.changed.send();
  }

  get #request() {
    const { toml, files } = this.#store.doc;
    return { toml, files, view: this.view };
  }

  #catchUp() {
    if (this.#coming && performance.now() < this.#coming.deadline) return;
    if (!same(this.#request, this.#latest?.request)) this.#load();
  }

  #load() {
    this.#coming?.clip.stop();
    this.clip?.stop();
    const clip = new Clip(this.#request, () => this.#hear(clip));
    const playhead = this.clip?.playhead ?? 0;
    clip.playhead = this.playing && playhead > furthestRestart ? 0 : playhead;
    this.#latest = clip;
    const grace = this.#coming ? 2 * this.#coming.grace : shortestGrace;
    this.#coming = { clip, grace, deadline: performance.now() + grace };
    clip.fill();
    this.changed.send();
  }

  /** @param {Clip} clip */
  #hear(clip) {
    if (clip !== this.#coming?.clip) return this.#show();
    this.#coming = null;
    if (!clip.problem) {
      if (!this.playing && this.clip) clip.playhead = this.clip.playhead % clip.length;
      this.clip = clip;
      this.#framesOwed = 0;
      this.#show();
    }
    this.#catchUp();
    this.#store.setFault(clip.problem);
    this.changed.send();
  }

  #show() {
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
    if (this.playing || this.#coming) this.#wake();
    const seconds = Math.min(now - this.#lastTick, 100) / 1000;
    this.#lastTick = now;
    if (this.#coming) this.#catchUp();
    const { clip } = this;
    if (!clip?.facts) return;
    if (this.playing) this.#framesOwed += seconds * clip.facts.fps;
    // A frame that has not come yet is waited for, not skipped.
    for (; this.#framesOwed >= 1; --this.#framesOwed) {
      const next = (clip.playhead + 1) % clip.length;
      if (clip.frames.has(next)) clip.playhead = next;
    }
    if (!this.#coming && !this.#store.busy) clip.fill();
    this.#show();
  };
}
