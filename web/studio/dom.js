// Building the page. Strings always become text nodes, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An attribute whose name starts with "on" is a listener, and one that is false or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new TypeError(`#${id} is not a ${kind.name}`);
  return element;
}

/** @param {string} name of a rule in icons.css */
export const icon = (name) => el("i", { class: `icon ${name}`, "aria-hidden": "true" });

/**
 * @param {string} name of the icon
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const iconButton = (name, label, onclick) =>
  el("button", { type: "button", class: "quiet", "aria-label": label, title: label, onclick }, icon(name));

/** Only if it differs, or a screen reader would say a status again. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Unless it starts with the name of a file or a key. @param {string} words */
export const capitalised = (words) => words.replace(/^[a-z](?!\S*\.\w)/, (letter) => letter.toUpperCase());

/** @param {string} words */
export const sentence = (words) => capitalised(words).replace(/[^.]$/, "$&.");

/** "a, b and c". @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** More than a recipe may hold, so that a huge paste is refused in words, and is not too large to send. */
export const longestText = 70_000;

let lastId = 0;
export const newId = () => `id${++lastId}`;

/**
 * One of a few. They are radio buttons, so the keyboard works as people expect.
 * @param {string} label
 * @param {Record<string, string>} options each value's label
 * @param {(value: string) => void} onPick
 * @param {string} look the group's class
 */
export function choices(label, options, onPick, look = "segments") {
  const name = newId();
  const inputs = Object.keys(options).map((value) =>
    el("input", { type: "radio", name, value, onchange: () => onPick(value) }),
  );
  const labels = inputs.map((input) =>
    el("label", { "data-value": input.value }, input, el("span", {}, options[input.value])),
  );
  return {
    element: el("div", { class: look, role: "radiogroup", "aria-label": label }, ...labels),
    labels,
    /** @param {unknown} value */
    show: (value) => inputs.forEach((input) => (input.checked = input.value === value)),
  };
}

/**
 * Makes a grid of buttons one stop for Tab, with the arrow keys to go between them.
 * @param {HTMLElement[]} buttons
 */
export function rove(buttons) {
  buttons.forEach((button, index) => {
    button.tabIndex = index === 0 ? 0 : -1;
    button.onfocus = () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
    button.onkeydown = (event) => {
      const columns = buttons.filter((other) => other.offsetTop === buttons[0].offsetTop).length;
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
      if (!step) return;
      event.preventDefault();
      buttons[index + step]?.focus();
    };
  });
  return buttons;
}

/**
 * Follows one press of a pointer until it is let go.
 * @param {HTMLElement} element
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} onMove
 * @param {() => void} [onEnd]
 */
export function follow(element, press, onMove, onEnd) {
  element.setPointerCapture(press.pointerId);
  element.addEventListener("pointermove", onMove);
  const end = () => {
    element.removeEventListener("pointermove", onMove);
    onEnd?.();
  };
  element.addEventListener("lostpointercapture", end, { once: true });
}

/** @param {HTMLCanvasElement} canvas @param {ImageData} picture */
export function paint(canvas, picture) {
  const { width, height } = picture;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
}

/**
 * An address of the blob: kind would let an SVG that is opened in a tab run its scripts as this page.
 * @param {Blob} picture
 * @returns {Promise<string>}
 */
export function dataAddressOf(picture) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(picture);
  });
}

/** @param {string} accept @returns {Promise<File[]>} */
export function pickFiles(accept) {
  return new Promise((resolve) => {
    const input = el("input", { type: "file", accept, multiple: true });
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** @param {File} file */
export function download(file) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
