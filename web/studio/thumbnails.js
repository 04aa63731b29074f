import { frameIn } from "./clip.js";
import { el, paint } from "./dom.js";
import { messages } from "./server.js";
import { pause } from "./signal.js";
/** @import {Player} from "./player.js" */

const side = devicePixelRatio > 1 ? 192 : 128;
/** They wait until the preview has not changed for this many milliseconds, so that they never slow a drag. */
const quiet = 300;
const mostFrames = 120;
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @typedef {object} Thumbnail
 * @property {HTMLCanvasElement} canvas
 * @property {(() => Promise<object>) | null} wanted gives the request for what it should show, until that is fetched
 * @property {ImageData[]} frames
 * @property {number} fps
 * @property {boolean} inView
 * @property {ImageData} [drawn]
 */

/** Small moving pictures. Those in view are fetched one at a time, and give way to the preview. */
export class Thumbnails {
  /** @type {Map<Element, Thumbnail>} */
  #all = new Map();
  #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries)
      Object.assign(this.#all.get(target) ?? {}, { inView: isIntersecting });
    this.#fetchAll();
  });
  #fetching = false;
  #lastChange = 0;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    player.changed.listen(() => (this.#lastChange = performance.now()));
    if (!prefersStill) requestAnimationFrame(this.#tick);
  }

  /** `show` keeps the old picture moving until the new one has come. */
  add() {
    const canvas = el("canvas", { width: 1, height: 1 });
    /** @type {Thumbnail} */
    const thumbnail = { canvas, wanted: null, frames: [], fps: 1, inView: false };
    this.#all.set(canvas, thumbnail);
    this.#observer.observe(canvas);
    const show = (/** @type {() => Promise<object>} */ request) => {
      thumbnail.wanted = request;
      this.#fetchAll();
    };
    return { canvas, show };
  }

  async #fetchAll() {
    if (this.#fetching) return;
    this.#fetching = true;
    const next = () => [...this.#all.values()].find(({ inView, wanted }) => inView && wanted);
    for (let thumbnail; (thumbnail = next());) {
      if (this.#player.busy || performance.now() - this.#lastChange < quiet) await pause(quiet / 3);
      // A recipe that makes no fire is reported by the preview.
      else await this.#fetch(thumbnail).catch(() => {});
    }
    this.#fetching = false;
  }

  /** @param {Thumbnail} thumbnail */
  async #fetch(thumbnail) {
    const { wanted } = thumbnail;
    thumbnail.wanted = null;
    // A still is taken a little way in, since some fires start from nothing.
    const part = prefersStill ? { first: 10, count: 1 } : { count: mostFrames };
    /** @type {ImageData[]} */
    const frames = [];
    for await (const message of messages("frames", { ...(await wanted?.()), ...part, fit: side })) {
      if (thumbnail.wanted) return;
      if (message.head.type === "clip") thumbnail.fps = message.head.fps;
      else frames.push(/** @type {ImageData} */ (frameIn(message)));
    }
    thumbnail.frames = frames;
    this.#draw(thumbnail, 0);
  }

  /** @param {Thumbnail} thumbnail @param {number} seconds */
  #draw(thumbnail, seconds) {
    const frame = thumbnail.frames[Math.floor(seconds * thumbnail.fps) % thumbnail.frames.length];
    if (frame && frame !== thumbnail.drawn) paint(thumbnail.canvas, frame);
    thumbnail.drawn = frame;
  }

  #tick = (/** @type {number} */ now) => {
    requestAnimationFrame(this.#tick);
    for (const thumbnail of this.#all.values()) if (thumbnail.inView) this.#draw(thumbnail, now / 1000);
  };
}
