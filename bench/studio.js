// The time from a change in the studio to its first frame on the page, a draft if need be, and then to the fire itself.
// Both are at 512x512 and while the fire plays, in `brazier studio` and in the static page. Arguments pick presets.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { launchChromium, scratchFolder } from "../tests/web/browser.js";
import { hostPage, settled, startProgram, startStatic } from "../tests/web/studio.js";

const rounds = 15;
const cases = {
  campfire: "flow.turbulence",
  title: "flow.turbulence",
  toon: "flow.turbulence",
  bonfire: "volume.turbulence",
  chimney: "volume.turbulence",
  contour: "noise.contrast",
  retro: "heat.cooling",
  droplets: "metaball.spread",
};

/** Runs in the page: moves a slider, and waits for an element's attribute to say "false" again. */
function timeChange([key, travel, id, attribute]) {
  const watched = document.getElementById(id);
  const slider = document.querySelector(`[data-key="${key}"] [type=range]`);
  return new Promise((resolve) => {
    const start = performance.now();
    const observer = new MutationObserver(() => {
      if (watched.getAttribute(attribute) === "true") return;
      observer.disconnect();
      resolve(performance.now() - start);
    });
    slider.valueAsNumber = travel;
    slider.dispatchEvent(new Event("input"));
    observer.observe(watched, { attributeFilter: [attribute] });
  });
}

/** In milliseconds: the median for a first frame, and one time for the fire itself. */
async function timesOn(studio, preset) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(300_000);
  await page.goto(studio.address);
  await settled(page);
  await page.waitForFunction(() =>
    [...document.querySelectorAll("#gallery .card canvas")].slice(0, 6).every(({ width }) => width > 1),
  );
  const times = [];
  const recipes = new Set();
  for (let round = 0; round < rounds; ++round) {
    await page.waitForTimeout(170);
    times.push(await page.evaluate(timeChange, [cases[preset], 0.2 + 0.02 * round, "sheet", "data-stale"]));
    recipes.add(await page.inputValue("#toml"));
  }
  const sharp = await page.evaluate(timeChange, [cases[preset], 0.55, "stage", "aria-busy"]);
  assert.equal(recipes.size, rounds, "each change must make another recipe");
  assert.equal(await page.locator(".notice.bad").count(), 0, "each recipe must make a fire");
  await page.close();
  await studio.stop();
  return { first: times.sort((a, b) => a - b)[rounds >> 1], sharp };
}

/** All that the static page asks its host for on a first visit, each file gzipped. */
async function bytesBeforeFirstFire() {
  const [host, page] = await Promise.all([hostPage(), browser.newPage()]);
  const sizes = new Map();
  host.change = (name, bytes) => (sizes.set(name, gzipSync(bytes).length), bytes);
  await page.goto(host.address);
  await page.waitForSelector('body:not(.starting) #sheet[data-stale="false"]');
  await Promise.all([page.close(), host.stop()]);
  return [...sizes.values()].reduce((a, b) => a + b);
}

const browser = await launchChromium();
for (const preset of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(cases)) {
  const native = await timesOn(await startProgram(scratchFolder(), preset, "--size", "512x512"), preset);
  const page = await timesOn(await startStatic(scratchFolder(), preset, "--size", "512x512"), preset);
  for (const [which, what] of [
    ["first", `its first frame: ${preset}, 512x512, median`],
    ["sharp", `the fire itself: ${preset}, 512x512, once`],
  ]) {
    const ofPage = `${page[which].toFixed(0)} ms, ${(page[which] / native[which]).toFixed(2)}x`;
    console.log(`| studio, a change to ${what} | ${native[which].toFixed(0)} ms; the static page ${ofPage} |`);
  }
}
const megabytes = ((await bytesBeforeFirstFire()) / 1e6).toFixed(2);
console.log(`| the static page, fetched before the first fire burns, gzipped | ${megabytes} MB |`);
await browser.close();
