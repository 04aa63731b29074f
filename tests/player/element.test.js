/* global brazier, look, next, coreMemory */
// <brazier-fire>, and the example pages.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { program, root } from "../web/browser.js";
import { installed, noWorkers, open, openHtml, pageWith, site } from "./package.js";

test("it burns at its recipe's size on a transparent background", async (context) => {
  const { page, fire, looks, comesToMove } = await pageWith(context, "<brazier-fire preset=campfire></brazier-fire>");
  const { size, cornerAlpha, cover, red, blue } = await looks();
  const { width, height } = await fire.boundingBox();
  assert.deepEqual([size, [width, height], cornerAlpha], [[256, 256], [256, 256], 0]);
  assert.ok(cover > 0.03 && red > 1.5 * blue);
  await comesToMove();
  assert.deepEqual(page.problems, []);
});

test("it follows its size and the display's density, and pixel art keeps its blocks", async (context) => {
  const html = "<brazier-fire preset=wall style=width:120px></brazier-fire>";
  const { change, looks } = await pageWith(context, html, { deviceScaleFactor: 2 });
  assert.deepEqual((await looks()).size, [240, 120]);
  assert.deepEqual((await change({ style: "height: 40px" })).size, [160, 80]);
  assert.deepEqual((await change({ style: "width: 50px; height: 100px" })).size, [100, 200]);
  assert.deepEqual((await change({ preset: "pixel" })).size, [16, 32]);
  const [width, height] = (await change({ recipe: "engine = 'none'\nsize = [2, 1]", paused: true, style: "width: 9000px" })).size;
  assert.ok(Math.abs((width * height) / (1920 * 1080) - 1) < 0.01 && Math.abs(width / height - 2) < 0.01);
});

test("it takes its size once it is shown", async (context) => {
  const { change } = await pageWith(context, "<brazier-fire hidden style=width:90px></brazier-fire>");
  assert.deepEqual((await change({ hidden: false })).size, [90, 90]);
});

test("it follows its attributes", async (context) => {
  const { change, looks } = await pageWith(context, "<brazier-fire paused style=width:96px></brazier-fire>");
  const first = await looks();
  assert.notEqual((await change({ seed: 7 })).sum, first.sum);
  assert.equal((await change({ seed: null })).sum, first.sum);
  assert.ok((await change({ wind: 1 })).across > first.across + 0.03);
  assert.equal((await change({ strength: 0 })).cover, 0);
  const blue = await change({ strength: null, palette: "blue" });
  assert.ok(blue.blue > blue.red);
  const left = await change({ wind: null, recipe: "engine = 'flow'\n[fuel]\nshape = 'disc'\nposition = [0.25, 0.8]" });
  assert.ok(left.across < 0.35);
});

test("wind and strength change with no restart", async (context) => {
  const { page, fire } = await pageWith(context, "<brazier-fire style=width:96px></brazier-fire>");
  await fire.evaluate((element) => {
    window.lit = element.fire;
    Object.assign(element, { wind: 0.5, strength: 0 });
  });
  await page.waitForFunction(() => look(document.querySelector("brazier-fire")).cover === 0);
  assert.ok(await fire.evaluate((element) => element.fire === window.lit));
});

test("properties that were set before the script loaded are followed", async (context) => {
  const page = await openHtml(context, "<brazier-fire style=width:64px></brazier-fire>");
  await page.locator("brazier-fire").evaluate((element) => void Object.assign(element, { palette: "blue", paused: true }));
  await page.addScriptTag({ url: "brazier.js" });
  const [early, later, isPaused] = await page.locator("brazier-fire").evaluate(async (element) => {
    if (!element.fire) await next(element, "load");
    const early = look(element);
    element.palette = null;
    await next(element, "load");
    return [early, look(element), element.hasAttribute("paused")];
  });
  assert.ok(early.blue > early.red && later.red > later.blue && isPaused);
});

test('a flag that is written "false", as React 18 does, is off', async (context) => {
  const { fire, comesToMove } = await pageWith(context, "<brazier-fire paused=false loop=false style=width:64px></brazier-fire>");
  assert.deepEqual(await fire.evaluate(({ paused, loop }) => [paused, loop]), [false, false]);
  await comesToMove();
});

test("wind and strength that change while a fire is being lit are not lost", async (context) => {
  writeFileSync(join(installed, "dot.svg"), '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle cx="4" cy="4" r="3"/></svg>');
  const { page, fire } = await pageWith(context, "<brazier-fire style=width:64px></brazier-fire>");
  // The picture is asked for once the attributes have been read.
  const lightWhileChanging = async (image, properties) => {
    await page.route(`**/${image}`, async (route) => {
      await fire.evaluate((element, properties) => void Object.assign(element, properties), properties);
      await route.fulfill({ path: join(installed, "dot.svg") });
    });
    await fire.evaluate((element, image) => next(Object.assign(element, { image }), "load").then(() => {}), image);
  };
  await fire.evaluate((element) => (element.recipe = "engine = 'flow'\nfuel = { draw = 'none', size = [0.2, 0.2] }"));
  await lightWhileChanging("first.svg", { wind: -1.5 });
  await page.waitForFunction(() => look(document.querySelector("brazier-fire")).across < 0.4);
  await lightWhileChanging("second.svg", { strength: 0 });
  await page.waitForFunction(() => look(document.querySelector("brazier-fire")).cover === 0);
});

test("layers and keyframes play, with a text on each layer that burns it", async (context) => {
  const recipe = `size = [96, 48]
    layers = ['still', 'moving']
    fuel = { shape = 'disc', size = [0.2, 0.2] }
    layer.still = { engine = 'none', fuel.text = 'I', fuel.position = [0.5, 0.5], fuel.color = '#0000ff' }
    layer.moving = { engine = 'flow', animate.fuel.position = [[0, [0.1, 0.8]], [1, [0.9, 0.8]]] }`;
  const { page, fire, change } = await pageWith(context, `<brazier-fire recipe="${recipe}"></brazier-fire>`);
  // It comes back, since its recipe loops.
  for (const side of [1, -1, 1]) {
    await page.waitForFunction((side) => side * (look(document.querySelector("brazier-fire")).across - 0.5) > 0.15, side);
  }
  const middle = (element) => [...element.shadowRoot.querySelector("canvas").getContext("2d").getImageData(48, 24, 1, 1).data];
  await change({ paused: true, seed: 2 });
  assert.deepEqual(await fire.evaluate(middle), [0, 0, 255, 255]);
  assert.ok((await change({ recipe: null, preset: "reveal", text: "HOT", style: "width: 160px" })).cover > 0.03);
});

test("a text burns as it was typed, low and centred, and is wrapped to fit", async (context) => {
  const { page, fire, change } = await pageWith(context, `<brazier-fire paused text="<b>I</b>" style=width:320px></brazier-fire>`);
  const rowsOfText = () =>
    fire.evaluate((element) => {
      const { columns, rows, heat } = element.fire.fuel();
      return Array.from({ length: rows }, (_, y) => (heat.subarray(y * columns, (y + 1) * columns).some(Boolean) ? "#" : ".")).join("");
    });
  const rows = await rowsOfText();
  assert.ok(Math.abs(rows.lastIndexOf("#") / rows.length - 0.88) < 0.03);
  assert.equal(await page.locator("b").count(), 0);
  assert.ok(Math.abs((await change({ text: "HOH" })).across - 0.5) < 0.04);
  await change({ text: "ONE TWO TEN NINE", style: "width: 200px; height: 400px" });
  assert.ok((await rowsOfText()).match(/#+/g).length > 1);
});

test("a recipe comes from a file, and its picture from beside that", async (context) => {
  const picture = (ground) => `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="10">${ground}<rect x="30" width="10" height="10" fill="#00f"/></svg>`;
  mkdirSync(join(installed, "art"));
  writeFileSync(join(installed, "art/logo.svg"), picture(""));
  writeFileSync(join(installed, "opaque.svg"), picture('<rect width="40" height="10" fill="#fff"/>'));
  writeFileSync(join(installed, "art/logo.toml"), "\ufeffengine = 'flow'\r\nsize = [96, 96]\r\nfuel.image = 'logo.svg'\r\nfuel.size = [0.8, 0.42]\r\n");
  const { change, looks } = await pageWith(context, "<brazier-fire paused src=art/logo.toml></brazier-fire>");
  for (const { across, blue } of [await looks(), await change({ image: "opaque.svg" })]) assert.ok(across > 0.7 && blue > 40);
});

test("pictures and texts are matted and placed as the command does it", async (context) => {
  const pictures = ["corner-logo.png", "padded-logo.png"];
  for (const name of pictures) copyFileSync(join(root, "tests/recipes", name), join(installed, name));
  const { page } = await pageWith(context, "");
  const maskOf = (toml) => page.evaluate(async (toml) => [...(await brazier.loadFuel(brazier.Recipe.parse(toml))).mask], toml);
  await page.evaluate(() => brazier.ready);
  // With no flames to see, a frame is the drawn fuel alone.
  const bare = "engine = 'flow'\nsize = [96, 96]\nflow.direction = 180\npaint = { style = 'bands', levels = [0.5], colors = ['none'] }\n";
  for (const name of pictures) {
    const toml = `${bare}fuel.image = '${name}'\n`;
    writeFileSync(join(installed, "bare.toml"), toml);
    const flags = ["--frames", "0:1", "--set", "glow.strength=0", "--set", "sparks.rate=0", "--format", "rgba", "-o", "-"];
    const rgba = spawnSync(program, ["render", join(installed, "bare.toml"), ...flags]).stdout;
    const mask = await maskOf(toml);
    const differing = mask.filter((burns, i) => burns > 127 !== rgba[4 * i + 3] > 127);
    assert.ok(differing.length < 0.1 * mask.filter((burns) => burns > 127).length, name);
  }
  const firstRow = Math.floor((await maskOf(`${bare}fuel.text = 'H'`)).findIndex(Boolean) / 96);
  assert.ok(Math.abs(firstRow - 0.12 * 96) < 2);
});

test("it rests while off screen or paused", async (context) => {
  const { page, fire, isMoving, comesToMove } = await pageWith(context, "<brazier-fire style=width:96px></brazier-fire><p style=height:3000px>");
  await page.evaluate(() => scrollTo(0, 2000));
  assert.equal(await isMoving(), false);
  await page.evaluate(() => scrollTo(0, 0));
  await comesToMove();
  await fire.evaluate((element) => (element.paused = true));
  assert.equal(await isMoving(), false);
});

test("under reduced motion it shows a still, even of a fire that starts empty", async (context) => {
  const html = "<brazier-fire style=width:96px></brazier-fire>";
  const { page, change, isMoving, comesToMove } = await pageWith(context, html, { reducedMotion: "reduce" });
  assert.ok((await change({ preset: "burst" })).cover > 0.03);
  assert.ok((await change({ preset: "campfire" })).cover > 0.03);
  assert.equal(await isMoving(), false);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await comesToMove();
});

test("a fire that dies is lit again if its recipe repeats", async (context) => {
  const recipe = "size = [32, 32]\nduration = 1\nburn.die = 0.6";
  const { page } = await pageWith(context, `<brazier-fire recipe="${recipe}"></brazier-fire>`);
  for (const burns of [true, false, true]) {
    await page.waitForFunction((burns) => look(document.querySelector("brazier-fire")).cover > 0 === burns, burns);
  }
});

test("it frees its memory when removed, and burns again when put back", async (context) => {
  // A worker's memory cannot be seen from the page.
  const { fire } = await pageWith(context, `${noWorkers}<brazier-fire preset=wall paused style=width:400px></brazier-fire>`);
  const { sizes, wasFreed, cover } = await fire.evaluate(async (element) => {
    // Holding on to each fire shows that it is not the garbage collector that frees it.
    const [sizes, held] = [[], []];
    let wasFreed = true;
    for (let i = 0; i < 16; i++) {
      held.push(element.fire);
      element.remove();
      wasFreed &&= element.fire === null && element.shadowRoot.querySelector("canvas").width === 0;
      document.body.append(element);
      await next(element, "load");
      sizes.push(coreMemory.buffer.byteLength);
    }
    return { sizes, wasFreed, cover: look(element).cover, held: held.length };
  });
  assert.ok(wasFreed && cover > 0.1);
  assert.equal(sizes.at(-1), sizes[1]);
});

test("a bad recipe raises the command's message, and the last good fire burns on", async (context) => {
  const { page, fire, comesToMove } = await pageWith(context, "<brazier-fire style=width:96px></brazier-fire>");
  const refusal = (properties) =>
    fire.evaluate(async (element, properties) => {
      Object.assign(element, { src: null, preset: null, recipe: null, image: null, ...properties });
      return (await next(element, "error")).message;
    }, properties);
  const commandSays = (recipe) => spawnSync(program, ["render", recipe, "-o", "x.png"], { cwd: installed, encoding: "utf8" }).stderr;

  const recipes = ["seed = 1\nwnid = 2", "[flow]\nheight = 99", "size = [1,", "engine = 'heat'\nheat.weights = [[0]]", "noise.formula = '1 +'"];
  for (const [i, toml] of recipes.entries()) {
    writeFileSync(join(installed, `bad${i}.toml`), toml);
    const message = await refusal({ src: `bad${i}.toml` });
    assert.match(message, /^bad\d\.toml:\d: /);
    assert.ok(commandSays(`bad${i}.toml`).endsWith(`: ${message}\n`), message);
  }
  assert.ok(commandSays("campfir").endsWith(`: ${await refusal({ preset: "campfir" })}\n`));
  assert.match(await refusal({ recipe: "\nwind = 9" }), /^line 2: wind: expected/);
  assert.match(await refusal({ strength: "lots" }), /^strength: expected a number, but found "lots"/);
  assert.match(await refusal({ strength: 7 }), /^strength: expected a number from 0 to 1/);
  assert.match(await refusal({ strength: null, seed: "x" }), /^seed: expected/);
  assert.match(await refusal({ seed: null, src: "missing.toml" }), /cannot read missing\.toml: the server answered 404/);
  assert.match(await refusal({ image: "missing.png" }), /fuel\.image: cannot read missing\.png/);
  assert.match(await refusal({ recipe: "paint.palette = 'my.gpl'" }), /"my\.gpl" is a file; a page cannot read it, so list its colours$/);
  await comesToMove();
  assert.ok(page.problems.some((problem) => problem.startsWith("<brazier-fire>: line 2: wind")));
});

test("it burns under a strict security policy, and its API runs in a worker", async (context) => {
  const policy = `<meta http-equiv=Content-Security-Policy content="default-src 'self' 'wasm-unsafe-eval'; img-src data:">`;
  writeFileSync(join(installed, "strict.html"), `<!doctype html>${policy}<link rel=icon href=data:,>
    <script type=module src=brazier.js></script><script src=brazier.js></script><brazier-fire preset=pixel></brazier-fire>`);
  writeFileSync(join(installed, "worker.js"), `import { ready, Recipe, Fire } from "./index.js";
    ready.then(() => postMessage(new Fire(Recipe.preset("contour")).trace().length));`);
  const page = await open(context, `${site}/strict.html`);
  const answers = await page.evaluate(async () => {
    const element = document.querySelector("brazier-fire");
    if (!element.fire) await next(element, "load");
    return [look(element).cover > 0.03, (await next(new Worker("worker.js", { type: "module" }), "message")).data];
  });
  assert.deepEqual([answers, page.problems], [[true, 2], []]);
});

test("the example pages burn when opened from disk", async (context) => {
  for (const name of ["element.html", "api.html"]) {
    copyFileSync(join(root, "examples/web", name), join(installed, name));
    const page = await open(context, pathToFileURL(join(installed, name)).href);
    await page.waitForFunction(() =>
      [...document.querySelectorAll("brazier-fire, canvas")].every((element) => look(element).cover > 0.003),
    );
    assert.deepEqual(page.problems, []);
    await page.close();
  }
});

test("a page written for the first release still works", async (context) => {
  copyFileSync(join(root, "tests/release/page.html"), join(installed, "release.html"));
  const page = await open(context, `${site}/release.html`);
  assert.deepEqual(await page.evaluate(() => window.broken), []);
  assert.deepEqual(page.problems, []);
});
