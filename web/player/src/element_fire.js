// The element's `fire` property: a Fire whose flames may be on another thread, or recorded.
import { Fire } from "./api.js";
import { withRecipe } from "./plan.js";

/** @import * as Api from "../package/index.js" */
/** @import { Player } from "./player.js" */

/**
 * Changes are passed on to wherever the fire burns. Beneath is a fire of one pixel with no flames, which refuses a bad
 * argument at once, and with the usual message.
 */
export class ElementFire extends Fire {
  #player;
  #isRetired = false;

  /**
   * @param {Player} player
   * @param {Api.Value} layers the names of its recipe's
   */
  static of(player, layers) {
    return withRecipe({ toml: 'engine = "none"\nsize = [1, 1]', settings: {} }, (recipe) => {
      recipe.set("layers", layers);
      return new ElementFire(recipe, player);
    });
  }

  /**
   * @param {Api.Recipe} recipe
   * @param {Player} player
   */
  constructor(recipe, player) {
    super(recipe);
    this.#player = player;
  }

  /** Throws once it has been disposed of. */
  get #livePlayer() {
    void super.size;
    return this.#player;
  }

  /** @type {Api.Fire["seek"]} */
  seek(frame) {
    super.seek(frame);
    this.#player.tell(["seek", frame]);
  }

  /** @type {Api.Fire["advance"]} */
  advance(seconds) {
    super.advance(seconds);
    this.#player.tell(["advance", Number(seconds)]);
  }

  /** @type {Api.Fire["setFuel"]} */
  setFuel(fuel) {
    super.setFuel(fuel);
    this.#player.tell(["setFuel", fuel ? copyOf(fuel) : undefined]);
  }

  /** @type {Api.Fire["setStrength"]} */
  setStrength(strength) {
    super.setStrength(strength);
    this.#player.tell(["setStrength", Number(strength)]);
  }

  /** @type {Api.Fire["setWind"]} */
  setWind(wind) {
    super.setWind(wind);
    this.#player.tell(["setWind", Number(wind)]);
  }

  /** @type {Api.Fire["paint"]} */
  paint(rgba) {
    this.#livePlayer.bringToPage().paint(rgba);
  }

  trace() {
    return this.#livePlayer.bringToPage().trace();
  }

  field() {
    return this.#livePlayer.bringToPage().field();
  }

  fuel() {
    return this.#livePlayer.bringToPage().fuel();
  }

  get size() {
    return this.#livePlayer.size;
  }

  get warnings() {
    return [...this.#livePlayer.warnings];
  }

  /** Another takes its place, and may go on with its player. */
  retire() {
    this.#isRetired = true;
    super.dispose();
  }

  dispose() {
    super.dispose();
    if (!this.#isRetired) this.#player.dispose();
  }
}

/**
 * The caller may go on to draw in its own, and that may have members that cannot be sent to a worker.
 * @param {Api.Fuel} fuel
 * @returns {Api.Fuel}
 */
function copyOf({ width, height, mask, colors, layers }) {
  const entries = layers && Object.entries(layers).map(([name, fuel]) => [name, copyOf(fuel)]);
  return { width, height, mask: mask?.slice(), colors: colors?.slice(), layers: entries && Object.fromEntries(entries) };
}
