// What the web element takes from its page once it has settled, and how a one-shot answers its cue.
// Times are the processor's, from Chromium's own counters, in a window of 1280x800 with no graphics card.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium, root, scratchFolder, serve } from "../tests/web/browser.js";

const measuredSeconds = 4;
const patience = { polling: 250, timeout: 600_000 };

const fire = (preset, width, height, more = "") =>
  `<brazier-fire preset=${preset} ${more} style="width:${width}px;height:${height}px"></brazier-fire>`;
const small = ["campfire", "torch", "candle", "toon", "fireball", "gas", "ring", "spirit", "blue", "contour"];

/** Runs in the page, before its scripts: notes when the first fire is lit and is whole, and each picture that it shows. */
function keepCounts() {
  const counts = (window.counts = { shown: [] });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    if (this.canvas === document.querySelector("brazier-fire").shadowRoot.querySelector("canvas")) counts.shown.push(performance.now());
    putImageData.apply(this, args);
  };
  for (const type of ["load", "canplaythrough"]) {
    document.addEventListener(type, ({ target }) => target === document.querySelector("brazier-fire") && (counts[type] ??= performance.now() / 1000), true);
  }
}

/** The longest task of the page's own thread in a trace, in milliseconds. */
function longestTask(trace) {
  const events = JSON.parse(trace).traceEvents;
  // The trace also has the browser's own pages.
  const page = events.find(({ name, args }) => name === "EvaluateScript" && args.data?.url?.endsWith("/brazier.js"));
  const tasks = events.filter(({ name, pid, tid }) => name === "RunTask" && pid === page.pid && tid === page.tid);
  assert.ok(tasks.length > 0);
  return tasks.reduce((longest, { tdur = 0 }) => Math.max(longest, tdur), 0) / 1000;
}

const folder = scratchFolder();
const site = await serve(folder);
const browser = await launchChromium();
const system = await browser.newBrowserCDPSession();

/** Opens a page, and waits until all of its fires are replayed. Tracing has a cost of its own, so it ends there. */
async function settled(html) {
  writeFileSync(join(folder, "page.html"), `<!doctype html>${html}<script src=brazier.js></script><body style="margin:0;background:#111">`);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(keepCounts);
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  await page.goto(`${site}/page.html`);
  await page.waitForFunction(() => [...document.querySelectorAll("brazier-fire")].every(({ replaying }) => replaying), null, patience);
  await page.waitForTimeout(1000);
  const longest = longestTask(await browser.stopTracing());
  await page.waitForTimeout(2000);
  const facts = await page.evaluate(() => {
    const { width, height } = document.querySelector("brazier-fire").shadowRoot.querySelector("canvas");
    return { size: `${width}x${height}`, megabytes: window.brazier.BrazierFire.memoryUsed / 1e6, ...window.counts };
  });
  return { page, longest, ...facts };
}

/** What a page that has settled goes on costing. */
async function ratesOf(page) {
  const renderer = await page.context().newCDPSession(page);
  await renderer.send("Performance.enable");
  const sample = async () => ({
    main: (await renderer.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value,
    frames: await page.evaluate(() => window.counts.shown.length),
    all: (await system.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
    seconds: performance.now() / 1000,
  });
  const before = await sample();
  await page.waitForTimeout(1000 * measuredSeconds);
  const after = await sample();
  return (name) => (after[name] - before[name]) / (after.seconds - before.seconds);
}

const report = (name, ...figures) => console.log(`| the element: ${name} | ${figures.join(", ")} |`);

async function banner() {
  const { page, longest, size, megabytes, load, canplaythrough } = await settled(fire("inferno", 1280, 240) + small.map((preset) => fire(preset, 64, 64)).join(""));
  const rate = await ratesOf(page);
  await page.close();
  assert.ok(rate("frames") > 0, "the fire must move");
  report(
    "a 1280x240 `inferno` banner, once settled",
    `${size} at ${rate("frames").toFixed(0)} frames a second`,
    `lit in ${load.toFixed(1)} s and whole in ${canplaythrough.toFixed(1)} s`,
  );
  report(
    "that banner and ten fires of 64x64, once settled",
    `${rate("all").toFixed(2)} cores`,
    `${(100 * rate("main")).toFixed(0)}% of the main thread`,
    `longest task since loading ${longest.toFixed(0)} ms`,
    `${megabytes.toFixed(0)} MB of frames`,
  );
}

async function explosion() {
  const { page, size, megabytes, load } = await settled(fire("explosion", 300, 300, "autoplay=false"));
  const { seconds, frames, frameCount } = await page.evaluate(async () => {
    const element = document.querySelector("brazier-fire");
    const began = performance.now();
    element.play();
    await new Promise((resolve) => (element.onended = resolve));
    const seconds = (performance.now() - began) / 1000;
    return { seconds, frames: window.counts.shown.length, frameCount: window.brazier.Recipe.preset("explosion").frameCount };
  });
  await page.close();
  report(
    "a ready 300-pixel `explosion`, from `play()`",
    `${seconds.toFixed(2)} s`,
    `${frames} of ${frameCount} frames at ${size}`,
    `ready in ${load.toFixed(1)} s`,
    `${megabytes.toFixed(1)} MB of frames`,
  );
}

execFileSync(join(root, "scripts/build-web"), ["player"], { stdio: ["ignore", "ignore", "inherit"] });
copyFileSync(join(root, "build-web/package/brazier.js"), join(folder, "brazier.js"));
await banner();
await explosion();
await browser.close();
