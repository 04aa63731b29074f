// The demo page. It is a plain script, so that the page also works when opened from disk.
/* global brazier */
"use strict";

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const stage = /** @type {HTMLElementTagNameMap["brazier-fire"]} */ (document.getElementById("fire"));

/** @typedef {ReturnType<typeof brazier.presets>[number]} Preset */
/** @type {Preset} */
let chosen;
/** The last recipe that could be read. @type {InstanceType<typeof brazier.Recipe>} */
let burning;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** What the reader has chosen and typed, in case the browser will not store it. @type {Map<string, string | null>} */
const kept = new Map();

/**
 * @param {string} name
 * @param {string | null} value
 */
function keep(name, value) {
  kept.set(name, value);
  try {
    if (value === null) localStorage.removeItem(`brazier demo ${name}`);
    else localStorage.setItem(`brazier demo ${name}`, value);
  } catch {
    // It lasts as long as the page.
  }
}

/** @param {string} name */
function recall(name) {
  try {
    return kept.has(name) ? kept.get(name) : localStorage.getItem(`brazier demo ${name}`);
  } catch {
    return null;
  }
}

function showSnippet() {
  const quoted = (/** @type {string} */ text) => {
    const safe = text.replaceAll("&", "&amp;");
    return safe.includes('"') ? `'${safe.replaceAll("'", "&#39;")}'` : `"${safe}"`;
  };
  const toml = byId("recipe").value;
  const recipe = toml === chosen.toml ? { preset: chosen.name } : { recipe: `\n${toml.trim()}\n` };
  const attributes = Object.entries({ text: stage.text, strength: stage.strength, ...recipe })
    .map(([name, value]) => (value ? ` ${name}=${quoted(value)}` : ""))
    .join("");
  byId("snippet").textContent = `<script src="brazier.js"></script>\n<brazier-fire${attributes}></brazier-fire>`;
}

/**
 * @param {HTMLElement} element
 * @param {typeof burning} recipe
 */
const shapeLike = (element, { size }) => element.style.setProperty("--aspect", String(size.width / size.height));

function keepEdits() {
  const toml = byId("recipe").value;
  keep(`recipe ${chosen.name}`, toml === chosen.toml ? null : toml);
  byId("reset").hidden = toml === chosen.toml;
  showSnippet();
}

function burn() {
  const toml = byId("recipe").value;
  try {
    burning = brazier.Recipe.parse(toml);
    shapeLike(stage, burning);
    byId("wind").value = String(burning.get("wind"));
  } catch {
    // The element reports it.
  }
  // Taking the recipe away first relights a one-shot that is chosen again.
  stage.recipe = stage.wind = null;
  stage.recipe = toml;
}

/** @param {Preset} preset */
function choose(preset, toml = recall(`recipe ${preset.name}`) ?? preset.toml) {
  chosen = preset;
  keep("preset", preset.name);
  for (const button of byId("presets").querySelectorAll("button")) button.ariaPressed = String(button.value === preset.name);
  byId("recipe").value = toml;
  keepEdits();
  burn();
}

/** The slider writes the recipe's own key, so the two never differ. The fire follows with no restart. */
function followWindSlider() {
  const toml = byId("recipe").value;
  const [topLevel] = toml.split(/^[ \t]*\[[a-z]/m);
  const wind = (stage.wind = byId("wind").value);
  const setting = /^([ \t]*wind[ \t]*=[ \t]*)[^\s#]*/m;
  byId("recipe").value = setting.test(topLevel)
    ? toml.replace(setting, (_, key) => key + wind)
    : toml.replace(/^(#.*\n)*/, (comments) => `${comments}wind = ${wind}\n`);
  keepEdits();
}

/** Milliseconds between the end of a one-shot and its next start. */
const interval = 500;

/** @param {Preset} preset */
function buttonFor(preset) {
  const { name, description, toml } = preset;
  const recipe = brazier.Recipe.parse(toml);
  const isOneShot = !recipe.get("repeat");
  const picture = make("brazier-fire", { preset: name, paused: true, loop: isOneShot, ariaHidden: "true" });
  const button = make("button", {
    value: name,
    title: description,
    ariaPressed: String(preset === chosen),
    onclick: () => choose(preset),
    onpointerenter: () => picture.play(),
    onpointerleave: () => {
      picture.pause();
      // It may have stopped on an empty frame. Put back in its place, it shows its still again.
      if (isOneShot) button.prepend(picture);
    },
  });
  button.append(picture, name);
  shapeLike(button, recipe);
  return button;
}

function listPresets() {
  const first = ["campfire", "torch", "candle", "fireball", "inferno", "bonfire", "explosion", "title", "toon", "pixel"];
  const rank = (/** @type {Preset} */ { name }) => (first.includes(name) ? first.indexOf(name) : first.length);
  const presets = brazier.presets().sort((a, b) => rank(a) - rank(b));
  // Fires are lit in the order that they are asked for, and the stage matters most.
  choose(presets.find(({ name }) => name === recall("preset")) ?? presets[0]);
  const groups = [...new Set(presets.map(({ group }) => group))];
  const tabs = groups.map((group) => make("button", { textContent: group, onclick: () => showGroup(group) }));
  const showGroup = (/** @type {string} */ name) => {
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === name);
    byId("presets").replaceChildren(...presets.filter(({ group }) => group === name).map(buttonFor));
    byId("presets").scrollLeft = 0;
  };
  byId("groups").append(...tabs);
  showGroup(chosen.group);
}

function listKeys() {
  for (const { name, defaultValue, help } of brazier.keys()) {
    byId("keys").append(
      make("dt", { textContent: `${name} = ${JSON.stringify(defaultValue)}` }),
      make("dd", { textContent: help }),
    );
  }
}

/** While the pointer is dragged, a disc beneath it is the fuel. */
function letCarry() {
  stage.onpointerdown = (event) => event.button === 0 && stage.setPointerCapture(event.pointerId);
  stage.onpointermove = (event) => {
    if (!stage.hasPointerCapture(event.pointerId)) return;
    const sketch = new OffscreenCanvas(stage.clientWidth, stage.clientHeight);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (sketch.getContext("2d", { willReadFrequently: true }));
    pen.arc(event.offsetX, event.offsetY, 0.07 * sketch.height, 0, 2 * Math.PI);
    pen.fill();
    stage.fire?.setFuel(brazier.fuelFrom(pen.getImageData(0, 0, sketch.width, sketch.height)));
  };
  stage.onlostpointercapture = async () => {
    const recipe = new brazier.Recipe(burning);
    if (stage.text) recipe.setText("fuel.text", stage.text);
    stage.fire?.setFuel();
    const fuel = await brazier.loadFuel(recipe, { fontFamily: getComputedStyle(stage).fontFamily });
    if (fuel) stage.fire?.setFuel(fuel);
  };
}

brazier.ready.then(() => {
  stage.addEventListener("load", () => {
    byId("problem").textContent = stage.fire?.warnings.join(" ") ?? "";
  });
  // A one-shot would leave the stage empty.
  stage.addEventListener("ended", () => setTimeout(() => stage.ended && stage.play(), interval));
  stage.addEventListener("error", (event) => {
    event.preventDefault();
    byId("problem").textContent = event.message;
  });
  let typing = 0;
  byId("recipe").oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(burn, 200);
    keepEdits();
  };
  byId("reset").onclick = () => choose(chosen, chosen.toml);
  byId("wind").oninput = followWindSlider;
  for (const name of /** @type {const} */ (["strength", "text"])) {
    const value = recall(name);
    if (value) stage[name] = byId(name).value = value;
    byId(name).oninput = () => {
      stage[name] = byId(name).value.trim() || null;
      keep(name, stage[name]);
      showSnippet();
    };
  }
  byId("ground").oninput = () => (byId("backdrop").className = byId("ground").value);
  listPresets();
  listKeys();
  letCarry();
});
