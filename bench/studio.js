// The time from a change in the studio to its first frame on the page, at 512x512 and while the fire plays.
import assert from "node:assert/strict";
import { launchChromium, scratchFolder } from "../tests/web/browser.js";
import { settled, startStudio } from "../tests/web/studio.js";

const rounds = 15;
const cases = [
  ["campfire", "flow.turbulence"],
  ["title", "flow.turbulence"],
  ["toon", "flow.turbulence"],
  ["contour", "noise.contrast"],
  ["retro", "heat.cooling"],
  ["droplets", "metaball.spread"],
];

/** Runs in the page: moves a slider, and waits for the preview to have been drawn from the new recipe. */
function timeChange([key, travel]) {
  const stage = document.getElementById("stage");
  const slider = document.querySelector(`[data-key="${key}"] [type=range]`);
  return new Promise((resolve) => {
    const start = performance.now();
    const observer = new MutationObserver(() => {
      if (stage.ariaBusy === "true") return;
      observer.disconnect();
      resolve(performance.now() - start);
    });
    observer.observe(stage, { attributeFilter: ["aria-busy"] });
    slider.valueAsNumber = travel;
    slider.dispatchEvent(new Event("input"));
  });
}

const folder = scratchFolder();
const browser = await launchChromium();
for (const [preset, key] of cases) {
  const studio = await startStudio(folder, preset, "--size", "512x512");
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(studio.address);
  await settled(page);
  await page.waitForFunction(() =>
    [...document.querySelectorAll(".card canvas")].slice(0, 10).every(({ width }) => width > 1),
  );
  const times = [];
  const recipes = new Set();
  for (let round = 0; round < rounds; ++round) {
    await page.waitForTimeout(170);
    times.push(await page.evaluate(timeChange, [key, 0.2 + 0.02 * round]));
    recipes.add(await page.inputValue("#toml"));
  }
  assert.equal(recipes.size, rounds, "each change must make another recipe");
  assert.equal(await page.locator(".notice.bad").count(), 0, "each recipe must make a fire");
  const median = times.sort((a, b) => a - b)[rounds >> 1];
  console.log(`| studio, a change to its first frame: ${preset}, 512x512, median | ${median.toFixed(0)} ms |`);
  await page.close();
  await studio.stop();
}
await browser.close();
