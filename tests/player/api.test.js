// The npm package and its JavaScript API.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { webcrypto as crypto } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { brazier as command, root } from "../web/browser.js";
import { folder, installed, open, site, tarball } from "./package.js";

const api = await import(pathToFileURL(join(installed, "index.js")));
const { Recipe, Fire, BrazierError } = api;
await api.ready;

function small(preset) {
  const recipe = Recipe.preset(preset);
  recipe.set("size", [64, 64]);
  return recipe;
}

test("the script and the tarball are each under 400 KB gzipped", () => {
  assert.ok(gzipSync(readFileSync(join(installed, "brazier.js"))).length < 400_000);
  assert.ok(statSync(tarball).size < 400_000);
});

test("the tarball has the licence of all that is compiled into it", () => {
  const parts = readFileSync(join(installed, "THIRD-PARTY-LICENSES"), "utf8").split(/^==== /m);
  const mit = /Permission is hereby granted/;
  const licences = { Highway: /Google LLC/, "toml++": mit, "{fmt}": mit, emscripten: mit, musl: mit, "libc++": /LLVM exception/, "The Apache": /END OF TERMS/ };
  for (const [name, text] of Object.entries(licences)) assert.match(parts.find((part) => part.startsWith(name)), text);
});

test("it has the command's version, presets and palettes", () => {
  const names = (list) => String(command(folder, list)).trim().split("\n").map((line) => line.split(" ")[0]);
  assert.equal(`brazier ${api.version()}\n`, String(command(folder, "--version")));
  assert.equal(JSON.parse(readFileSync(join(installed, "package.json"))).version, api.version());
  assert.deepEqual(api.presets().map(({ name }) => name), names("presets"));
  assert.deepEqual(api.palettes().map(({ name }) => name), names("palettes"));
  for (const { name, defaultValue } of api.keys()) assert.deepEqual(new Recipe().get(name), defaultValue);
  assert.deepEqual(Object.keys(api).sort(), Object.keys(globalThis.brazier).sort());
});

test("in Chromium, every preset's field has the same bits as the command's", async (context) => {
  const page = await open(context, site);
  for (const { name } of api.presets()) {
    const recipe = Recipe.preset(name);
    if (recipe.get("fuel.text")) recipe.set("fuel.shape", "ring");
    // Smoke alone has no heat to compare.
    if (recipe.get("volume.brightness") === 0) recipe.reset("volume.brightness");
    // Those made for video would take minutes, and are the same fire when small.
    const { width, height } = recipe.size;
    if (height > 320) recipe.set("size", [Math.round((width * 96) / height), 96]);
    writeFileSync(join(folder, "recipe.toml"), recipe.toToml());
    // A one-shot may be slow to catch.
    const frame = recipe.get("repeat") ? 7 : Math.round(recipe.frameCount / 3);
    command(folder, "render", "recipe.toml", "--frames", `${frame}:${frame + 1}`, "-o", "field.npy");
    const file = readFileSync(join(folder, "field.npy"));
    const start = 10 + file.readUInt16LE(8);
    const cells = new Uint8Array(file.subarray(start));
    const native = file.subarray(0, start).includes("u1")
      ? Float32Array.from(cells, (cell) => cell / recipe.get("heat.top"))
      : new Float32Array(cells.buffer);
    const digest = await page.evaluate(async ([toml, frame]) => {
      const { ready, Recipe, Fire } = await import("/index.js");
      await ready;
      const fire = new Fire(Recipe.parse(toml));
      fire.seek(frame);
      return [...new Uint8Array(await crypto.subtle.digest("SHA-256", fire.field().heat))];
    }, [recipe.toToml(), frame]);
    assert.ok(native.some((heat) => heat > 0.1), name);
    assert.deepEqual(digest, [...new Uint8Array(await crypto.subtle.digest("SHA-256", native))], name);
  }
});

test("it paints what the command paints", () => {
  const native = command(folder, "render", "campfire", "--size", "64x64", "--frames", "3:4", "-o", "-", "--format", "rgba");
  const fire = new Fire(small("campfire"));
  const rgba = new Uint8ClampedArray(native.length);
  fire.advance(3 / 30);
  fire.paint(rgba);
  assert.ok(rgba.some((byte) => byte > 0));
  assert.ok(rgba.every((byte, i) => Math.abs(byte - native[i]) <= 1));
});

test("its outlines, drawn on a canvas, cover what it paints", async (context) => {
  const page = await open(context, site);
  const wrong = await page.evaluate(async () => {
    const { ready, Recipe, Fire } = await import("/index.js");
    await ready;
    const fire = new Fire(Recipe.preset("droplets"));
    const { width, height } = fire.size;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    for (const { color, rings } of fire.trace()) {
      pen.beginPath();
      for (const ring of rings) {
        pen.moveTo(...ring.subarray(-2));
        for (let i = 0; i < ring.length; i += 6) pen.bezierCurveTo(...ring.subarray(i, i + 6));
      }
      pen.fillStyle = color;
      pen.fill();
    }
    const painted = new Uint8Array(4 * width * height);
    fire.paint(painted);
    const drawn = pen.getImageData(0, 0, width, height).data;
    const solid = (i) => painted[i | 3] === 255;
    return drawn.filter((byte, i) => solid(i) && Math.abs(byte - painted[i]) > 48).length / painted.filter((_, i) => solid(i)).length;
  });
  assert.ok(wrong < 0.01, String(wrong));
});

test("a recipe takes values and text, and copies are independent", () => {
  const recipe = Recipe.parse("\ufeffseed = 4\r\nfps = 29.97\r\n");
  const copy = new Recipe(recipe);
  const typed = '"炎" \\ 🔥\n';
  recipe.set("paint.levels", [0.25, 0.5]);
  recipe.set("size", "[20, 10]");
  recipe.setText("fuel.text", typed);
  recipe.reset("seed");
  const again = Recipe.parse(recipe.toToml());
  assert.deepEqual(
    [again.get("paint.levels"), again.size, again.get("fuel.text"), again.get("seed"), again.frameRate, again.frameCount],
    [[0.25, 0.5], { width: 20, height: 10 }, typed, 1, 30000 / 1001, 60],
  );
  assert.equal(copy.get("seed"), 4);
});

test("fuel, strength and wind change a live fire", () => {
  const fire = new Fire(small("retro"), { width: 2, height: 2, mask: Uint8Array.of(0, 0, 255, 0) });
  const onTheRight = ({ columns, heat }) => heat.filter((value, i) => value > 0.5 && i % columns > 0.75 * columns).length;
  assert.equal(onTheRight(fire.fuel()), 0);
  fire.setFuel(api.fuelFrom({ width: 2, height: 1, data: Uint8Array.of(0, 0, 0, 0, 9, 9, 9, 255) }));
  fire.setWind(0.1);
  fire.advance(2);
  assert.ok(onTheRight(fire.fuel()) > 0 && onTheRight(fire.field()) > 0);
  fire.setStrength(0);
  fire.advance(60);
  assert.ok(fire.field().heat.every((heat) => heat === 0));
});

test("bad input is refused with its cause, and the core carries on", () => {
  const fire = new Fire(small("contour"));
  const gone = new Fire(small("contour"));
  gone.dispose();
  gone.dispose();
  const cases = [
    [() => Recipe.preset("campfir"), /did you mean "campfire"/],
    [() => Recipe.parse("a.".repeat(32_000) + "a = 1"), /at most 500 dots/],
    [() => Recipe.parse("a.".repeat(500) + "a = 1"), /unknown key/],
    [() => Recipe.parse("a = " + "[".repeat(9000)), /nested/],
    [() => Recipe.parse("1.".repeat(9000) + "1 = 1"), /at most 500 dots/],
    [() => Recipe.parse("wind = 1e999"), /1e999/],
    [() => Recipe.parse("#".repeat(70_000)), /at most 64 KiB/],
    [() => new Recipe().set("wind", NaN), /wind: expected a number/],
    [() => new Fire("campfire"), /expected a Recipe/],
    [() => new Fire(Recipe.preset("title")), /fuel\.text: the fire was given no mask/],
    [() => fire.seek(1.5), /frame: expected a whole number/],
    [() => fire.seek(-1), /frame: expected/],
    [() => fire.advance(), /seconds: expected a number/],
    [() => fire.paint(new Uint8Array(3)), /needs 16384 bytes, but the buffer has 3/],
    [() => fire.paint({ data: [] }), /array of bytes/],
    [() => fire.setFuel({ width: 2, height: 2, mask: new Uint8Array(3) }), /a fuel of 2x2/],
    [() => fire.setFuel({ width: 1, height: 1, data: [] }), /fuelFrom/],
    [() => gone.advance(1), /disposed of/],
  ];
  for (const [act, message] of cases) assert.throws(act, (error) => error instanceof BrazierError && message.test(error.message), String(act));
  assert.throws(() => Recipe.parse("\nwind = 9", "mine.toml"), { key: "wind", line: 2, message: /^mine\.toml:2: wind/ });
  assert.deepEqual(fire.field(), new Fire(small("contour")).field());
});

test("thousands of refusals leave the stack and the memory as they were", async (context) => {
  const page = await open(context, site);
  const [before, after] = await page.evaluate(async () => {
    const { ready, Recipe } = await import("/index.js");
    await ready;
    const refuse = (times) => {
      for (let i = 0; i < times; i++) {
        try {
          Recipe.parse(`# ${"x".repeat(2000)}\n${i % 2 ? "wind = 9" : "wind = ="}`);
        } catch (error) {
          if (error.line !== 2) throw error;
        }
      }
      return window.coreMemory.buffer.byteLength;
    };
    return [refuse(10), refuse(5000)];
  });
  assert.equal(after, before);
});

test("TypeScript finds the declarations, and they catch mistakes", () => {
  writeFileSync(
    join(folder, "use.ts"),
    `import { ready, Recipe, Fire, loadFuel } from "brazier-fire";
     await ready;
     const recipe = Recipe.preset("title");
     const fire = new Fire(recipe, await loadFuel(recipe));
     fire.paint(new ImageData(fire.size.width, fire.size.height).data);
     document.querySelector("brazier-fire")?.fire?.setWind(fire.field().heat[0]);
     const blast = document.createElement("brazier-fire");
     blast.autoplay = blast.ended || blast.replaying || brazier.BrazierFire.memoryUsed < brazier.BrazierFire.memoryLimit;
     blast.addEventListener("ended", () => blast.play().then(() => blast.pause()));
     // @ts-expect-error
     blast.ended = true;
     // @ts-expect-error
     fire.advance("soon");`,
  );
  const options = ["--noEmit", "--strict", "--skipDefaultLibCheck", "--module", "nodenext", "--target", "es2022"];
  assert.equal(execFileSync(join(root, "node_modules/.bin/tsc"), [...options, "use.ts"], { cwd: folder, encoding: "utf8" }), "");
});
