import { asProblem, messages } from "./server.js";
import { pause } from "./signal.js";
/** @import {Problem} from "./server.js" */
/** @import {ClipFacts, Frame, Message} from "./types.js" */

/** The draft that comes soonest. */
export const roughest = 2;

const memoryBudget = 600 * 2 ** 20;
/** Of a clip with more frames than this, or too large for the budget, only those next to play are kept. */
const longestKept = 3600;
const lookAhead = 150;
/** A stream that is this many frames short of the playhead gets there about as soon as a new one would. */
const worthWaiting = 60;

/** @param {Message} message @returns {Frame} */
export function frameIn({ head, body }) {
  if (head.type === "outlines") return { bands: head.bands, segments: new Float32Array(body.buffer) };
  const [width, height] = head.size;
  if (body.length > width * height) return new ImageData(new Uint8ClampedArray(body.buffer), width, height);
  const pixels = new Uint32Array(body.length);
  for (let i = 0; i < body.length; ++i) pixels[i] = 0xff000000 | (body[i] * 0x010101);
  return new ImageData(new Uint8ClampedArray(pixels.buffer), width, height);
}

/** The frames of one recipe in one view. It keeps them all if they fit, and otherwise those that are next to play. */
export class Clip {
  /** @type {ClipFacts | undefined} */
  facts;
  /** @type {Map<number, Frame>} */
  frames = new Map();
  /** @type {Problem | null} */
  problem = null;
  playhead = 0;

  #capacity = Infinity;
  /** @type {{next: number, control: AbortController} | null} */
  #stream = null;
  #firstCame = 0;
  #onNews;

  /**
   * @param {{toml: string, files: Record<string, string>, view: string, layer: string, draft: number}} request
   * @param {() => void} onNews is told of each frame, and of a problem
   */
  constructor(request, onNews) {
    this.request = request;
    this.#onNews = onNews;
  }

  get length() {
    return this.facts?.frames ?? 2 ** 31;
  }

  get isKeptWhole() {
    return this.#capacity === Infinity;
  }

  /** Whether it could be played from now on with no wait for a frame. */
  get keepsUp() {
    const worthJudging = 8;
    const pace = (1000 * (this.frames.size - 1)) / (performance.now() - this.#firstCame);
    return this.frames.size === this.length || (this.frames.size >= worthJudging && pace >= (this.facts?.fps ?? 0));
  }

  /** Fetches whatever is missing from the playhead on. */
  fill() {
    if (this.problem || this.frames.size === this.length) return;
    let missing = this.playhead;
    while (this.frames.has(missing)) missing = (missing + 1) % this.length;
    if (this.#distance(this.playhead, missing) > this.#capacity / 2) return;
    if (this.#stream && this.#distance(this.#stream.next, missing) <= worthWaiting) return;
    this.stop();
    this.#fetch({ next: missing, control: new AbortController() });
  }

  /** Cancels the server's work. The frames that have come are kept. */
  stop() {
    this.#stream?.control.abort();
    this.#stream = null;
  }

  /** @param {number} from @param {number} to */
  #distance(from, to) {
    return (to - from + this.length) % this.length;
  }

  /** @param {{next: number, control: AbortController}} stream */
  async #fetch(stream) {
    this.#stream = stream;
    const { signal } = stream.control;
    try {
      for await (const message of messages("frames", { ...this.request, first: stream.next }, signal)) {
        if (message.head.type === "clip") {
          this.facts = message.head;
          this.playhead %= this.length;
          stream.next %= this.length;
          continue;
        }
        const number = message.head.frame;
        const frame = frameIn(message);
        const affordable = memoryBudget / (frame instanceof ImageData ? frame.data.length : message.body.length);
        this.#capacity = this.length <= Math.min(affordable, longestKept) ? Infinity : Math.min(affordable, lookAhead);
        if (!(await this.#makeRoomFor(number))) break;
        this.#firstCame ||= performance.now();
        this.frames.set(number, frame);
        stream.next = (number + 1) % this.length;
        this.#onNews();
        if (this.frames.size === this.length) break;
      }
    } catch (thrown) {
      if (signal.aborted) return;
      this.problem = asProblem(thrown);
      this.#onNews();
    }
    if (this.#stream !== stream) return;
    this.#stream = null;
    if (!this.frames.has(this.playhead)) this.fill();
  }

  /**
   * Drops the frame that is due last. If that is this one, waits a while for the playhead.
   * @param {number} number
   */
  async #makeRoomFor(number) {
    const dueIn = (/** @type {number} */ frame) => this.#distance(this.playhead, frame);
    for (let waits = 0; waits < 20; ++waits) {
      if (this.frames.size < this.#capacity || this.frames.has(number)) return true;
      const last = [...this.frames.keys()].reduce((a, b) => (dueIn(a) > dueIn(b) ? a : b));
      const isPassed = this.#distance(number, this.playhead) <= worthWaiting && !this.frames.has(this.playhead);
      if (isPassed || dueIn(last) > dueIn(number)) return this.frames.delete(last);
      await pause(25);
    }
    return false;
  }
}
