// From the attributes of a <brazier-fire> to its recipe.
import { Recipe } from "./api.js";
import { BrazierError } from "./core.js";

export const textAttributes = ["preset", "src", "recipe", "text", "image", "palette", "seed", "wind", "strength"];
export const flagAttributes = ["loop", "paused"];

/** @param {string} address */
async function fetchText(address) {
  const response = await fetch(address).catch((error) => {
    throw new BrazierError(`cannot read ${address}: ${error.message}`);
  });
  if (!response.ok) throw new BrazierError(`cannot read ${address}: the server answered ${response.status}`);
  return response.text();
}

export class RecipeReader {
  #element;
  /** The last file, so that a change of size or text does not fetch it again. */
  #file = { src: "", toml: "" };

  /** @param {Element} element */
  constructor(element) {
    this.#element = element;
  }

  /** The caller disposes of the recipe. `base` is what the address of its picture is relative to. */
  async read() {
    const { recipe, base } = await this.#start();
    try {
      for (const kind of ["image", "text"]) {
        const value = this.#element.getAttribute(kind);
        if (value) recipe.setText(`fuel.${kind}`, value);
      }
      for (const [name, key] of [["palette", "paint.palette"], ["seed", "seed"], ["wind", "wind"]]) {
        const value = this.#element.getAttribute(name);
        if (value) recipe.set(key, value);
      }
      recipe.set("loop", this.#element.hasAttribute("loop"));
    } catch (error) {
      recipe.dispose();
      throw error;
    }
    return { recipe, base: this.#element.getAttribute("image") ? document.baseURI : base };
  }

  async #start() {
    const [toml, src, preset, text] = ["recipe", "src", "preset", "text"].map((name) => this.#element.getAttribute(name));
    if (toml !== null) return { recipe: Recipe.parse(toml), base: document.baseURI };
    if (!src) return { recipe: Recipe.preset(preset || (text ? "title" : "campfire")), base: document.baseURI };
    if (this.#file.src !== src) this.#file = { src, toml: await fetchText(src) };
    return { recipe: Recipe.parse(this.#file.toml, src), base: new URL(src, document.baseURI).href };
  }
}
