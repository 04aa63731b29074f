// Plays SVG and Lottie files in their real players, and holds each picture against our own painting.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { brazier, launchChromium, root, scratchFolder, serve } from "./browser.js";
import { lottiePlayers, overlaps, pageWith, seekSvg } from "./vector-players.js";

const frames = 6;
const fps = 5;
const folder = scratchFolder();
const render = (...args) => brazier(folder, "render", join(root, "tests/support/keyhole.toml"), ...args);
render("-o", "fire.svg", "-o", "fire.json", "-o", "clear_%d.png");
render("--background", "black", "-o", "black.svg", "-o", "black.json", "-o", "black_%d.png");
render("--set", "repeat=false", "-o", "once.svg");
const renderScene = (...args) => brazier(folder, "render", join(root, "tests/support/scene.toml"), ...args);
renderScene("--set", "layer.front.blend=screen", "-o", "scene.svg", "-o", "scene.json", "-o", "scene_%d.png");

const fading = ["--set", "animate.opacity=[[0, 0.5], [0.6, 0.8]]"];
render(...fading, "-o", "fading.svg", "-o", "fading.json", "-o", "fading_%d.png");

const site = await serve(folder);
const browser = await launchChromium();
after(() => browser.close());

const open = (html, on = browser) => pageWith(on, site, html);

/** The painted frame that the page shows: each channel, and so each band, must overlap it by 0.97. Or -1. */
async function shown(page, painting = "clear") {
  const urls = Array.from({ length: frames }, (_, frame) => `/${painting}_${frame}.png`);
  return (await overlaps(page, urls)).findIndex((overlap) => overlap >= 0.97);
}

// Just after the start of each frame, in its middle and just before its end, and then over the loop point.
const moments = [...Array.from({ length: frames }, (_, frame) => [frame + 0.01, frame + 0.5, frame + 0.99]).flat(), 0];

test("an SVG plays inside <img>, one whole frame at a time", { timeout: 120_000 }, async () => {
  const page = await open('<img src="fire.svg">');
  const seen = new Set();
  while (seen.size < frames) {
    seen.add(await shown(page));
    assert.ok(!seen.has(-1));
  }
  await page.close();
});

test("an SVG shows each frame at its time, and comes round", async () => {
  const page = await open(readFileSync(join(folder, "black.svg"), "utf8"));
  for (const moment of [...moments, frames + 0.01, 100 * frames + 3.5]) {
    await seekSvg(page, moment / fps);
    assert.equal(await shown(page, "black"), Math.floor(moment) % frames, `at ${moment}`);
  }
});

test("an SVG shows layers with their blend and opacity", async () => {
  const page = await open(readFileSync(join(folder, "scene.svg"), "utf8"));
  for (let frame = 0; frame < frames; frame++) {
    await seekSvg(page, (frame + 0.5) / fps);
    assert.equal(await shown(page, "scene"), frame);
  }
});

test("an SVG that does not repeat stays on its last frame", async () => {
  const page = await open(readFileSync(join(folder, "once.svg"), "utf8"));
  await seekSvg(page, (frames + 1.5) / fps);
  assert.equal(await shown(page), frames - 1);
});

test("an SVG stands still for those who ask for less motion", async (context) => {
  // Inside <img>, only the setting for the whole browser counts.
  const calm = await launchChromium(["--force-prefers-reduced-motion"]);
  context.after(() => calm.close());
  for (const [name, painting] of [["fire", "clear"], ["fading", "fading"]]) {
    const page = await open(`<img src="${name}.svg">`, calm);
    for (let look = 0; look < 4; look++) {
      assert.equal(await shown(page, painting), 0);
      await sleep(1000 / fps);
    }
  }
});

for (const [name, load] of Object.entries(lottiePlayers(browser, site))) {
  test(`${name} shows each frame of a Lottie file, and only it`, async () => {
    const page = await load("fire.json");
    for (const moment of [...moments, 1, 2, 3]) {
      await page.evaluate((frame) => window.seek(frame), moment);
      assert.equal(await shown(page), Math.floor(moment), `at ${moment}`);
    }
  });

  test(`${name} shows layers with their blend and opacity`, async () => {
    const page = await load("scene.json");
    for (let frame = 0; frame < frames; frame++) {
      await page.evaluate((at) => window.seek(at), frame + 0.5);
      assert.equal(await shown(page, "scene"), frame);
    }
  });

  test(`${name} fades a layer's bands as one picture`, async () => {
    const page = await load("fading.json");
    for (const frame of [0, 3, 5]) {
      await page.evaluate((at) => window.seek(at), frame + 0.5);
      assert.equal(await shown(page, "fading"), frame);
    }
  });

  test(`${name} shows the background`, async () => {
    const page = await load("black.json");
    await page.evaluate(() => window.seek(3.5));
    assert.equal(await shown(page, "black"), 3);
  });
}
