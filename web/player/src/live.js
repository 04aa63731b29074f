// A source of pictures that are simulated as they are shown, on one thread and with one coarseness.
import { earliestLike } from "./clip.js";
import { Pacer } from "./pacer.js";
import { takesTime } from "./plan.js";
import { fires, simulate } from "./simulator.js";
import { errorOf, lease, leasesOf, pageThread } from "./threads.js";

/** @import { Fire } from "./api.js" */
/** @import { Command, Plan, Scene } from "./plan.js" */
/** @import { Audience } from "./player.js" */
/** @import { Answer } from "./simulator.js" */
/** @import { Lease, Thread } from "./threads.js" */

const longestAdvance = 1e6;

const pacers = { page: new Pacer(0.25), light: new Pacer(0.6), heavy: new Pacer(0.6) };

/**
 * Lighting cannot be interrupted. So heavy fires are kept from the others, and each kind has two workers: a fire's
 * replacement is lit on the one where it does not burn.
 * @param {Scene} scene
 * @param {string} [avoided]
 */
function roleFor({ isHeavy }, avoided) {
  const roles = (isHeavy ? ["heavy", "second heavy"] : ["light", "second light"]).filter((role) => role !== avoided);
  return isHeavy ? roles.sort((a, b) => leasesOf(a) - leasesOf(b))[0] : roles[0];
}

let lastId = 0;

export class Live {
  #id = ++lastId;
  /** @type {Plan} */
  #plan;
  /** @type {Lease | undefined} */
  #lease;
  /** Once it is lit. @type {Thread | undefined} */
  #thread;
  /** What it was told before that. @type {Command[]} */
  #backlog = [];
  /** A picture's that has been shown. */
  #rgba = new Uint8ClampedArray();
  #isPainting = false;
  #needsPainting = false;
  #isDisposed = false;

  /** @type {Audience | undefined} */
  audience;
  /** @type {string | undefined} */
  role;
  /** @type {string[]} */
  warnings = [];
  /** The pacer may give it more detail, and less. */
  mayRefine = true;
  mayCoarsen = true;
  isBeingReplaced = false;

  /**
   * @param {Scene} scene
   * @param {{frame: number, coarseness: number, changes: Command[]}} start
   */
  constructor(scene, { frame, coarseness, changes }) {
    const { draft, fuel, clip } = scene;
    this.scene = scene;
    this.frame = earliestLike(clip, frame);
    this.coarseness = coarseness;
    const commands = [...scene.commands, ...changes];
    if (commands.length > 0) commands.push(["seek", 0]);
    commands.push(this.#advancing(this.frame));
    this.#plan = { draft, fuel, loop: clip.loops && !clip.mayWander, commands, coarseness };
  }

  /**
   * @param {number} frames
   * @returns {Command}
   */
  #advancing(frames) {
    return ["advance", Math.min(frames / this.scene.clip.frameRate, longestAdvance)];
  }

  /**
   * Lights it, and gives its first picture; or nothing, if it is disposed of first.
   * @param {string} [avoided] the role of the worker where the fire that it replaces is burning
   */
  async start(avoided) {
    this.role = roleFor(this.scene, avoided);
    this.#lease = lease(this.role);
    const thread = await this.#lease.thread;
    const request = { id: this.#id, plan: this.#plan, rgba: new Uint8ClampedArray() };
    const answer = await thread.lighting.add(() => (this.#isDisposed ? {} : thread.ask(request)));
    this.#thread = thread;
    if (this.#isDisposed) return void thread.ask({ id: this.#id });
    const picture = this.#take(answer);
    for (const command of this.#backlog.splice(0)) this.#send(command);
    return picture;
  }

  /** As start(), but at once and on this thread. */
  startOnPage() {
    this.#thread = pageThread;
    return this.#take(simulate({ id: this.#id, plan: this.#plan, rgba: new Uint8ClampedArray() }));
  }

  /** @param {Answer} answer to its plan */
  #take(answer) {
    const { width, rgba, warnings = [] } = answer;
    if (!width || !rgba) throw errorOf(answer);
    this.warnings = warnings;
    return new ImageData(rgba, width);
  }

  /** The fire itself, if it is on this thread and whole. @returns {Fire | undefined} */
  get fire() {
    return this.#thread === pageThread && this.coarseness === 1 ? fires.get(this.#id) : undefined;
  }

  get coarser() {
    return this.mayCoarsen ? this.scene.ladder.filter((rung) => rung > this.coarseness) : [];
  }

  get finer() {
    return this.mayRefine ? this.scene.ladder.filter((rung) => rung < this.coarseness).at(-1) : undefined;
  }

  /** @param {number} coarseness */
  replace(coarseness) {
    this.audience?.onDetail?.(coarseness);
  }

  /** Takes over from a source that is now at this frame. @param {number} frame */
  join(frame) {
    const due = earliestLike(this.scene.clip, frame);
    if (this.scene.clip.isSteady) this.frame = due;
    else if (due !== this.frame) this.tell(due > this.frame ? this.#advancing(due - this.frame) : ["seek", Math.floor(due)]);
  }

  /** @param {Command} command */
  tell(command) {
    if (command[0] === "seek") this.frame = command[1];
    if (command[0] === "advance") this.frame += command[1] * this.scene.clip.frameRate;
    if (this.#thread) return this.#send(command);
    // A pointer may give a great many fuels while a fire is being lit.
    if (!takesTime(command) && this.#backlog.at(-1)?.[0] === command[0]) this.#backlog.pop();
    this.#backlog.push(command);
  }

  /** @param {Command} command */
  #send(command) {
    this.#thread?.ask({ id: this.#id, command }).then((answer) => this.#show(answer));
    if (takesTime(command)) this.#repaint();
  }

  /** Many moves in a row, as from a scrubber, make few pictures. */
  async #repaint() {
    this.#needsPainting = true;
    if (this.#isPainting) return;
    this.#isPainting = true;
    await null;
    while (this.#needsPainting && !this.#isDisposed) {
      this.#needsPainting = false;
      await this.#paintAfter(["advance", 0]);
    }
    this.#isPainting = false;
  }

  /** @param {Command} command */
  async #paintAfter(command) {
    const rgba = this.#rgba;
    this.#rgba = new Uint8ClampedArray();
    const answer = (await this.#thread?.ask({ id: this.#id, command, rgba })) ?? {};
    this.#show(answer);
    return answer.milliseconds ?? 0;
  }

  /** @param {Answer} answer */
  #show(answer) {
    if (this.#isDisposed) return;
    const error = errorOf(answer);
    if (error) {
      this.setPlaying(false);
      this.audience?.onError?.(error);
    }
    if (!answer.rgba || !answer.width) return;
    this.audience?.show(new ImageData(answer.rgba, answer.width));
    this.#rgba = answer.rgba;
  }

  /** Shows the picture of so many frames on, and gives the milliseconds that it took. @param {number} frames */
  async step(frames) {
    const { stops, restarts, isOneShot, frameCount } = this.scene.clip;
    const due = this.frame + frames;
    const hasLapped = due >= frameCount;
    const before = this.frame;
    this.frame = stops || restarts ? earliestLike(this.scene.clip, due) : due;
    const expected = this.frame;
    const milliseconds = await this.#paintAfter(this.frame < before ? ["seek", Math.floor(this.frame)] : this.#advancing(this.frame - before));
    // It may have been started again meanwhile.
    if (isOneShot && hasLapped && this.frame === expected) this.audience?.onEnd?.();
    return milliseconds;
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    const pacer = pacers[this.#thread === pageThread ? "page" : this.scene.isHeavy ? "heavy" : "light"];
    pacer[isPlaying && !this.#isDisposed ? "add" : "remove"](this);
  }

  dispose() {
    this.#isDisposed = true;
    this.audience = undefined;
    this.setPlaying(false);
    this.#thread?.ask({ id: this.#id });
    this.#lease?.release();
  }
}
