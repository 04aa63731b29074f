// One fire on one screen. It keeps the fire's place in its clip and what it has been told, and chooses where its
// pictures come from: a replay if nobody steers it and its reel is complete, and otherwise a live fire.
import { modestCoarseness } from "./detail.js";
import { Live } from "./live.js";
import { takesTime } from "./plan.js";
import { recordSoon } from "./recorder.js";
import { Reel } from "./reel.js";
import { Replay } from "./replay.js";

/** @import { Fire } from "./api.js" */
/** @import { Command, Scene } from "./plan.js" */
/** @import { Screen } from "./screen.js" */
/** @typedef {Live | Replay} Source */
/**
 * Whoever a source plays to.
 * @typedef {object} Audience
 * @property {(picture: ImageData) => void} show the picture is the source's again afterwards
 * @property {() => void} [onEnd] a one-shot has played its last frame
 * @property {(error: Error) => void} [onError]
 * @property {(coarseness: number) => void} [onDetail] asks for a live fire to be replaced with one like this
 */
/**
 * `isStill` when it is paused, or the reader has asked for reduced motion.
 * @typedef {{isNear: boolean, isOnScreen: boolean, hasReducedMotion: boolean, isStill: boolean}} View
 */
/**
 * Until play(), a fire is "waiting" with an empty screen, or "cued" on a frame that was sought. A "poster" is the frame
 * that stands for a clip that has not been played.
 * @typedef {"waiting" | "cued" | "poster" | "running" | "ended"} Phase
 */

/** A replay that would be stretched by less than this looks better than a coarse fire of the right shape. */
const mostStretch = 1.15;

export class Player {
  #screen;
  #listener;
  #view;
  #phase;
  /** What is to be shown. Until it is, the source has an earlier one. @type {Scene} */
  #scene;
  /** Settles the promise of fit(). @type {{resolve: (isShown: boolean) => void, reject: (error: unknown) => void} | null} */
  #fitting = null;
  /** @type {Source | null} */
  #source = null;
  /** The source that will take over once it has a picture. @type {Source | null} */
  #incoming = null;
  /** @type {Reel | null} */
  #reel = null;
  #viewer = { wants: false, onChange: () => this.#review() };
  /** Where it is while it has no source. */
  #firstFrame;
  /** The latest fuel, wind and strength. @type {Map<string, Command>} */
  #changes = new Map();
  #isSteered = false;
  /** Its fire has been read, and so stays on the page's thread and whole. */
  #isPinned = false;
  #stillTimer = 0;

  isDisposed = false;

  /**
   * Nothing is shown until fit().
   * @param {Screen} screen
   * @param {{scene: Scene, view: View, waits: boolean}} start
   * @param {{onEnd: () => void, onError: (error: Error) => void, onReplay: () => void}} listener
   */
  constructor(screen, { scene, view, waits }, listener) {
    this.#screen = screen;
    this.#scene = scene;
    this.#view = view;
    this.#listener = listener;
    /** @type {Phase} */
    this.#phase = waits ? "waiting" : view.isStill ? "poster" : "running";
    this.#firstFrame = this.#phase === "poster" ? scene.clip.still : 0;
  }

  get size() {
    return { ...(this.#source?.scene ?? this.#scene).size };
  }

  get warnings() {
    return this.#source?.warnings ?? [];
  }

  get hasEnded() {
    return this.#phase === "ended";
  }

  get isWaiting() {
    return this.#phase === "waiting" || this.#phase === "cued";
  }

  get isReplaying() {
    return this.#source instanceof Replay;
  }

  get #frame() {
    return (this.#source ?? this.#incoming)?.frame ?? this.#firstFrame;
  }

  /** It plays whenever it is on the screen. */
  get #isMoving() {
    return !this.#view.isStill && (this.#phase === "running" || (this.hasEnded && !this.#scene.clip.stops));
  }

  /**
   * Goes on with this scene, which is its first, or the same at another size or in another font. Settles when that is
   * on the screen, or to false if it never will be. After a failure the old scene goes on.
   * @param {Scene} scene
   * @returns {Promise<boolean>}
   */
  fit(scene) {
    this.#fitting?.resolve(false);
    this.#isPinned = false;
    this.#isSteered = this.#changes.size > 0;
    return new Promise((resolve, reject) => {
      this.#fitting = { resolve, reject };
      this.#aimAt(scene);
    });
  }

  /** @param {Scene} scene */
  #aimAt(scene) {
    this.#prepare(null);
    this.#scene = scene;
    this.#leaveReel();
    if (scene.clip.isRecordable && !this.#isSteered) this.#reel = Reel.of(scene, this.#viewer);
    this.#review();
  }

  #leaveReel() {
    this.#reel?.leave(this.#viewer);
    this.#reel = null;
  }

  /** @param {View} view */
  setView(view) {
    const wakes = this.#view.isStill && !view.isStill && this.#phase === "poster";
    this.#view = view;
    if (wakes) this.#run(this.#scene.clip.isOneShot);
    else this.#review();
  }

  /** Starts it, or starts a one-shot again. @param {boolean} wasPaused one that was paused on its way goes on */
  play(wasPaused) {
    const { isOneShot, still, frameCount, frameRate } = this.#scene.clip;
    clearTimeout(this.#stillTimer);
    if (!this.#view.hasReducedMotion) {
      const goesOn = this.#phase === "cued" || (this.#phase === "running" && wasPaused);
      return this.#run(this.#phase === "waiting" || (isOneShot && !goesOn));
    }
    // Under reduced motion the still stands in for the action, and the page is told of its end as usual.
    this.#phase = "poster";
    this.#pass(["seek", still]);
    if (!isOneShot) return;
    this.#stillTimer = setTimeout(() => {
      this.#pass(["seek", frameCount - 1]);
      this.#end();
    }, (1000 * frameCount) / frameRate);
  }

  /** @param {boolean} fromStart */
  #run(fromStart) {
    clearTimeout(this.#stillTimer);
    this.#phase = "running";
    if (fromStart) this.#pass(["seek", 0]);
    else this.#review();
  }

  #end() {
    if (this.hasEnded) return;
    this.#phase = "ended";
    this.#review();
    this.#listener.onEnd();
  }

  /** @param {Command} command */
  tell(command) {
    if (this.isDisposed) return;
    if (takesTime(command)) {
      clearTimeout(this.#stillTimer);
      if (this.isWaiting) this.#phase = "cued";
      else if (command[0] === "seek" || !this.hasEnded) this.#phase = "running";
    } else {
      // The live fire is lit as the replay was, so that its flames are seen to answer the change.
      this.#steer();
      this.#changes.set(command[0], command);
    }
    this.#pass(command);
  }

  /** @param {Command} command */
  #pass(command) {
    if (command[0] === "seek") this.#firstFrame = command[1];
    this.#source?.tell(command);
    this.#incoming?.tell(command);
    this.#review();
  }

  #steer() {
    this.#isSteered = true;
    this.#leaveReel();
    this.#review();
  }

  /** The fire itself, which must be on this thread to answer at once. It is lit again there, and stays. */
  bringToPage() {
    this.#isPinned = this.#isSteered = true;
    this.#leaveReel();
    if (!(this.#source instanceof Live && this.#source.fire)) {
      const live = this.#live(1, this.#source?.scene);
      const picture = live.startOnPage();
      this.#takeOver(live, picture);
    }
    // Any other that is being lit is for a new size, or else no longer needed.
    if (!this.#fitting) this.#prepare(null);
    this.#review();
    return /** @type {Fire} */ (/** @type {Live} */ (this.#source).fire);
  }

  /** @param {number} coarseness */
  #live(coarseness, scene = this.#scene) {
    // The first frame is the soonest reached.
    const frame = scene.clip.isSteady && this.#isMoving ? 0 : this.#frame;
    return new Live(scene, { frame, coarseness, changes: [...this.#changes.values()] });
  }

  /** Whether it is better to wait for the reel than to light a coarse fire meanwhile. */
  get #mayWaitForReel() {
    const { clip, size } = this.#scene;
    if (this.#phase === "waiting" || (this.hasEnded && clip.stops)) return true;
    if (!(this.#source instanceof Replay) || !this.#isMoving) return false;
    const old = this.#source.scene.size;
    const stretch = (size.width / size.height) * (old.height / old.width);
    return clip.isOneShot || Math.max(stretch, 1 / stretch) < mostStretch;
  }

  /** Brings the sources into line with all else. */
  #review() {
    if (this.isDisposed) return;
    const [source, incoming, reel] = [this.#source, this.#incoming, this.#reel];
    const isCurrent = source?.scene === this.#scene;
    const isSharpStill = source instanceof Live && isCurrent && source.coarseness === 1 && this.#view.isStill && !this.isWaiting;
    if (reel?.isComplete && !isSharpStill) {
      if (!((incoming ?? (isCurrent && source)) instanceof Replay)) this.#prepare(new Replay(this.#scene, this.#frame));
    } else if (!((incoming ?? (isCurrent && source)) instanceof Live) && !(reel?.isComing && this.#mayWaitForReel)) {
      const isStill = this.#view.isStill && !this.isWaiting;
      this.#prepare(isCurrent && source instanceof Live ? null : this.#live(isStill ? 1 : modestCoarseness(this.#scene)));
    }

    if (source instanceof Live) {
      source.isBeingReplaced = this.#incoming !== null;
      // To be lit again in the middle of its action, a one-shot would have to go through all of it.
      source.mayCoarsen = !this.#isPinned && !source.scene.clip.stops;
      source.mayRefine = source.mayCoarsen && !reel?.isComing;
    }
    source?.setPlaying(this.#isMoving && this.#view.isOnScreen);

    const awaitsStill = this.#view.isStill && this.#incoming !== null && !isCurrent;
    const wants = (this.#view.isNear || (!isCurrent && !this.#incoming)) && !isSharpStill && !awaitsStill;
    if (wants !== this.#viewer.wants || this.#fitting) recordSoon();
    this.#viewer.wants = wants;
  }

  /** Gives up the incoming source for this one. @param {Source | null} source */
  async #prepare(source) {
    this.#firstFrame = this.#frame;
    this.#incoming?.dispose();
    this.#incoming = source;
    if (!source) return;
    try {
      const picture = await (source instanceof Live ? source.start(this.#source instanceof Live ? this.#source.role : undefined) : source.start());
      if (source !== this.#incoming) return;
      if (!picture) throw new Error("out of memory; a smaller size needs less");
      this.#incoming = null;
      this.#takeOver(source, picture);
    } catch (error) {
      if (source === this.#incoming) this.#fail(/** @type {Error} */ (error));
    }
  }

  /** The source that is playing, if there is one, goes on as it is. @param {Error} error */
  #fail(error) {
    const [source, fitting] = [this.#source, this.#fitting];
    this.#fitting = null;
    this.#prepare(null);
    if (fitting) fitting.reject(error);
    else if (source instanceof Replay) this.#listener.onError(error);
    if (!source) return this.dispose();
    if (source instanceof Replay) this.#changes.clear();
    this.#isSteered = source instanceof Live;
    this.#isPinned = source instanceof Live;
    this.#aimAt(source.scene);
  }

  /**
   * @param {Source} source
   * @param {ImageData} picture its first
   */
  #takeOver(source, picture) {
    const outgoing = this.#source;
    const isPlaying = this.#isMoving && this.#view.isOnScreen;
    if (outgoing && isPlaying) outgoing.audience = { show: this.#screen.dissolve(() => outgoing.dispose()) };
    else {
      this.#screen.cut();
      outgoing?.dispose();
    }
    this.#source = source;
    source.audience = {
      show: (picture) => (this.#phase === "waiting" ? this.#screen.clear(picture) : this.#screen.show(picture)),
      onEnd: () => this.#end(),
      onError: this.#listener.onError,
      onDetail: (coarseness) => {
        this.#prepare(this.#live(coarseness));
        this.#review();
      },
    };
    source.audience.show(picture);
    source.setPlaying(isPlaying);
    if (outgoing) source.join(outgoing.frame);

    const fitting = source.scene === this.#scene ? this.#fitting : null;
    if (fitting) this.#fitting = null;
    this.#review();
    fitting?.resolve(true);
    if (!fitting && source instanceof Replay) this.#listener.onReplay();
  }

  dispose() {
    if (this.isDisposed) return;
    this.isDisposed = true;
    clearTimeout(this.#stillTimer);
    this.#fitting?.resolve(false);
    this.#prepare(null);
    this.#leaveReel();
    this.#source?.dispose();
  }
}
