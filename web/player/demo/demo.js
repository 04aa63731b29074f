// The demo page. It is a plain script, so that the page also works when opened from disk.
/* global brazier */
"use strict";

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const stage = /** @type {HTMLElementTagNameMap["brazier-fire"]} */ (document.getElementById("fire"));

/** @typedef {ReturnType<typeof brazier.presets>[number]} Preset */
/** @type {Preset} */
let chosen;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function showSnippet() {
  const quoted = (/** @type {string} */ text) => {
    const safe = text.replaceAll("&", "&amp;");
    return safe.includes('"') ? `'${safe.replaceAll("'", "&#39;")}'` : `"${safe}"`;
  };
  const recipe = stage.recipe === chosen.toml ? { preset: chosen.name } : { recipe: `\n${stage.recipe?.trim()}\n` };
  const attributes = Object.entries({ text: stage.text, wind: stage.wind, strength: stage.strength, ...recipe })
    .map(([name, value]) => (value ? ` ${name}=${quoted(value)}` : ""))
    .join("");
  byId("snippet").textContent = `<script src="brazier.js"></script>\n<brazier-fire${attributes}></brazier-fire>`;
}

/**
 * @param {HTMLElement} element
 * @param {string} toml
 */
function shapeLike(element, toml) {
  const { size } = brazier.Recipe.parse(toml);
  element.style.setProperty("--aspect", String(size.width / size.height));
}

/** @param {string} toml */
function burn(toml) {
  try {
    shapeLike(stage, toml);
  } catch {
    // The element reports it.
  }
  // Taking the recipe away first relights a one-shot that is chosen again.
  stage.recipe = null;
  stage.recipe = toml;
  showSnippet();
}

/** @param {Preset} preset */
function choose(preset) {
  chosen = preset;
  for (const button of byId("presets").querySelectorAll("button")) button.ariaPressed = String(button.value === preset.name);
  stage.wind = null;
  byId("wind").value = String(brazier.Recipe.parse(preset.toml).get("wind"));
  byId("recipe").value = preset.toml;
  burn(preset.toml);
}

function listPresets() {
  const first = ["campfire", "torch", "candle", "toon", "fireball", "inferno", "pixel", "gas", "ring", "retro"];
  const rank = (/** @type {Preset} */ { name }) => (first.includes(name) ? first.indexOf(name) : first.length);
  const presets = brazier.presets().sort((a, b) => rank(a) - rank(b));
  // A picture is lit only once it is scrolled to, and moves only under the pointer.
  const sightings = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      sightings.unobserve(target);
      const button = /** @type {HTMLButtonElement} */ (target);
      const picture = make("brazier-fire", { preset: button.value, paused: true, ariaHidden: "true" });
      button.prepend(picture);
      button.onpointerenter = () => (picture.paused = false);
      button.onpointerleave = () => (picture.paused = true);
    }
  });
  for (const preset of presets) {
    const { name, description } = preset;
    const button = make("button", { value: name, textContent: name, title: description, onclick: () => choose(preset) });
    shapeLike(button, preset.toml);
    byId("presets").append(button);
    sightings.observe(button);
  }
  choose(presets[0]);
}

function listKeys() {
  for (const { name, defaultValue, help } of brazier.keys()) {
    byId("keys").append(
      make("dt", { textContent: `${name} = ${JSON.stringify(defaultValue)}` }),
      make("dd", { textContent: help }),
    );
  }
}

/** While the pointer is down, a disc beneath it is the fuel. */
function letCarry() {
  /** @param {PointerEvent} event */
  const carry = (event) => {
    if (!stage.hasPointerCapture(event.pointerId)) return;
    const sketch = new OffscreenCanvas(stage.clientWidth, stage.clientHeight);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (sketch.getContext("2d", { willReadFrequently: true }));
    pen.arc(event.offsetX, event.offsetY, 0.07 * sketch.height, 0, 2 * Math.PI);
    pen.fill();
    stage.fire?.setFuel(brazier.fuelFrom(pen.getImageData(0, 0, sketch.width, sketch.height)));
  };
  stage.onpointerdown = (event) => {
    stage.setPointerCapture(event.pointerId);
    carry(event);
  };
  stage.onpointermove = carry;
}

brazier.ready.then(() => {
  stage.addEventListener("load", () => (byId("problem").textContent = stage.fire?.warnings.join(" ") ?? ""));
  stage.addEventListener("error", (event) => {
    event.preventDefault();
    byId("problem").textContent = event.message;
  });
  let typing = 0;
  byId("recipe").oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => burn(byId("recipe").value), 200);
  };
  for (const name of /** @type {const} */ (["wind", "strength", "text"])) {
    byId(name).oninput = () => {
      stage[name] = byId(name).value.trim() || null;
      showSnippet();
    };
  }
  byId("ground").oninput = () => (byId("backdrop").className = byId("ground").value);
  listPresets();
  listKeys();
  letCarry();
});
