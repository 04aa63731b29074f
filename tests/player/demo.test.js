/* global look, next */
// The demo page, opened from disk.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { built, open, pageWith } from "./package.js";

const openDemo = (context, options) => open(context, pathToFileURL(join(built, "demo/index.html")).href, options);

async function choose(page, preset) {
  const group = await page.evaluate((preset) => window.brazier.ready.then(() => window.brazier.presets().find(({ name }) => name === preset).group), preset);
  const button = page.locator(`#presets button[value=${preset}]`);
  if ((await button.count()) === 0) await page.locator("#groups button", { hasText: group }).click();
  await button.click();
}

test("the demo shows the presets in their groups, follows its editor, and gives code that works", async (context) => {
  const page = await openDemo(context, { reducedMotion: "reduce" });
  const turnsBlue = (page, selector) =>
    page.waitForFunction((selector) => {
      const { red, blue } = look(document.querySelector(selector));
      return blue > red;
    }, selector);
  await choose(page, "torch");
  const [listed, presets] = await page.evaluate(() => [
    [...document.querySelectorAll("#groups button")].reverse().flatMap((tab) => {
      tab.click();
      return [...document.querySelectorAll("#presets button")].map(({ value }) => `${tab.textContent}: ${value}`);
    }),
    window.brazier.presets().map(({ group, name }) => `${group}: ${name}`),
  ]);
  assert.deepEqual(listed.sort(), presets.sort());
  assert.match(await page.locator("#snippet").textContent(), /<brazier-fire preset="torch">/);

  await page.fill("#recipe", "wnid = 1");
  await page.locator("#problem", { hasText: 'did you mean "wind"' }).waitFor();
  const toml = `# Tom's "fire" &amp; </brazier-fire>\nengine = "flow"\npaint.palette = 'blue'`;
  await page.fill("#recipe", toml);
  await turnsBlue(page, "#fire");
  assert.equal(await page.locator("#problem").textContent(), "");
  assert.deepEqual(page.problems, []);

  const pasted = await pageWith(context, await page.locator("#snippet").textContent());
  assert.equal((await pasted.fire.getAttribute("recipe")).trim(), toml);
  await turnsBlue(pasted.page, "brazier-fire");
  assert.deepEqual(pasted.page.problems, []);
});

test("edits outlast a change of preset and a reload, the slider writes the recipe's wind, and errors are in sight", async (context) => {
  const page = await openDemo(context, { reducedMotion: "reduce", viewport: { width: 1280, height: 800 } });
  await choose(page, "torch");
  const preset = await page.inputValue("#recipe");
  await page.fill("#recipe", "wnid = 1");
  await page.evaluate(() => scrollTo(0, 0));
  const { y, height } = await page.locator("#problem", { hasText: "wnid" }).boundingBox();
  assert.ok(y > 0 && y + height <= 800);

  await page.fill("#recipe", "# Mine\nengine = 'flow'\n[flow]\nheight = 0.4");
  await page.fill("#wind", "0.5");
  await page.fill("#wind", "1");
  const edited = "# Mine\nwind = 1\nengine = 'flow'\n[flow]\nheight = 0.4";
  assert.equal(await page.inputValue("#recipe"), edited);
  await page.fill("#recipe", edited.replace("wind = 1", "wind = -1"));
  await page.waitForFunction(() => look(document.querySelector("#fire")).across < 0.45);
  assert.equal(await page.inputValue("#wind"), "-1");

  await choose(page, "candle");
  await choose(page, "torch");
  assert.match(await page.inputValue("#recipe"), /^# Mine\nwind = -1/);
  await page.reload();
  await page.locator("#presets button[value=torch][aria-pressed=true]").waitFor();
  assert.match(await page.inputValue("#recipe"), /^# Mine\nwind = -1/);
  await page.click("#reset");
  assert.equal(await page.inputValue("#recipe"), preset);
});

test("a swipe scrolls, a carried fire goes back, and a one-shot ends and comes again", async (context) => {
  const page = await openDemo(context, { viewport: { width: 360, height: 800 }, isMobile: true, hasTouch: true });
  const stage = await page.locator("#fire").elementHandle();
  const comesTo = (measure, least, most) =>
    page.waitForFunction(([stage, measure, least, most]) => {
      const value = look(stage)[measure];
      return value >= least && value <= most;
    }, [stage, measure, least, most], { polling: 100 });
  await comesTo("cover", 0.03, 1);

  const { x, y, width, height } = await stage.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 8, y + height / 2);
  await comesTo("across", 0, 0.3);
  await page.mouse.up();
  await comesTo("across", 0.45, 0.55);

  const touches = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => touches.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (let step = 0; step < 6; step++) await touch(step ? "touchMove" : "touchStart", [{ x: x + width / 2, y: y + 200 - 30 * step }]);
  await touch("touchEnd", []);
  await page.waitForFunction(() => scrollY > 50);

  await choose(page, "burst");
  await stage.scrollIntoViewIfNeeded();
  await stage.evaluate(async (stage) => {
    await next(stage, "ended");
    await next(stage, "ended");
  });
  await comesTo("cover", 0.01, 1);
  assert.deepEqual(page.problems, []);
});
