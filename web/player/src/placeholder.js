// What stands for a fire that cannot be seen: its name for screen readers, its words as plain text, and a glow while it
// is being lit. None of it needs the core.

export class Placeholder {
  node = document.createElement("div");
  #words = document.createElement("span");
  #element;
  #internals;
  /** The texts that the recipe burns, once it has been read. */
  #recipeText = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    this.#internals = element.attachInternals();
    this.#internals.role = "img";
    this.node.className = "placeholder";
    this.node.part.add("placeholder");
    this.node.append(this.#words);
    // The parser adds an element's content after it has made the element.
    new MutationObserver(() => this.rename()).observe(element, { childList: true, characterData: true, subtree: true });
  }

  rename(recipeText = this.#recipeText) {
    this.#recipeText = recipeText;
    const name = this.#element.getAttribute("text")?.trim() || this.#element.textContent?.trim() || recipeText;
    this.#internals.ariaLabel = name || "Fire";
    this.#words.textContent = name;
    this.#words.style.setProperty("--letters", String(name.length || 1));
  }

  /** @param {"unlit" | "lighting" | "lit"} state */
  set state(state) {
    this.node.className = `placeholder ${state}`;
  }
}
