// A source of pictures that come from a complete reel.
import { framesBetween, longestGap } from "./pacer.js";
import { Reel } from "./reel.js";
import { errorOf, lease } from "./threads.js";

/** @import { Command, Scene } from "./plan.js" */
/** @import { Audience } from "./player.js" */
/** @import { Pixels } from "./streams.js" */
/** @import { Lease } from "./threads.js" */
/** @typedef {{frame: number, picture?: ImageData, isSpare?: boolean, ready: Promise<unknown>}} Slot */

/** So many pictures are unpacked before they are due. */
const lookAhead = 3;
/** A picture that is late by no more frames than this is still fetched, and the time made up. */
const mostLateness = 3;
/** A sum of fractions of a frame must reach the frame that it comes to, whichever way it was rounded. */
const slack = 1e-6;

/** Milliseconds: just long enough to let one refresh of a usual display go by. */
const rest = 17;

/** @type {Set<Replay>} */
const playing = new Set();
/** Milliseconds of play, and the time of the last refresh, which is null while nothing plays. */
const clock = { played: 0, last: /** @type {number | null} */ (null) };

/** @param {number} now */
function refresh(now) {
  const before = clock.played;
  clock.played += Math.min(Math.max(0, now - (clock.last ?? now)), longestGap);
  clock.last = now;
  for (const replay of playing) replay.step(framesBetween(replay.scene.clip.frameRate, before, clock.played));
  if (playing.size === 0) return void (clock.last = null);
  // A refresh that changes nothing still costs the browser a good part of one that does.
  const isIdle = (/** @type {Replay} */ { isLate, scene }) => !isLate && framesBetween(scene.clip.frameRate, clock.played, clock.played + rest) === 0;
  if ([...playing].every(isIdle)) setTimeout(requestAnimationFrame, rest, refresh);
  else requestAnimationFrame(refresh);
}

export class Replay {
  #viewer = { wants: false, plays: false };
  #reel;
  /** @type {Lease | undefined} */
  #unpacker;
  /** The pictures that are next, in order. @type {Slot[]} */
  #slots = [];
  #lastQueued = -1;
  /** Those of unpacked pictures that have been shown. @type {Pixels[]} */
  #spares = [];
  #isPlaying = false;
  /** A move's picture is awaited. Many moves in a row, as from a scrubber, then make few pictures. */
  #isMoving = false;
  #isDisposed = false;

  /** @type {Audience | undefined} */
  audience;

  /**
   * @param {Scene} scene
   * @param {number} frame
   */
  constructor(scene, frame) {
    this.scene = scene;
    this.frame = frame;
    this.#reel = Reel.of(scene, this.#viewer);
  }

  get warnings() {
    return this.#reel.warnings;
  }

  /** The frame that should be showing. */
  get #due() {
    const { stops, frameCount } = this.scene.clip;
    return Math.min(Math.floor(this.frame + slack), stops ? frameCount - 1 : Infinity);
  }

  get isLate() {
    return this.#slots[0]?.frame <= this.#due;
  }

  /** Gives its first picture; or nothing, if it is disposed of first. */
  async start() {
    for (;;) {
      const [first] = this.#startAgain();
      await first.ready;
      if (this.#isDisposed || this.#slots[0] === first) return this.#slots.shift()?.picture;
    }
  }

  #startAgain() {
    this.#slots = [];
    this.#lastQueued = this.#due - 1;
    return this.#queue();
  }

  #queue() {
    const { stops, frameCount } = this.scene.clip;
    while (this.#slots.length < lookAhead && !(stops && this.#lastQueued >= frameCount - 1)) {
      this.#lastQueued = Math.max(this.#lastQueued + 1, this.#due - mostLateness);
      this.#slots.push(this.#slotFor(this.#lastQueued));
    }
    return this.#slots;
  }

  /** @param {number} frame */
  #slotFor(frame) {
    const { width, height } = this.scene.size;
    const stored = this.#reel.at(frame);
    /** @type {Slot} */
    const slot = { frame, ready: Promise.resolve() };
    if (!(stored instanceof ArrayBuffer)) return Object.assign(slot, { picture: new ImageData(stored, width) });
    this.#unpacker ??= lease("unpacker", { needsCore: false });
    const rgba = this.#spares.pop() ?? new Uint8ClampedArray(4 * width * height);
    slot.ready = this.#unpacker.thread.then(async (thread) => {
      const answer = await thread.ask({ id: 0, packed: stored, rgba });
      if (answer.rgba) Object.assign(slot, { picture: new ImageData(answer.rgba, width), isSpare: !this.#reel.keep(stored, answer.rgba) });
      const error = errorOf(answer);
      if (!error) return;
      this.setPlaying(false);
      this.audience?.onError?.(error);
    });
    return slot;
  }

  /** Takes over from a source that is now at this frame. @param {number} frame */
  join(frame) {
    if (frame === this.frame) return;
    if (frame > this.frame && this.#isPlaying) this.frame = frame;
    else this.#moveTo(frame);
  }

  /** It takes only those that move it in time. @param {Command} command */
  tell(command) {
    if (command[0] === "seek") this.#moveTo(command[1]);
    if (command[0] === "advance") this.#moveTo(this.frame + command[1] * this.scene.clip.frameRate);
  }

  /** @param {number} frame */
  async #moveTo(frame) {
    this.frame = frame;
    if (!this.audience) this.#slots = [];
    if (!this.audience || this.#isMoving) return;
    this.#isMoving = true;
    for (let shown = -1; shown !== this.#due && !this.#isDisposed; ) {
      const [first] = this.#startAgain();
      await first.ready;
      shown = first.frame;
      this.#showNext();
    }
    this.#isMoving = false;
  }

  #showNext() {
    const { picture, isSpare } = this.#slots.shift() ?? {};
    if (!picture) return;
    this.audience?.show(picture);
    if (isSpare && this.#spares.length < lookAhead) this.#spares.push(/** @type {Pixels} */ (picture.data));
  }

  /** Is called at each refresh while it plays. @param {number} frames that have fallen due */
  step(frames) {
    if (this.#isMoving) return;
    const { isOneShot, frameCount } = this.scene.clip;
    this.frame += frames;
    const [next] = this.#slots;
    if (next?.picture && next.frame <= this.#due) this.#showNext();
    const [following] = this.#queue();
    if (isOneShot && this.frame + slack >= frameCount && (!following || following.frame >= frameCount)) this.audience?.onEnd?.();
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    this.#isPlaying = isPlaying && !this.#isDisposed;
    playing[this.#isPlaying ? "add" : "delete"](this);
    this.#viewer.plays = this.#isPlaying;
    this.#reel.tidy();
    if (!this.#isPlaying || clock.last !== null) return;
    clock.last = Infinity;
    requestAnimationFrame(refresh);
  }

  dispose() {
    this.#isDisposed = true;
    this.audience = undefined;
    this.setPlaying(false);
    this.#unpacker?.release();
    this.#reel.leave(this.#viewer);
  }
}
