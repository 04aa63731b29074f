// One fire on one canvas, shown at its recipe's frame rate whatever the display's is.
import { Fire } from "./api.js";

/** @import { Fuel, Recipe } from "../package/index.js" */

/** After a longer gap the fire carries on where it was, rather than stall the page to catch up. */
const longestGap = 0.1;
/** A frame is shown this much of a frame early rather than a whole refresh late. */
const leeway = 0.25;

export class Player {
  #context;
  #pixels;
  #frameRate;
  /** After this many frames a fire that dies is lit again. */
  #replayAfter;
  /** A clip that ignites or dies is empty at its ends; at this frame it burns. */
  #fullFrame;
  #owed = 0;
  frame = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Recipe} recipe
   * @param {Fuel} [fuel]
   */
  constructor(canvas, recipe, fuel) {
    this.fire = new Fire(recipe, fuel);
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#pixels = new ImageData(recipe.size.width, recipe.size.height);
    this.#frameRate = recipe.frameRate;
    const [ignite, die] = ["burn.ignite", "burn.die"].map((key) => Number(recipe.get(key)) * this.#frameRate);
    this.#replayAfter = die > 0 && recipe.get("repeat") ? recipe.frameCount : Infinity;
    const caught = ignite > 0 ? ignite + this.#frameRate : 0;
    this.#fullFrame = Math.round(die > 0 ? Math.min(caught, Math.max(recipe.frameCount - die, recipe.frameCount / 3)) : caught);
  }

  /** @param {number} frames */
  skip(frames) {
    this.frame += frames;
    if (this.frame < this.#replayAfter) return this.fire.advance(frames / this.#frameRate);
    this.frame %= this.#replayAfter;
    this.fire.seek(this.frame);
  }

  /** Goes on to a moment that makes a good still, unless that has passed. */
  pose() {
    this.skip(Math.max(0, this.#fullFrame - this.frame));
  }

  /** @param {number} seconds */
  play(seconds) {
    this.#owed += Math.min(seconds, longestGap) * this.#frameRate;
    const frames = Math.floor(this.#owed + leeway);
    if (frames < 1) return;
    this.#owed -= frames;
    this.skip(frames);
    this.draw();
  }

  draw() {
    const { canvas } = this.#context;
    const { width, height, data } = this.#pixels;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.fire.paint(data);
    this.#context.putImageData(this.#pixels, 0, 0);
  }
}
