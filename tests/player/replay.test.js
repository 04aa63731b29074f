/* global brazier, look, next, refreshes, shown, until */
// <brazier-fire> computes a fire that nobody steers once, replays it, and plays a one-shot on cue.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brazier as command } from "../web/browser.js";
import { folder, noWorkers, pageWith } from "./package.js";

/** Cheap fires, whose frames all differ. On black they are opaque, and a canvas keeps their colours exactly. */
const loop = "engine = 'noise'\nsize = [32, 32]\nduration = 0.4\nbackground = 'black'\n";
const oneShot = "engine = 'flow'\nsize = [32, 32]\nduration = 0.5\nloop = false\nrepeat = false\nburn = { ignite = 0.1, die = 0.2 }\n";
const fireOf = (recipe, attributes = "") => `<brazier-fire recipe="${recipe}" ${attributes}></brazier-fire>`;

/** The checksum of each frame, as the API paints it. */
const framesOf = (page, toml, count) =>
  page.evaluate(([toml, count]) => {
    const recipe = brazier.Recipe.parse(toml);
    const fire = new brazier.Fire(recipe);
    const rgba = new Uint8Array(4 * fire.size.width * fire.size.height);
    return Array.from({ length: count ?? recipe.frameCount }, (_, frame) => {
      fire.seek(frame);
      fire.paint(rgba);
      return window.checksumOf(rgba);
    });
  }, [toml, count]);

/** Each refresh then lasts a sixtieth of a second for the page, however slow the machine is. */
const evenRefreshes = `<script>{
  const request = requestAnimationFrame;
  let [real, even] = [0, 0];
  requestAnimationFrame = (callback) => request((now) => {
    if (now !== real) [real, even] = [now, even + 1000 / 60];
    callback((window.refreshTime = even));
  });
}</script>`;

const comesToReplay = (page) => page.waitForFunction(() => [...document.querySelectorAll("brazier-fire")].every((element) => element.replaying));
const comesTo = async (condition) => {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
};

test("a banner shows a draft at once, dissolves into every pixel of the command's frames, and rests unseen", async (context) => {
  const recipe = "engine = 'noise'\nsize = [640, 120]\nduration = 0.5\nbackground = 'black'";
  const { page, fire } = await pageWith(context, `${fireOf(recipe)}<p style=height:3000px>`);
  await comesToReplay(page);
  const [widths, dissolves] = await fire.evaluate((element) => [[...new Set(shown(element, "width"))], window.dissolves]);
  assert.ok(widths[0] < 640 && widths.at(-1) === 640 && dissolves > 0, `${widths}, ${dissolves}`);
  // While there is room it keeps its frames unpacked too, and it gives them up when there is not.
  const loose = 4 * 640 * 120 * 15;
  await page.waitForFunction((loose) => brazier.BrazierFire.memoryUsed > loose, loose);
  const used = await fire.evaluate(async (element, loose) => {
    brazier.BrazierFire.memoryLimit = loose;
    const count = shown(element).length;
    await until(() => shown(element).length > count + 5);
    return brazier.BrazierFire.memoryUsed;
  }, loose);
  assert.ok(used > 0 && used < loose / 3, String(used));

  writeFileSync(join(folder, "banner.toml"), recipe);
  const native = command(folder, "render", "banner.toml", "--frames", "7:8", "--format", "rgba", "-o", "-");
  const replayed = await fire.evaluate(async (element) => {
    element.pause();
    const count = shown(element).length;
    element.fire.seek(7 + 15);
    await until(() => shown(element).length > count);
    return [...element.shadowRoot.querySelector("canvas").getContext("2d").getImageData(0, 100, 640, 1).data];
  });
  assert.ok(replayed.every((byte, i) => Math.abs(byte - native[4 * 640 * 100 + i]) <= 1) && new Set(replayed).size > 20);

  await fire.evaluate((element) => element.play());
  // Only the worker that unpacks frames is left.
  await comesTo(() => page.workers().length === 1);
  await page.evaluate(() => scrollTo(0, 2500));
  const work = await page.evaluate(async () => {
    await refreshes(8);
    let calls = 0;
    const [request, post] = [requestAnimationFrame, Worker.prototype.postMessage];
    window.requestAnimationFrame = (callback) => (calls++, request(callback));
    Worker.prototype.postMessage = function (...args) {
      calls++;
      post.apply(this, args);
    };
    for (let i = 0; i < 10; i++) await new Promise(request);
    return calls;
  });
  assert.deepEqual([work, page.problems], [0, []]);
});

test("a loop goes round in order, after any catching, and equal fires share their frames", async (context) => {
  const catching = `${loop}burn.ignite = 0.2`;
  const { page } = await pageWith(context, evenRefreshes + fireOf(loop) + fireOf(catching));
  await comesToReplay(page);
  for (const [index, recipe] of [loop, catching].entries()) {
    const sums = await page.locator("brazier-fire").nth(index).evaluate(async (element) => {
      const from = shown(element).length;
      element.fire.seek(0);
      await until(() => shown(element).length >= from + 36);
      return shown(element).slice(from, from + 36);
    });
    assert.deepEqual(sums, await framesOf(page, recipe, 36));
  }

  const [before, shared, isReplaying, other, freed] = await page.evaluate(async () => {
    const used = () => brazier.BrazierFire.memoryUsed;
    const before = used();
    const twin = document.body.appendChild(document.querySelector("brazier-fire").cloneNode());
    await next(twin, "load");
    const [shared, isReplaying] = [used(), twin.replaying];
    twin.seed = 2;
    await next(twin, "canplaythrough");
    const other = used();
    // What nobody shows any more makes room.
    brazier.BrazierFire.memoryLimit = other;
    twin.seed = 3;
    await next(twin, "canplaythrough");
    return [before, shared, isReplaying, other, used()];
  });
  assert.ok(shared === before && isReplaying && other === before + 4 * 32 * 32 * 12 && freed <= other, `${[before, shared, other, freed]}`);
});

test("past the limit on memory a fire runs live, and is recorded when there is room", async (context) => {
  const limit = "<script>brazier.BrazierFire.memoryLimit = 2000</script>";
  const { page, fire, comesToMove } = await pageWith(context, limit + fireOf(loop) + fireOf(oneShot, "autoplay=false"));
  await comesToMove();
  const played = await page.locator("brazier-fire").last().evaluate(async (element) => {
    const before = look(element).cover;
    element.play();
    await next(element, "ended");
    return [before, new Set(shown(element)).size > 2, element.replaying, brazier.BrazierFire.memoryUsed <= 2000];
  });
  assert.deepEqual([played, await fire.evaluate((element) => element.replaying)], [[0, true, false, true], false]);
  await assert.rejects(page.evaluate(() => (brazier.BrazierFire.memoryLimit = "a lot")), /memoryLimit: expected a number of bytes/);
  await page.evaluate(() => (brazier.BrazierFire.memoryLimit = 1e6));
  await comesToReplay(page);
});

test("in a hidden tab nothing is recorded", async (context) => {
  const hidden = "<script>Object.defineProperty(document, 'hidden', { value: true, configurable: true })</script>";
  const { page, comesToMove } = await pageWith(context, hidden + fireOf(loop));
  await comesToMove();
  assert.deepEqual([await page.evaluate(() => brazier.BrazierFire.memoryUsed), page.workers().length], [0, 1]);
  await page.evaluate(() => {
    delete document.hidden;
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await comesToReplay(page);
});

test("a one-shot gets ready, waits empty, and plays every frame in its own time at each play()", async (context) => {
  const { page, fire, looks } = await pageWith(context, evenRefreshes + fireOf(oneShot, "autoplay=false"));
  const state = () => fire.evaluate(({ autoplay, replaying, ended }) => ({ autoplay, replaying, ended }));
  assert.deepEqual([await state(), (await looks()).sum], [{ autoplay: false, replaying: true, ended: false }, 0]);
  const frames = await framesOf(page, oneShot);
  for (let time = 0; time < 2; time++) {
    const { sums, seconds } = await fire.evaluate(async (element) => {
      await refreshes(1);
      const [from, began] = [shown(element).length, window.refreshTime];
      await element.play();
      await next(element, "ended");
      return { sums: shown(element).slice(from), seconds: (window.refreshTime - began) / 1000 };
    });
    assert.deepEqual(sums, frames);
    assert.ok(Math.abs(seconds - 0.5) < 0.06, String(seconds));
    assert.deepEqual([(await state()).ended, (await looks()).cover], [true, 0]);
  }

  const [resumed, restarted, afterResize] = await fire.evaluate(async (element) => {
    const playFor = async (count) => {
      const from = shown(element).length;
      element.play();
      await until(() => shown(element).length >= from + count);
      return shown(element).slice(from);
    };
    const first = await playFor(5);
    element.pause();
    await refreshes(4);
    const resumed = [...first, ...(await playFor(3))];
    const restarted = await playFor(3);
    await next(element, "ended");
    element.style.width = "40px";
    await next(element, "load");
    return [resumed, restarted, [element.ended, look(element).size, look(element).cover]];
  });
  assert.deepEqual([resumed, restarted], [frames.slice(0, resumed.length), frames.slice(0, restarted.length)]);
  assert.deepEqual(afterResize, [true, [40, 40], 0]);
});

test("play() may come early, `loop` repeats a one-shot, and a failure rejects it", async (context) => {
  const { page } = await pageWith(context, "");
  const results = await page.evaluate(async (recipe) => {
    const make = (properties) => document.body.appendChild(Object.assign(document.createElement("brazier-fire"), { recipe, ...properties }));
    const [early, automatic, looping, poster] = [{ autoplay: false }, {}, { loop: true }, { paused: true }].map(make);
    let loopEnds = 0;
    looping.onended = () => loopEnds++;
    await Promise.all([early.play(), next(early, "ended"), next(automatic, "ended"), poster.fire ?? next(poster, "load")]);
    for (const burns of [true, false, true]) await until(() => look(looping).cover > 0 === burns);
    const still = look(poster).cover;
    poster.play();
    await next(poster, "ended");

    const bad = make({ autoplay: "false", palette: "blu", onerror: (event) => event.preventDefault() });
    const refusals = [await bad.play().catch(({ message }) => message), await bad.play().catch(({ message }) => message)];
    return { played: [early, automatic, poster].map((element) => new Set(shown(element)).size > 2), loopEnds, still, refusals };
  }, oneShot);
  assert.deepEqual([results.played, results.loopEnds, results.still > 0, page.problems], [[true, true, true], 0, true, []]);
  for (const refusal of results.refusals) assert.match(refusal, /did you mean "blue"/);
});

test("a cue is answered with no workers, and under reduced motion by a still", async (context) => {
  for (const [policy, reducedMotion] of [[noWorkers, "no-preference"], ["", "reduce"]]) {
    const { page, fire, looks } = await pageWith(context, policy + fireOf(oneShot, "autoplay=false"), { reducedMotion });
    assert.equal((await looks()).sum, 0);
    const pictures = await fire.evaluate(async (element) => {
      element.play();
      await next(element, "ended");
      await until(() => look(element).sum === 0);
      return new Set(shown(element)).size - 1; // but for the empty one
    });
    assert.ok(reducedMotion === "reduce" ? pictures === 1 : pictures > 1, String(pictures));
    await page.close();
  }
});

test("steering a replay makes it live, and a resize keeps what it was told", async (context) => {
  const { page, fire, change } = await pageWith(context, fireOf("engine = 'flow'\nsize = [48, 48]\nduration = 0.4"));
  await comesToReplay(page);
  await fire.evaluate(async (element) => {
    element.fire.setFuel({ width: 8, height: 8, mask: new Uint8Array(64).fill(255, 49, 51) });
    await until(() => !element.replaying && look(element).across < 0.35);
  });
  const { size, across } = await change({ style: "width: 56px" });
  assert.ok(size[0] === 56 && across < 0.35);
  assert.equal(await fire.evaluate((element) => element.replaying), false);
});

test("seek and advance repaint a paused fire, live or replayed", async (context) => {
  const { page } = await pageWith(context, fireOf(loop, "loop paused") + fireOf(`${loop}seed = 2`));
  await page.waitForFunction(() => document.querySelectorAll("brazier-fire")[1].replaying);
  for (const [index, recipe] of [loop, `${loop}seed = 2`].entries()) {
    const isReplaying = await page.locator("brazier-fire").nth(index).evaluate(async (element, frames) => {
      element.pause();
      element.fire.seek(5);
      await until(() => shown(element).at(-1) === frames[5]);
      for (let i = 0; i < 3; i++) element.fire.advance(1 / 30);
      await until(() => shown(element).at(-1) === frames[8]);
      return element.replaying;
    }, await framesOf(page, recipe));
    assert.equal(isReplaying, index === 1);
  }
});
