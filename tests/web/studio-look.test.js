// Every panel and dialog can be read, at any size of window. Set STUDIO_SHOTS to a folder to get a screenshot of each.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { faultsInView } from "./legibility.js";
import { quick, sharedTab } from "./studio-session.js";
import { square } from "./studio-tab.js";

const windows = { laptop: [1280, 720], "half a screen": [800, 900], phone: [375, 720] };

const flame = `size = [32, 32]\nduration = 0.1\n${quick}`;

/** It has something of everything, with the longest names that there may be. */
const scene = `# A comment
version = 2
size = [32, 32]
duration = 0.5
fps = 10
layers = ["smoke", "heat", "a-layer-with-the-longest-name", "noise"]
[fuel]
text = "HOT"
[burn]
ignite = 0.1
[animate]
wind = [[0, 0], [0.9, 0.5]]
fuel.scale = { sound = "bass", from = 0.8, to = 1 }
[layer.smoke]
engine = "volume"
opacity = 0
smoke.amount = 1
[layer.heat]
engine = "heat"
blend = "screen"
[layer.noise]
engine = "noise"
paint.palette = "blue"
[layer.a-layer-with-the-longest-name]
engine = "metaball"
animate.fuel.position = [[0, [0.3, 0.6]], [0.2, [0.7, 0.6]]]
`;

const { tab, page } = await sharedTab();

/** Looks at the page as it stands, in each window. */
async function assertLegible(what) {
  const faults = [];
  await page.$$eval("details", (all) => all.forEach((one) => (one.open = true)));
  for (const [name, [width, height]] of Object.entries(windows)) {
    await page.setViewportSize({ width, height });
    faults.push(...(await page.evaluate(faultsInView)).map((fault) => `${what}, on ${name}: ${fault}`));
    if (process.env.STUDIO_SHOTS)
      await page.screenshot({ path: join(process.env.STUDIO_SHOTS, `${what}, ${name}.png`) });
  }
  await page.setViewportSize({ width: 1280, height: 720 });
  assert.deepEqual(faults, []);
}

/** In place of the last. The page's policy lets no style element in. */
const addRule = (rule) =>
  page.evaluate((text) => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(text);
  }, rule);

test("text that is faint, cut off, covered or away from its caret is noticed", async () => {
  await tab.begin(flame);
  for (const [content, fault] of [
    ["#toml-copy .key { background: #7cc4ff }", /"size" has a contrast of 1\./],
    ["#toml-copy .key { margin-left: -5px }", /the caret is off in "size = /],
    ["#save { width: 20px; overflow: hidden }", /"Save" is cut off/],
    ["#save { margin-left: -40px }", /Save.* lies on .*Open/],
  ]) {
    await addRule(content);
    assert.match((await page.evaluate(faultsInView)).join("\n"), fault);
  }
  await addRule("");
});

test("the controls, the layers, the timeline and the recipe can be read", async () => {
  await tab.begin(scene);
  await tab.click(tab.slider("Wind keyframe 2"));
  for (const controls of ["Flame", "Colour", "Effects", "Scene", "Canvas", "Fuel"]) {
    await tab.pick("Controls", controls);
    await assertLegible(`Shared ${controls}`);
  }
  await tab.press("Layer smoke");
  for (const kind of ["Shape", "Picture", "Draw"]) {
    await tab.pick("Kind of fuel", kind);
    await assertLegible(kind);
  }
});

test("mistakes and notices can be read", async () => {
  await tab.begin(`${flame}sead = 2\n`);
  await tab.type("Speed", "fast");
  await tab.drop({ "broken.gpl": "GIMP Palette\nred green\n" });
  await assertLegible("Mistakes");
});

test("the dialogs and the gallery can be read", async () => {
  await tab.begin(`${flame}glow.strength = 1\n`);
  await tab.drop({ "logo.svg": square("red") });
  await tab.press("Export");
  for (const format of ["tgs", "sheet", "ass"]) {
    await page.check(`#export-formats [value=${format}]`);
    await page.waitForSelector('#export-picture[aria-busy="false"]');
    await assertLegible(`Export ${format}`);
  }
  await tab.key("Escape");
  await tab.press("Recipe");
  for (const gallery of ["Recent", "Seeds", "Presets"]) {
    await tab.pick("Gallery", gallery);
    await assertLegible(gallery);
  }
  await tab.press("Add layer");
  await assertLegible("Add layer");
});
