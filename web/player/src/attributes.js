// From the attributes of a <brazier-fire> to its recipe.
import { BrazierError } from "./core.js";

/** @import { Draft } from "./plan.js" */

export const textAttributes = ["preset", "src", "recipe", "text", "image", "palette", "seed", "wind", "strength"];
/** Each with what it is when it is absent. @type {Record<string, boolean>} */
export const flagAttributes = { loop: false, paused: false, autoplay: true };

/**
 * React 18 and others write a false property as the attribute "false".
 * @param {Element} element
 * @param {string} name
 */
export function isOn(element, name) {
  const value = element.getAttribute(name);
  return value === null ? flagAttributes[name] : value.trim().toLowerCase() !== "false";
}

/** The key that each attribute sets. */
const keyOf = { image: "fuel.image", text: "fuel.text", palette: "paint.palette", seed: "seed", wind: "wind" };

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

  #get(/** @type {string} */ name) {
    return this.#element.getAttribute(name);
  }

  /** Call it before read(). */
  async fetch() {
    const src = this.#get("src");
    if (!src || this.#get("recipe") !== null || this.#file.src === src) return;
    const toml = await fetchText(src);
    if (this.#get("src") === src) this.#file = { src, toml };
  }

  /** `base` is what the address of a picture is relative to. A title whose text has been cleared `isBlank`. */
  read() {
    const [toml, src, preset, text, image] = ["recipe", "src", "preset", "text", "image"].map((name) => this.#get(name));
    const isBlank = text === "" && toml === null && !src && !preset && !image;
    const isFile = toml === null && src;
    /** @type {Draft} */
    const draft = { settings: {} };
    if (toml !== null) draft.toml = toml;
    else if (src) Object.assign(draft, { toml: this.#file.toml, source: src });
    else draft.preset = preset || (text || isBlank ? "title" : "campfire");
    for (const [name, key] of Object.entries(keyOf)) {
      const value = this.#get(name);
      if (value) draft.settings[key] = value;
    }
    return { draft, isBlank, base: isFile && !image ? new URL(src, document.baseURI).href : document.baseURI };
  }
}
