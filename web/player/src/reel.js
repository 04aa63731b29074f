// The frames of one scene, computed once and shared by all that show it, within one limit for the whole page.

/** @import { Scene } from "./plan.js" */
/** @import { Pixels } from "./streams.js" */
/** `wants` asks for the reel to be recorded. @typedef {{wants: boolean, plays?: boolean, onChange?: () => void}} Viewer */

/** Bytes. */
let limit = 128e6;
/** A reel of no more bytes than this is not worth unpacking at each frame. */
const mostLooseBytes = 4e6;
/** So many frames tell what the rest will take. */
const sampleFrames = 8;
/** Milliseconds for which a reel outlives its last viewer: a framework may only be moving the element. */
const gracePeriod = 5000;
/** Seconds. The smoke of a fire's catching is taken to be gone by then, even if its laps still differ. */
const longestSettling = 10;

/** @type {Map<string, Reel>} */
export const reels = new Map();

/** @param {Reel[]} some */
const bytesOf = (some) => some.reduce((sum, reel) => sum + reel.bytes, 0);
export const usedBytes = () => [...reels.values()].reduce((sum, reel) => sum + reel.bytes + reel.unpackedBytes, 0);

export class Reel {
  /** Loose or packed. @type {(Pixels | ArrayBuffer)[]} */
  #frames = [];
  /** Copies of packed frames, for as long as it plays and their room is not needed. @type {Map<ArrayBuffer, Pixels>} */
  #unpacked = new Map();
  /** @type {(number | undefined)[]} */
  #checksums = [];
  /** @type {Set<Viewer>} */
  #viewers = new Set();
  /** What it was found to need, when it did not fit. */
  #neededBytes = 0;
  #expiry = 0;

  bytes = 0;
  isComplete = false;
  hasFailed = false;
  /** @type {string[]} */
  warnings = [];

  /** Is called when any reel comes to be wanted or ceases to be, or when there is new room. */
  static onChange = () => {};

  static get limit() {
    return limit;
  }

  static set limit(bytes) {
    limit = bytes;
    Reel.#makeRoom(0);
    Reel.onChange();
  }

  /** Gives up what is only kept in case, as far as is needed. @param {number} bytes */
  static #makeRoom(bytes) {
    const isShort = () => usedBytes() + bytes > limit;
    for (const reel of reels.values()) if (isShort() && reel.bytes > 0 && reel.#viewers.size === 0) reel.#drop();
    for (const reel of reels.values()) if (isShort()) reel.#unpacked.clear();
  }

  /**
   * Call leave() when it is no longer needed.
   * @param {Scene} scene
   * @param {Viewer} viewer
   */
  static of(scene, viewer) {
    const reel = reels.get(scene.key) ?? new Reel(scene);
    reels.set(scene.key, reel);
    reel.#viewers.add(viewer);
    clearTimeout(reel.#expiry);
    return reel;
  }

  /** @param {Scene} scene */
  constructor(scene) {
    const { size, clip } = scene;
    this.scene = scene;
    this.frameBytes = 4 * size.width * size.height;
    this.looseBytes = this.frameBytes * (clip.leadIn + clip.frameCount);
  }

  /** @param {Viewer} viewer */
  leave(viewer) {
    if (!this.#viewers.delete(viewer)) return;
    if (this.#viewers.size === 0) this.#expiry = setTimeout(() => this.#drop(), this.isComplete ? gracePeriod : 0);
    Reel.onChange();
  }

  #drop() {
    clearTimeout(this.#expiry);
    reels.delete(this.scene.key);
    this.#empty();
    Reel.onChange();
  }

  #empty() {
    this.#frames = [];
    this.#checksums = [];
    this.bytes = 0;
  }

  /** What the reels that are in use leave for this one. */
  get #room() {
    return limit - bytesOf([...reels.values()].filter((reel) => reel !== this && reel.#viewers.size > 0));
  }

  /** It will be complete, if it is wanted for long enough. */
  get isComing() {
    return !this.isComplete && !this.hasFailed && this.#neededBytes < this.#room;
  }

  get isWanted() {
    return this.isComing && [...this.#viewers].some((viewer) => viewer.wants);
  }

  get length() {
    return this.#frames.length;
  }

  get needsPacking() {
    if (this.length > 0) return this.#frames[0] instanceof ArrayBuffer;
    return this.#neededBytes > 0 || this.looseBytes > mostLooseBytes || this.#room - this.looseBytes < limit / 2;
  }

  /**
   * Takes the next frame, or gives up all if they will not fit.
   * @param {Pixels | ArrayBuffer} frame
   * @param {number} [checksum] for a clip with a lead-in
   */
  add(frame, checksum) {
    const { leadIn, frameCount, frameRate } = this.scene.clip;
    if (this.#viewers.size === 0) return;
    const bytes = this.bytes + frame.byteLength;
    const likely = this.length < sampleFrames ? bytes : bytes * Math.max(1, (leadIn + frameCount) / (this.length + 1));
    if (likely > this.#room) {
      this.#neededBytes = likely;
      this.#empty();
      return this.#announce();
    }
    Reel.#makeRoom(frame.byteLength);
    this.#frames.push(frame);
    this.#checksums.push(checksum);
    this.bytes = bytes;

    // After a lead-in, the loop is whole once a frame has come round again.
    const lapAgo = this.length - 1 - frameCount;
    const hasSettled = lapAgo >= leadIn && (this.#checksums[lapAgo] === checksum || lapAgo >= leadIn + longestSettling * frameRate);
    this.isComplete = leadIn > 0 ? hasSettled : this.length === frameCount;
    if (this.isComplete) this.#announce();
  }

  /** Its viewers light the fire themselves, and report what is wrong with it. */
  fail() {
    this.hasFailed = true;
    this.#empty();
    this.#announce();
  }

  /** The room that is left for the others has changed too. */
  #announce() {
    for (const viewer of [...reels.values()].flatMap((reel) => [...reel.#viewers])) viewer.onChange?.();
  }

  /** Past its end, a complete reel goes round its last lap. @param {number} frame a whole number */
  at(frame) {
    const { frameCount, stops } = this.scene.clip;
    const inLastLap = stops ? frameCount - 1 : (frame - this.length) % frameCount;
    const stored = this.#frames[frame < this.length ? frame : this.length - frameCount + inLastLap];
    return (stored instanceof ArrayBuffer && this.#unpacked.get(stored)) || stored;
  }

  get unpackedBytes() {
    return this.#unpacked.size * this.frameBytes;
  }

  get #isPlaying() {
    return [...this.#viewers].some((viewer) => viewer.plays);
  }

  /**
   * Unpacking is half of what a replay costs, so a loop keeps what it has unpacked if there is room for all of it.
   * @param {ArrayBuffer} packed
   * @param {Pixels} rgba is the reel's from now on, if the answer is true
   */
  keep(packed, rgba) {
    const hasRoom = usedBytes() - this.unpackedBytes + this.length * this.frameBytes <= limit;
    if (!hasRoom || !this.#isPlaying || this.scene.clip.stops) return false;
    this.#unpacked.set(packed, rgba);
    return true;
  }

  /** Call it when a viewer may have ceased to play. */
  tidy() {
    if (!this.#isPlaying) this.#unpacked.clear();
  }
}
