// The element's canvas, and the dissolve from one source of pictures to the next.

/** Milliseconds. */
const dissolveTime = 400;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size
 */
function penFor(canvas, { width, height }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

export class Screen {
  canvas = document.createElement("canvas");
  /** Holds the canvas, and during a dissolve the outgoing one too. */
  frame = Object.assign(document.createElement("div"), { className: "screen", ariaHidden: "true" });
  #endDissolve = () => {};

  constructor() {
    this.frame.append(this.canvas);
  }

  /** @param {ImageData} picture */
  show(picture) {
    penFor(this.canvas, picture).putImageData(picture, 0, 0);
  }

  /** @param {{width: number, height: number}} size */
  clear(size) {
    this.cut();
    penFor(this.canvas, size).clearRect(0, 0, size.width, size.height);
  }

  /** Ends any dissolve. */
  cut() {
    this.#endDissolve();
  }

  /**
   * Fades out what is showing, while the canvas fades in. Their light is added, so where they agree nothing changes.
   * @param {() => void} onEnd
   * @returns {(picture: ImageData) => void} keeps the outgoing picture moving
   */
  dissolve(onEnd) {
    this.cut();
    const outgoing = document.createElement("canvas");
    penFor(outgoing, this.canvas).drawImage(this.canvas, 0, 0);
    outgoing.style.mixBlendMode = "plus-lighter";
    this.frame.append(outgoing);
    const fadeIn = this.canvas.animate({ opacity: [0, 1] }, dissolveTime);
    outgoing.animate({ opacity: [1, 0] }, { duration: dissolveTime, fill: "forwards" });
    fadeIn.onfinish = this.#endDissolve = () => {
      this.#endDissolve = () => {};
      fadeIn.onfinish = null;
      fadeIn.cancel();
      outgoing.remove();
      onEnd();
    };
    return (picture) => penFor(outgoing, picture).putImageData(picture, 0, 0);
  }
}
