// The raster outputs where they are used: sheets in PixiJS and Phaser, and animations and video in Chromium itself.
/* global PIXI, Phaser */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { brazier, launchChromium, scratchFolder, serve } from "./browser.js";

const [width, height, frames, fps] = [48, 64, 6, 12];
const folder = scratchFolder();
const origin = await serve(folder);
const browser = await launchChromium(["--enable-unsafe-swiftshader"]);
after(() => browser.close());

function render(keys, ...names) {
  const all = [`size=[${width},${height}]`, `fps=${fps}`, `duration=${frames / fps}`, "paint.style=smooth", ...keys];
  brazier(folder, "render", "contour", ...all.flatMap((key) => ["--set", key]), ...names.flatMap((name) => ["-o", name]));
}

render(["sheet.trim=true", "sheet.anchor=[0.25,0.75]"], "torch.sheet.png", "f.rgba", "f.gif", "f.apng", "f.webp", "f.webm");
// All that can be seen of it is pure red, though the palette's clear end is black.
render(['paint.palette=["none","red","red"]', "paint.range=[0.5,0.51]"], "red.sheet.png");
render(["noise.formula=0", "background=red", "sheet.padding=0", "sheet.columns=3"], "solid.sheet.png");
const raw = readFileSync(join(folder, "f.rgba"));

/** A frame as it looks on white. */
function expected(frame, alphaOf = (alpha) => alpha) {
  const pixels = raw.subarray(4 * width * height * frame, 4 * width * height * (frame + 1));
  return Array.from(pixels, (value, i) => (i % 4 === 3 ? 255 : 255 + ((value - 255) * alphaOf(pixels[i | 3])) / 255));
}

function assertShows(pictures, { most = 3, mean = 0.5, alphaOf } = {}) {
  assert.equal(pictures.length, frames);
  pictures.forEach((picture, frame) => {
    const errors = expected(frame, alphaOf).map((value, i) => Math.abs(value - picture[i]));
    assert.ok(Math.max(...errors) <= most, `frame ${frame} is off by ${Math.max(...errors)}`);
    assert.ok(errors.reduce((a, b) => a + b) / errors.length <= mean, `frame ${frame} is off on the whole`);
  });
}

async function open(context, script) {
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(origin);
  if (script) await page.addScriptTag({ url: `/node_modules/${script}` });
  await page.evaluate(([width, height]) => {
    window.onWhite = (source) => {
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.fillStyle = "white";
      context.fillRect(0, 0, width, height);
      context.drawImage(source, 0, 0);
      return [...context.getImageData(0, 0, width, height).data];
    };
  }, [width, height]);
  return page;
}

test("PixiJS", async (context) => {
  const page = await open(context, "pixi.js/dist/pixi.min.js");
  await page.evaluate(async ([width, height]) => {
    const app = new PIXI.Application();
    await app.init({ width, height, background: "white", autoStart: false, preference: "webgl" });
    window.picture = (sprite) => {
      app.renderer.render({ container: new PIXI.Container({ children: [sprite] }) });
      return window.onWhite(app.canvas);
    };
  }, [width, height]);

  await context.test("plays the atlas, with its trim and anchor, and comes round", async () => {
    const pictures = await page.evaluate(async ([width, height, frames]) => {
      const sheet = await PIXI.Assets.load("torch.sheet.json");
      const fire = new PIXI.AnimatedSprite({ textures: sheet.animations.torch, autoUpdate: false });
      fire.animationSpeed = sheet.data.meta.frameRate / 60;
      fire.position.set(0.25 * width, 0.75 * height);
      fire.play();
      fire.update({ deltaTime: 1 });
      return Array.from({ length: 2 * frames }, () => {
        const shown = window.picture(fire);
        fire.update({ deltaTime: 5 });
        return shown;
      });
    }, [width, height, frames]);
    assertShows(pictures.slice(0, frames));
    assertShows(pictures.slice(frames));
  });

  const magnified = (name, x, y) => page.evaluate(async ([name, x, y]) => {
    // With straight alpha, as Godot and Unity filter it. PixiJS would otherwise hide a fringe by premultiplying.
    const resource = await createImageBitmap(await (await fetch(`${name}.sheet.png`)).blob(), { premultiplyAlpha: "none" });
    const source = new PIXI.Texture({ source: new PIXI.ImageSource({ resource, alphaMode: "no-premultiply-alpha" }) });
    const sheet = new PIXI.Spritesheet(source, await (await fetch(`${name}.sheet.json`)).json());
    await sheet.parse();
    return window.picture(new PIXI.Sprite({ texture: sheet.animations[name][4], anchor: { x: 0, y: 0 }, scale: 3.3, x, y }));
  }, [name, x, y]);

  await context.test("filters straight alpha with no dark fringe", async () => {
    const picture = await magnified("red", -50, -60);
    assert.ok(picture.some((green, i) => i % 4 === 1 && green > 60 && green < 200), "an edge is in view");
    assert.ok(picture.every((red, i) => i % 4 !== 0 || red >= 254));
  });

  await context.test("filters a frame's edge with nothing from beyond it", async () => {
    assert.ok((await magnified("solid", 0, 0)).every((value, i) => value === [255, 0, 0, 255][i % 4]));
  });
});

test("Phaser plays the same atlas, with its trim, anchor and rate, and comes round", async (context) => {
  const page = await open(context, "phaser/dist/phaser.min.js");
  const pictures = await page.evaluate(async ([width, height, frames, fps]) => {
    const scene = await new Promise((resolve) => {
      function preload() {
        this.load.atlas("torch", "torch.sheet.png", "torch.sheet.json");
        this.load.animation("torch", "torch.sheet.json");
      }
      function create() {
        resolve(this);
      }
      new Phaser.Game({ type: Phaser.WEBGL, width, height, backgroundColor: "#fff", audio: { noAudio: true }, scene: { preload, create } });
    });
    scene.game.loop.stop();
    const fire = scene.add.sprite(0.25 * width, 0.75 * height, "torch").play("torch");
    return Array.from({ length: 2 * frames }, (_, i) => {
      scene.game.step(0, i === 0 ? 1 : 1000 / fps);
      return fire.anims.isPlaying && window.onWhite(scene.game.canvas);
    });
  }, [width, height, frames, fps]);
  assertShows(pictures.slice(0, frames));
  assertShows(pictures.slice(frames));
});

for (const [name, type, alphaOf] of [
  ["f.gif", "image/gif", (alpha) => (alpha < 128 ? 0 : 255)],
  ["f.apng", "image/png"],
  ["f.webp", "image/webp"],
]) {
  test(`Chromium shows ${name} with no trails, in time and for ever`, async (context) => {
    const page = await open(context);
    const shown = await page.evaluate(async ([name, type]) => {
      const decoder = new ImageDecoder({ type, data: await (await fetch(name)).arrayBuffer() });
      await decoder.tracks.ready;
      const shown = { pictures: [], microseconds: 0, repeats: decoder.tracks[0].repetitionCount };
      for (let frameIndex = 0; frameIndex < decoder.tracks[0].frameCount; ++frameIndex) {
        const { image } = await decoder.decode({ frameIndex });
        shown.pictures.push(window.onWhite(image));
        shown.microseconds += image.duration;
      }
      return shown;
    }, [name, type]);
    assertShows(shown.pictures, { alphaOf });
    assert.deepEqual([shown.microseconds, shown.repeats], [(1e6 * frames) / fps, Infinity]);
  });
}

test("Chromium shows a WebM's alpha", async (context) => {
  const page = await open(context);
  const pictures = await page.evaluate(async ([frames, fps]) => {
    const video = document.createElement("video");
    video.src = URL.createObjectURL(await (await fetch("f.webm")).blob());
    const once = (event) => new Promise((resolve, reject) => Object.assign(video, { [event]: resolve, onerror: reject }));
    await once("onloadeddata");
    const pictures = [];
    for (let frame = 0; frame < frames; ++frame) {
      video.currentTime = (frame + 0.5) / fps;
      await once("onseeked");
      pictures.push(window.onWhite(video));
    }
    return pictures;
  }, [frames, fps]);
  assertShows(pictures, { most: 100, mean: 3 });
});
