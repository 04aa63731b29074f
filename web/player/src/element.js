// <brazier-fire>: keeps a Player in step with the element's attributes, size and visibility.
import { flagAttributes, RecipeReader, textAttributes } from "./attributes.js";
import { ready } from "./core.js";
import { loadFuel } from "./fuel.js";
import { Player } from "./player.js";

/** @import { Recipe, Size } from "../package/index.js" */

/** Flames are soft, so beyond this the browser may as well enlarge them. */
const mostPixels = 1e6;
const longestSide = 4096;
/** Milliseconds for which a size must hold before the fire is lit anew. Until then it is stretched. */
const settlingTime = 120;

/**
 * The element is as large as its recipe unless CSS says otherwise, and keeps its proportions as a picture does.
 * @param {Size} size
 */
const styleFor = ({ width, height }, blocky = false) => `
  :host { display: inline-block; position: relative; contain: size; contain-intrinsic-width: ${width}px;
          aspect-ratio: ${width} / ${height}; min-width: 0; min-height: 0; }
  :host([hidden]) { display: none; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; border-radius: inherit;
           image-rendering: ${blocky ? "pixelated" : "auto"}; }`;

/**
 * Pixel art keeps its rows, and so its blocks. Other fire takes the display's own pixels.
 * @param {Recipe} recipe
 * @param {Size} box in CSS pixels
 */
function fitTo(recipe, { width, height }) {
  if (width === 0 || height === 0) return;
  const wanted = recipe.get("paint.style") === "pixel" ? recipe.size.height / height : devicePixelRatio;
  const scale = Math.min(wanted, Math.sqrt(mostPixels / (width * height)), longestSide / Math.max(width, height));
  recipe.set("size", [width, height].map((side) => Math.max(1, Math.round(side * scale))));
}

/** Lighting takes a moment. Fires queue for it, so that a page with many still draws and answers in between. */
let queue = Promise.resolve();
const waitInQueue = () => (queue = queue.then(() => new Promise((resolve) => setTimeout(resolve))));

export class BrazierFire extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = [...textAttributes, ...flagAttributes];

  #canvas = document.createElement("canvas");
  #style = new CSSStyleSheet();
  #internals = this.attachInternals();
  #reader = new RecipeReader(this);
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #resizes = new ResizeObserver(() => this.#onResize());
  #sightings = new IntersectionObserver((entries) => {
    this.#isOnScreen = entries[entries.length - 1].isIntersecting;
    this.#startOrStop();
  });

  /** @type {Player | null} */
  #player = null;
  /** The box that the latest lighting was fitted to. @type {Size | null} */
  #box = null;
  /** Counts lightings, so that one that has been overtaken can tell. */
  #turn = 0;
  #isOnScreen = false;
  #settling = 0;
  #animation = 0;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    this.#style.replaceSync(styleFor({ width: 256, height: 256 }));
    shadow.adoptedStyleSheets = [this.#style];
    shadow.append(this.#canvas);
    this.#internals.role = "img";
  }

  get fire() {
    return this.#player?.fire ?? null;
  }

  connectedCallback() {
    this.#resizes.observe(this.#canvas);
    this.#sightings.observe(this);
    this.#reducedMotion.addEventListener("change", this.#startOrStop);
    this.#light();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.#reducedMotion.removeEventListener("change", this.#startOrStop);
    clearTimeout(this.#settling);
    this.#turn++;
    this.#replacePlayer(null);
    this.#canvas.width = this.#canvas.height = 0;
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (!this.isConnected || value === before) return;
    if (name === "paused") return this.#startOrStop();
    if (!this.fire || !value || (name !== "wind" && name !== "strength")) return void this.#light();
    try {
      this.fire[name === "wind" ? "setWind" : "setStrength"](Number(value));
      if (this.#isStill) this.#lightSoon();
    } catch (error) {
      this.#report(error);
    }
  }

  get #isStill() {
    return this.hasAttribute("paused") || this.#reducedMotion.matches;
  }

  #measure() {
    return { width: this.#canvas.clientWidth, height: this.#canvas.clientHeight };
  }

  #onResize() {
    const { width, height } = this.#measure();
    if (this.#box && width * height > 0 && (width !== this.#box.width || height !== this.#box.height)) this.#lightSoon();
  }

  #lightSoon() {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#light({ resume: true }), settlingTime);
  }

  /** With `resume`, a fire that has ignited does not do so again. */
  async #light({ resume = false } = {}) {
    const turn = ++this.#turn;
    clearTimeout(this.#settling);
    /** @type {Recipe | undefined} */
    let recipe;
    try {
      await ready;
      if (turn !== this.#turn) return;
      const read = await this.#reader.read();
      recipe = read.recipe;
      if (turn !== this.#turn) return;
      this.#style.replaceSync(styleFor(recipe.size, recipe.get("paint.style") === "pixel"));
      this.#box = this.#measure();
      fitTo(recipe, this.#box);
      const fuel = await loadFuel(recipe, { base: read.base, fontFamily: getComputedStyle(this).fontFamily });
      await waitInQueue();
      if (turn !== this.#turn) return;
      this.#internals.ariaLabel = String(recipe.get("fuel.text")) || "Fire";
      this.#show(new Player(this.#canvas, recipe, fuel), resume && Number(recipe.get("burn.ignite")) > 0);
    } catch (error) {
      if (turn === this.#turn) this.#report(error);
    } finally {
      recipe?.dispose();
    }
  }

  /**
   * @param {Player} player
   * @param {boolean} resume
   */
  #show(player, resume) {
    const strength = Number(this.getAttribute("strength") || 1);
    try {
      player.fire.setStrength(strength);
    } catch (error) {
      player.fire.dispose();
      throw error;
    }
    if (strength < 1) player.fire.seek(0);
    if (resume) player.skip(Math.min(this.#player?.frame ?? 0, 1e6));
    if (this.#isStill) player.pose();
    player.draw();
    this.#replacePlayer(player);
    this.dispatchEvent(new Event("load"));
  }

  /** @param {Player | null} player */
  #replacePlayer(player) {
    this.#player?.fire.dispose();
    this.#player = player;
    this.#startOrStop();
  }

  #startOrStop = () => {
    cancelAnimationFrame(this.#animation);
    const player = this.#player;
    if (!player || !this.#isOnScreen || this.#isStill) return;
    let before = Infinity;
    /** @param {number} now */
    const animate = (now) => {
      this.#animation = requestAnimationFrame(animate);
      player.play(Math.max(0, now - before) / 1000);
      before = now;
    };
    this.#animation = requestAnimationFrame(animate);
  };

  /** @param {unknown} error */
  #report(error) {
    const message = error instanceof Error ? error.message : String(error);
    const isUnhandled = this.dispatchEvent(new ErrorEvent("error", { message, error, cancelable: true }));
    if (isUnhandled) console.error(`<brazier-fire>: ${message}`);
  }
}

for (const name of BrazierFire.observedAttributes) {
  const isFlag = flagAttributes.includes(name);
  Object.defineProperty(BrazierFire.prototype, name, {
    /** @this {Element} */
    get() {
      return isFlag ? this.hasAttribute(name) : this.getAttribute(name);
    },
    /** @this {Element} */
    set(value) {
      if (isFlag) this.toggleAttribute(name, Boolean(value));
      else if (value === null || value === undefined) this.removeAttribute(name);
      else this.setAttribute(name, value);
    },
  });
}
