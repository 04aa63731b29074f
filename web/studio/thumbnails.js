import { frameIn, roughest } from "./clip.js";
import { byId, el, paint } from "./dom.js";
import { messages } from "./server.js";
import { pause } from "./signal.js";
/** @import {Player} from "./player.js" */

const side = devicePixelRatio > 1 ? 192 : 160;
/** They wait until the preview has not changed for this many milliseconds, so that they never slow a drag. */
const quiet = 200;
const mostFrames = 120;
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @typedef {{toml: string, files?: Record<string, string>, first: number}} Subject `first` is the frame of its still. */
/** @typedef {{canvas: HTMLCanvasElement, subject?: Subject, shown?: Subject, isDraft?: boolean, inView: boolean}} Thumbnail */

/**
 * Small pictures of fires. Each is a still, which moves only while the pointer is on it, so the gallery costs nothing
 * once those in view have come. They are fetched one at a time, and give way to the preview. A slow fire comes first as
 * a draft, and as itself when there is nothing else to do.
 */
export class Thumbnails {
  /** @type {Map<Element, Thumbnail>} */
  #all = new Map();
  /** For subjects that are shown in two places. @type {Map<string, {frame: ImageData, isDraft: boolean}>} */
  #stills = new Map();
  #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries)
      Object.assign(this.#all.get(target) ?? {}, { inView: isIntersecting });
    this.#sharpening.abort();
    this.#fetchAll();
  });
  #fetching = false;
  #sharpening = new AbortController();
  #lastChange = 0;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    player.changed.listen(() => {
      if (!player.isStale) return;
      this.#lastChange = performance.now();
      this.#sharpening.abort();
    });
  }

  /** `show` leaves the old picture until the new one has come. */
  add() {
    const canvas = el("canvas", { width: 1, height: 1 });
    /** @type {Thumbnail} */
    const thumbnail = { canvas, inView: false };
    this.#all.set(canvas, thumbnail);
    this.#observer.observe(canvas);
    if (!prefersStill) canvas.onpointerenter = () => this.#play(thumbnail);
    const show = (/** @type {Subject} */ subject) => {
      thumbnail.subject = subject;
      this.#fetchAll();
    };
    return { canvas, show };
  }

  /** @param {Subject} subject @param {{count: number, draft: number}} wanted @param {AbortSignal} [signal] */
  async *#framesOf(subject, wanted, signal) {
    let facts = { fps: 30, draft: 0 };
    for await (const message of messages("frames", { ...subject, ...wanted, fit: side }, signal)) {
      if (message.head.type === "clip") facts = message.head;
      else yield { frame: /** @type {ImageData} */ (frameIn(message)), fps: facts.fps, isDraft: facts.draft > 0 };
    }
  }

  async #fetchAll() {
    if (this.#fetching) return;
    this.#fetching = true;
    const gallery = byId("gallery", HTMLElement);
    gallery.ariaBusy = "true";
    for (;;) {
      const inView = [...this.#all.values()].filter((thumbnail) => thumbnail.inView);
      const blank = inView.find(({ subject, shown }) => subject !== shown);
      const thumbnail = blank ?? inView.find(({ isDraft }) => isDraft);
      if (!thumbnail) break;
      const mustWait = blank ? this.#player.isStale : this.#player.busy;
      if (mustWait || performance.now() - this.#lastChange < quiet) await pause(quiet / 2);
      // A recipe that makes no fire is reported by the preview.
      else await this.#fetch(thumbnail, blank ? roughest : 0).catch(() => {});
    }
    this.#fetching = false;
    gallery.ariaBusy = "false";
  }

  /** @param {Thumbnail} thumbnail @param {number} draft */
  async #fetch(thumbnail, draft) {
    const subject = /** @type {Subject} */ (thumbnail.shown = thumbnail.subject);
    const name = JSON.stringify(subject);
    const known = this.#stills.get(name);
    if (!known || (known.isDraft && draft === 0)) {
      const { signal } = (this.#sharpening = new AbortController());
      const frames = this.#framesOf(subject, { count: 1, draft }, draft === 0 ? signal : undefined);
      try {
        for await (const still of frames) this.#stills.set(name, still);
      } finally {
        thumbnail.isDraft = signal.aborted;
      }
    }
    const { frame, isDraft } = /** @type {{frame: ImageData, isDraft: boolean}} */ (this.#stills.get(name));
    paint(thumbnail.canvas, frame);
    thumbnail.isDraft = isDraft;
    if (this.#stills.size > 2 * this.#all.size) this.#stills.delete([...this.#stills.keys()][0]);
  }

  /** @param {Thumbnail} thumbnail */
  async #play(thumbnail) {
    const { canvas, subject } = thumbnail;
    const hover = new AbortController();
    canvas.onpointerleave = () => hover.abort();
    await pause(quiet);
    if (!subject || hover.signal.aborted) return;
    /** @type {ImageData[]} */
    const frames = [];
    let [fps, isWhole] = [30, false];
    const fetchAll = async () => {
      for await (const next of this.#framesOf(subject, { count: mostFrames, draft: roughest }, hover.signal)) {
        fps = next.fps;
        frames.push(next.frame);
      }
      isWhole = true;
    };
    fetchAll().catch(() => hover.abort());
    for (let index = 0; !hover.signal.aborted && canvas.offsetWidth > 0; await pause(1000 / fps)) {
      if (isWhole) index %= frames.length;
      if (frames[index]) paint(canvas, frames[index++]);
    }
    hover.abort();
    // A one-shot must not be left on a frame that has nothing in it.
    thumbnail.shown = undefined;
    this.#fetchAll();
  }
}
