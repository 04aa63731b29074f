/* global brazier, look, refreshes, shown, until */
// Where <brazier-fire> simulates, and how it spares its page.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { installed, noWorkers, openHtml, pageWith } from "./package.js";

const campfire = "<brazier-fire style=width:96px></brazier-fire>";

test("live fires share one worker, whatever the script is called, and it ends with the last of them", async (context) => {
  copyFileSync(join(installed, "brazier.js"), join(installed, "bundle.js"));
  const endless = `<brazier-fire recipe="engine = 'noise'\nsize = [32, 32]\nloop = false"></brazier-fire>`;
  for (const [script, address] of [["brazier.js", /brazier\.js$/], ["bundle.js", /^blob:/]]) {
    const page = await openHtml(context, `<script src=${script}></script>${endless}${endless}`);
    await page.waitForFunction(() => [...document.querySelectorAll("brazier-fire")].every((element) => look(element).cover > 0.03));
    const [worker, ...others] = page.workers();
    assert.match(worker.url(), address);
    assert.deepEqual([others, page.problems], [[], []]);
    await Promise.all([new Promise((resolve) => worker.on("close", resolve)), page.evaluate(() => document.body.replaceChildren())]);
    await page.close();
  }
});

test("where workers are forbidden it plays the same fire", async (context) => {
  const sums = [];
  const trustedTypes = `<meta http-equiv=Content-Security-Policy content="require-trusted-types-for 'script'">`;
  for (const [policy, workers] of [["", 1], [noWorkers, 0], [trustedTypes, 0]]) {
    const { page, fire, looks, comesToMove } = await pageWith(context, `${policy}<brazier-fire paused style=width:96px></brazier-fire>`);
    sums.push((await looks()).sum);
    assert.equal(page.workers().length, workers);
    await fire.evaluate((element) => (element.paused = false));
    await comesToMove();
    await page.close();
  }
  assert.equal(new Set(sums).size, 1);
});

test("the fire in a worker takes fuel, refuses at once, and can be read", async (context) => {
  const { page, fire, comesToMove } = await pageWith(context, campfire);
  const refusal = await fire.evaluate(({ fire }) => {
    const mask = new Uint8Array(64).fill(255, 49, 51);
    fire.setFuel({ width: 8, height: 8, mask, draw: () => "cannot be sent to a worker" });
    mask.fill(0);
    try {
      fire.setWind(9);
    } catch (error) {
      return fire instanceof brazier.Fire && error instanceof brazier.BrazierError && error.message;
    }
  });
  assert.match(refusal, /^wind: expected a number from -2 to 2/);
  await page.waitForFunction(() => look(document.querySelector("brazier-fire")).across < 0.35);
  const hottestColumn = await fire.evaluate(({ fire }) => {
    const { columns, heat } = fire.field();
    return (heat.indexOf(Math.max(...heat)) % columns) / columns;
  });
  assert.ok(hottestColumn < 0.4);
  await comesToMove();
  assert.deepEqual(page.problems, []);
});

test("a fire far from the screen has its size, and is lit when it comes near", async (context) => {
  // The far one comes first, and so would be lit first.
  const fires = `<brazier-fire id=far preset=torch style=position:absolute;top:5000px></brazier-fire>
    <brazier-fire id=near style=width:64px></brazier-fire>`;
  const count = "<script>lit = []; document.addEventListener('load', ({ target }) => target.id && lit.push(target.id), true)</script>";
  const page = await openHtml(context, `<script src=brazier.js></script>${count}${fires}`);
  await page.waitForFunction(() => window.lit.includes("near"));
  await page.evaluate(() => refreshes(10));
  assert.deepEqual(await page.evaluate(() => window.lit), ["near"]);
  assert.equal((await page.locator("#far").boundingBox()).width, 160);
  await page.locator("#far").scrollIntoViewIfNeeded();
  await page.waitForFunction(() => window.lit.includes("far"));
});

test("a fire that cannot keep up loses detail, and regains it", async (context) => {
  const { page, fire } = await pageWith(context, `${noWorkers}<brazier-fire style=width:128px></brazier-fire>`);
  const takeForAFrame = (milliseconds) =>
    page.evaluate((milliseconds) => {
      let now = 0;
      performance.now = () => (now += milliseconds);
    }, milliseconds);
  const canvas = await fire.locator("canvas").elementHandle();
  await takeForAFrame(40);
  await page.waitForFunction(({ width }) => width < 128, canvas);
  await takeForAFrame(0);
  assert.deepEqual([(await fire.boundingBox()).width, await fire.evaluate(({ fire }) => fire.size.width)], [128, 128]);
  await page.waitForFunction(({ width }) => width === 128, canvas);
});

/** While `isSlow`, each frame seems too costly to keep up with. While `isHolding`, a newly started worker is not heard. */
const slowWorkers = `<script>
  Worker = class extends Worker {
    held = window.isHolding ? (window.held = []) : null;
    set onmessage(listener) {
      super.onmessage = (event) => {
        for (const answer of Array.isArray(event.data) ? event.data : []) answer.milliseconds = window.isSlow ? 100 : 0;
        if (this.held && window.isHolding) this.held.push(() => listener(event));
        else listener(event);
      };
    }
  };
</script>`;

test("a fire burns on while its coarser self is lit, and takes no step too small to matter", async (context) => {
  const recipe = "engine = 'volume'\nsize = [24, 72]\nloop = false\nvolume.depth = 0.02";
  const { page, fire } = await pageWith(context, `${slowWorkers}<brazier-fire recipe="${recipe}"></brazier-fire>`);
  const widths = await fire.evaluate(async (element) => {
    window.isSlow = window.isHolding = true;
    await until(() => window.held?.length > 0);
    const count = shown(element).length;
    await until(() => shown(element).length > count + 3);
    window.isHolding = false;
    for (const deliver of window.held) deliver();
    await until(() => shown(element, "width").at(-1) < 24);
    return [...new Set(shown(element, "width"))];
  });
  assert.deepEqual([widths, page.problems], [[24, 18], []]);
});

test("letters stay sharp where the flames are coarse", async (context) => {
  const recipe = "engine = 'flow'\nsize = [480, 200]\nloop = false\nfuel = { text = 'HI', color = '#0000ff' }";
  const { fire } = await pageWith(context, `<brazier-fire recipe="${recipe}"></brazier-fire>`);
  const [solid, width, wrong] = await fire.evaluate(async (element) => {
    const { width, height } = element.shadowRoot.querySelector("canvas");
    const { data } = element.shadowRoot.querySelector("canvas").getContext("2d").getImageData(0, 0, width, height);
    const { mask } = await brazier.loadFuel(brazier.Recipe.parse(element.recipe), { fontFamily: getComputedStyle(element).fontFamily });
    const isBlue = (i) => data[4 * i] < 4 && data[4 * i + 2] > 251;
    return [mask.filter((cover) => cover === 255).length, width, mask.filter((cover, i) => cover === 255 && !isBlue(i)).length];
  });
  assert.ok(width === 480 && solid > 1000 && wrong < solid / 100, `${[solid, width, wrong]}`);
});
