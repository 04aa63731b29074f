// Whether an element can be seen, or soon may be.

/** A fire is lit this far from the screen, so that it is ready when it is scrolled to. */
const nearness = "50%";

export class Visibility {
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #observers;
  #onChange;

  isOnScreen = false;
  isNear = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#observers = /** @type {const} */ ([["isOnScreen", "0px"], ["isNear", nearness]]).map(([name, rootMargin]) => {
      /** @param {IntersectionObserverEntry[]} entries */
      const onCrossing = (entries) => {
        this[name] = entries[entries.length - 1].isIntersecting;
        onChange();
      };
      return new IntersectionObserver(onCrossing, { rootMargin });
    });
  }

  get hasReducedMotion() {
    return this.#reducedMotion.matches;
  }

  /** @param {Element} element */
  watch(element) {
    for (const observer of this.#observers) observer.observe(element);
    this.#reducedMotion.addEventListener("change", this.#onChange);
  }

  stop() {
    for (const observer of this.#observers) observer.disconnect();
    this.#reducedMotion.removeEventListener("change", this.#onChange);
    this.isOnScreen = this.isNear = false;
  }
}
