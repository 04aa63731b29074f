// <brazier-fire>: keeps a Player in step with the element's attributes, size and visibility.
import { Recipe } from "./api.js";
import { flagAttributes, isOn, RecipeReader, textAttributes } from "./attributes.js";
import { animatingKeys } from "./clip.js";
import { BrazierError } from "./core.js";
import { hasBlocks } from "./detail.js";
import { ElementFire } from "./element_fire.js";
import { FontWatcher, letteringsOf } from "./fonts.js";
import { drawFuel } from "./fuel.js";
import { layersOf } from "./layers.js";
import { canvasFor, isConfined, sharedStyle, styleFor } from "./layout.js";
import { ready } from "./load.js";
import { Placeholder } from "./placeholder.js";
import { withRecipe } from "./plan.js";
import { Player } from "./player.js";
import { Reel, usedBytes } from "./reel.js";
import { sceneOf } from "./scene.js";
import { Screen } from "./screen.js";
import { Queue } from "./tasks.js";
import { Visibility } from "./visibility.js";

/** @import { Size } from "../package/index.js" */
/** @import { Command, Scene } from "./plan.js" */

/** Milliseconds for which a size must hold before the fire is lit anew. Until then it is stretched. */
const settlingTime = 120;
/** The sizes of the two default recipes, which hold an element's place until its own has been read. */
const likelySizes = { text: { width: 640, height: 288 }, other: { width: 256, height: 256 } };

const noFuel = { width: 1, height: 1, mask: new Uint8Array(1) };
const liveAttributes = /** @type {const} */ (["wind", "strength"]);

const reading = new Queue();

/** @type {CSSStyleSheet | undefined} */
let sharedSheet;

export class BrazierFire extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = [...textAttributes, ...Object.keys(flagAttributes)];

  static get memoryUsed() {
    return usedBytes();
  }

  static get memoryLimit() {
    return Reel.limit;
  }

  static set memoryLimit(bytes) {
    if (typeof bytes !== "number" || !(bytes >= 0)) throw new BrazierError(`memoryLimit: expected a number of bytes, but found ${bytes}`);
    Reel.limit = bytes;
  }

  #screen = new Screen();
  #placeholder = new Placeholder(this);
  #style = new CSSStyleSheet();
  #reader = new RecipeReader(this);
  #fonts = new FontWatcher(() => this.#lightSoon());
  #resizes = new ResizeObserver(() => this.#onResize());
  #visibility = new Visibility(() => {
    if (this.#visibility.isNear) this.#putOff?.();
    this.#tellView();
  });

  /** @type {Player | null} */
  #player = null;
  /** The one that takes its place once it has a picture. @type {Player | null} */
  #nextPlayer = null;
  /** @type {ElementFire | null} */
  #fire = null;
  /** The box that the latest lighting was fitted to. @type {Size | null} */
  #box = null;
  /** Counts lightings, so that one that has been overtaken can tell. */
  #turn = 0;
  /** The lighting that is under way, if one is. @type {{resume: boolean} | null} */
  #lighting = null;
  /** Goes on with a lighting that waits for the element to come near the screen. @type {(() => void) | null} */
  #putOff = null;
  /** A script that asks for the fire gets one, wherever the element is. */
  #isAskedFor = false;
  /** The calls of play() that await a fire. @type {{resolve: () => void, reject: (error: unknown) => void}[]} */
  #plays = [];
  #settling = 0;

  constructor() {
    super();
    if (!sharedSheet) (sharedSheet = new CSSStyleSheet()).replaceSync(sharedStyle);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sharedSheet, this.#style];
    shadow.append(this.#screen.frame, this.#placeholder.node, this.#fonts.samples);
  }

  get fire() {
    this.#askFor();
    return this.#fire;
  }

  get ended() {
    return this.#player?.hasEnded ?? false;
  }

  get replaying() {
    return this.#player?.isReplaying ?? false;
  }

  /** @returns {Promise<void>} */
  play() {
    const wasPaused = isOn(this, "paused");
    this.removeAttribute("paused");
    if (this.#player && !this.#player.isDisposed && (this.#lighting?.resume ?? true)) {
      this.#player.play(wasPaused);
      return Promise.resolve();
    }
    this.#nextPlayer?.play(wasPaused);
    this.#askFor();
    // The last try failed.
    if (this.isConnected && !this.#lighting) this.#light();
    /** @type {Promise<void>} */
    const started = new Promise((resolve, reject) => this.#plays.push({ resolve, reject }));
    // The error event has told of it, so a click's handler need not.
    started.catch(() => {});
    return started;
  }

  pause() {
    this.setAttribute("paused", "");
  }

  #askFor() {
    this.#isAskedFor = true;
    this.#putOff?.();
  }

  connectedCallback() {
    // A property that was set before the script loaded hides ours.
    for (const name of BrazierFire.observedAttributes.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.#style.cssRules.length === 0) {
      this.#style.replaceSync(styleFor(likelySizes[this.hasAttribute("text") ? "text" : "other"], { isConfined: true }));
    }
    this.#placeholder.rename();
    this.#resizes.observe(this.#screen.frame);
    this.#visibility.watch(this);
    this.#light();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#visibility.stop();
    this.#fonts.stop();
    this.#overtake();
    this.#fire?.dispose();
    this.#fire = this.#player = null;
    this.#screen.cut();
    this.#screen.canvas.width = this.#screen.canvas.height = 0;
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (!this.isConnected || value === before) return;
    if (name === "text") this.#placeholder.rename("");
    if (name === "paused") return this.#tellView();
    if (name === "autoplay") {
      const player = this.#nextPlayer ?? this.#player;
      return void (isOn(this, name) && player?.isWaiting && player.play(true));
    }
    const live = liveAttributes.find((live) => live === name);
    if (!live || !value || !(this.#fire || this.#lighting)) return void this.#light();
    // A fire that is being lit catches up when it is shown, but one that awaits its recording would be long about it.
    if (!this.#fire && this.#nextPlayer?.isWaiting) this.#light();
    else this.#steer(live);
  }

  /** @param {(typeof liveAttributes)[number]} name */
  #steer(name) {
    try {
      this.#fire?.[name === "wind" ? "setWind" : "setStrength"](this.#number(name));
      if (this.#view.isStill && !this.#lighting) this.#lightSoon();
    } catch (error) {
      // As with any other attribute, the event comes after the script that set it. A lighting raises its own.
      if (!this.#lighting) queueMicrotask(() => this.#report(error));
    }
  }

  /** @param {(typeof liveAttributes)[number]} name */
  #number(name) {
    const text = this.getAttribute(name);
    if (Number.isNaN(Number(text))) throw new BrazierError(`${name}: expected a number, but found "${text}"`, name);
    return Number(text);
  }

  get #view() {
    const { isNear, isOnScreen, hasReducedMotion } = this.#visibility;
    return { isNear, isOnScreen, hasReducedMotion, isStill: isOn(this, "paused") || hasReducedMotion };
  }

  #tellView() {
    for (const player of [this.#player, this.#nextPlayer]) player?.setView(this.#view);
    this.#showState();
  }

  #showState() {
    const waits = !isOn(this, "autoplay") && this.#plays.length === 0;
    if (this.#player || (this.#lighting && waits)) this.#placeholder.state = "lit";
    else this.#placeholder.state = this.#lighting && this.#visibility.isOnScreen ? "lighting" : "unlit";
  }

  #measure() {
    return { width: this.#screen.frame.clientWidth, height: this.#screen.frame.clientHeight };
  }

  #onResize() {
    const { width, height } = this.#measure();
    if (this.#box && width * height > 0 && (width !== this.#box.width || height !== this.#box.height)) this.#lightSoon();
  }

  #lightSoon() {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#light(this.#lighting ?? { resume: true }), settlingTime);
  }

  /** Gives up any lighting that is under way. */
  #overtake() {
    clearTimeout(this.#settling);
    this.#nextPlayer?.dispose();
    this.#nextPlayer = this.#lighting = this.#putOff = this.#box = null;
    return ++this.#turn;
  }

  /** With `resume`, the fire goes on from where it is, with all that it has been told. */
  async #light({ resume } = { resume: false }) {
    const turn = this.#overtake();
    const isWanted = () => turn === this.#turn;
    this.#lighting = { resume };
    this.#showState();
    /** @type {Recipe | undefined} */
    let recipe;
    try {
      await ready;
      await reading.add(animatingKeys); // in a task of its own, to keep the next one short
      if (isWanted()) await this.#reader.fetch();
      const read = await reading.add(() => (isWanted() ? this.#read(resume) : null));
      if (!read) return;
      const { draft, isBlank, base, steering, commands } = read;
      recipe = read.recipe;
      await this.#fonts.watch(letteringsOf(recipe, getComputedStyle(this)));
      if (!isWanted()) return;
      const fuel = isBlank ? noFuel : await drawFuel(recipe, base, getComputedStyle(this));
      const scene = await reading.add(() => sceneOf(read.recipe, { draft, fuel, commands, mustLoop: isOn(this, "loop") }));
      if (!isWanted()) return;
      const player = resume && this.#player?.isDisposed === false ? this.#player : this.#newPlayer(scene);
      if (!(await player.fit(scene)) || !isWanted()) return;

      this.#fire?.[player === this.#player ? "retire" : "dispose"]();
      this.#fire = ElementFire.of(player, recipe.get("layers"));
      this.#player = player;
      this.#nextPlayer = this.#lighting = null;
      this.#showState();
      for (const name of liveAttributes) if (this.getAttribute(name) !== steering[name]) this.#steer(name);
      for (const { resolve } of this.#plays.splice(0)) resolve();
      const isReplaying = player.isReplaying;
      this.dispatchEvent(new Event("load"));
      if (isReplaying) this.dispatchEvent(new Event("canplaythrough"));
    } catch (error) {
      if (!isWanted()) return;
      this.#nextPlayer?.dispose();
      this.#nextPlayer = this.#lighting = null;
      this.#box ??= this.#fire && this.#measure();
      for (const { reject } of this.#plays.splice(0)) reject(error);
      this.#showState();
      this.#report(error);
    } finally {
      recipe?.dispose();
    }
  }

  /** @param {Scene} scene */
  #newPlayer(scene) {
    const player = new Player(this.#screen, { scene, view: this.#view, waits: !isOn(this, "autoplay") }, {
      onEnd: () => this.dispatchEvent(new Event("ended")),
      onError: (error) => this.#report(error),
      onReplay: () => this.dispatchEvent(new Event("canplaythrough")),
    });
    if (this.#plays.length > 0) player.play(false);
    return (this.#nextPlayer = player);
  }

  /**
   * Takes the size of the attributes' recipe, and fits the recipe to the size that CSS then gives. The caller disposes
   * of the recipe. If the element is far from the screen there is none, and the lighting is put off.
   * @param {boolean} resume
   */
  #read(resume) {
    const read = this.#reader.read();
    const isLit = withRecipe(read.draft, (recipe) => {
      const texts = layersOf(recipe).map((layer) => layer.get("fuel.text"));
      this.#placeholder.rename(read.isBlank ? "" : [...new Set(texts)].join(" ").trim());
      this.#style.replaceSync(styleFor(recipe.size, { isBlocky: hasBlocks(recipe), isConfined: isConfined(this) }));
      const box = this.#measure();
      // One that is hidden may be waiting for its load event to be shown.
      if (!this.#visibility.isNear && !this.#isAskedFor && box.width * box.height > 0) return false;
      this.#box = box;
      read.draft.settings.size = JSON.stringify(canvasFor(recipe, box));
      return true;
    });
    if (!isLit) {
      this.#putOff = () => this.#light({ resume });
      return null;
    }
    const steering = { wind: this.getAttribute("wind"), strength: this.getAttribute("strength") };
    /** @type {Command[]} */
    const commands = steering.strength ? [["setStrength", this.#number("strength")]] : [];
    return { ...read, steering, commands, recipe: withRecipe(read.draft, (recipe) => new Recipe(recipe)) };
  }

  /** @param {unknown} error */
  #report(error) {
    const message = error instanceof Error ? error.message : String(error);
    const isUnhandled = this.dispatchEvent(new ErrorEvent("error", { message, error, cancelable: true }));
    if (isUnhandled) console.error(`<brazier-fire>: ${message}`);
  }
}

for (const name of BrazierFire.observedAttributes) {
  const isFlag = name in flagAttributes;
  Object.defineProperty(BrazierFire.prototype, name, {
    /** @this {Element} */
    get() {
      return isFlag ? isOn(this, name) : this.getAttribute(name);
    },
    /** @this {Element} */
    set(value) {
      const isSet = Boolean(value) && value !== "false";
      if (value === null || value === undefined || (isFlag && isSet === flagAttributes[name])) this.removeAttribute(name);
      else this.setAttribute(name, !isFlag ? value : isSet ? "" : "false");
    },
  });
}
