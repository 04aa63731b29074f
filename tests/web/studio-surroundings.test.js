// Backdrops, sound and passes in the studio, on either host.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brazier } from "./browser.js";
import { quick, sharedTab } from "./studio-session.js";
import { alphasOf, assertNear, filesOfDownload } from "./studio-tab.js";

const { folder, tab, page } = await sharedTab();

function made(name, ...sources) {
  const inputs = sources.flatMap((source) => ["-f", "lavfi", "-i", source]);
  execFileSync("ffmpeg", ["-v", "error", ...inputs, name], { cwd: folder });
  return { [name]: readFileSync(join(folder, name)) };
}
const sky = made("sky.png", "color=0x2040c0:48x32:d=0.04,drawbox=20:12:8:8:white:fill");
const wall = made("wall.png", "color=gray:48x32:d=0.04");
const clip = made("clip.webm", "color=0x20c040:48x32:r=10:d=0.5", "sine=80:d=0.5");
// A second of quiet, and then one of bass.
const drum = made("drum.wav", "aevalsrc=sin(2*PI*60*t)*gte(t\\,1):s=8000:d=2");
const flame = `version = 2\n${quick}size = [32, 32]\nduration = 0.3\nfps = 10\n`;

const corner = async () => [...(await tab.pixels()).subarray(0, 4)];

async function exported(format) {
  await page.check(`#export-formats [value=${format}]`);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export-go")]);
  return filesOfDownload(download);
}

test("a dropped picture burns, can be the backdrop instead, is kept and saved, and can be removed", async () => {
  await tab.begin(flame);
  await tab.drop(sky);
  assert.match(await tab.toml(), /image = "sky.png"/);
  await tab.press("Use as backdrop");
  const toml = await tab.toml();
  assert.match(toml, /size = \[48, 32\][^]*backdrop = "sky.png"/);
  assert.doesNotMatch(toml, /image/);
  const [red, , blue, alpha] = await corner();
  assert.ok(alpha === 255 && blue > red + 60, `the corner is ${await corner()}`);

  const lit = await tab.pixels();
  await tab.type("Firelight", "0");
  assert.notDeepEqual(await tab.pixels(), lit);
  await tab.kept();
  await tab.reload();
  assert.equal((await corner())[3], 255);
  assert.deepEqual((await tab.saved())["sky.png"], sky["sky.png"]);
  await tab.press("Remove the backdrop");
  assert.equal((await corner())[3], 0);
});

test("a picture with nothing to burn is offered as the backdrop", async () => {
  await tab.begin(flame);
  await tab.drop(wall);
  await tab.press("Use as backdrop");
  assert.match(await tab.toml(), /backdrop = "wall.png"/);
});

test("a folder of frames is the backdrop, whatever else is in it", async () => {
  const frames = { "shot/frame_1.png": sky["sky.png"], "shot/frame_2.png": sky["sky.png"] };
  await tab.begin(flame, "Scene");
  await tab.drop({ ...frames, "shot/Thumbs.db": "junk" }, "[data-key=backdrop] .drop");
  assert.match(await tab.toml(), /backdrop = "shot\/frame_%d.png"/);
});

test("a video gives the clip its size, rate and length, unless they are taken back", async () => {
  await tab.begin("version = 2\nsize = [32, 32]\nduration = 0.1\n", "Scene");
  await tab.drop(clip, "[data-key=backdrop] .drop");
  assert.match(await tab.toml(), /size = \[48, 32\]\nduration = 0.5\n[^]*fps = 10/);
  assert.ok((await corner())[1] > 150 && (await tab.find("Mute").isVisible()));
  await tab.press("Leave it as it was");
  assert.match(await page.textContent("#counter"), /\/ 3$/);
  assert.equal((await tab.pixels()).length, 4 * 32 * 32);
});

test("files that are dropped while a backdrop is being read are all kept", async () => {
  await tab.begin(flame);
  await tab.withNoReplies(async () => {
    await tab.drop(sky, "[data-key=backdrop] .drop");
    await page.waitForFunction(() => window.heldReplies.isAwaited);
    await tab.drop(drum);
    await tab.drop({ "ice.hex": "000040\nffffff\n" });
    await page.waitForFunction(() => document.getElementById("toml").value.includes("ice.hex"));
  }, "follow");
  assert.deepEqual(Object.keys(await tab.saved()).sort(), ["drum.wav", "ice.hex", "mine.toml", "sky.png"]);
  assert.equal(await page.textContent("#lasting"), "");
});

test("a file that is refused changes nothing", async () => {
  await tab.begin(flame, "Scene");
  for (const [files, place] of [
    [{ "noise.mp3": "not a sound" }, "body"],
    [{ "torn.png": sky["sky.png"].subarray(0, 60) }, "[data-key=backdrop] .drop"],
  ]) {
    await tab.drop(files, place);
    assert.match(await page.textContent("#passing"), new RegExp(`${Object.keys(files)[0]} was not used`));
    assert.equal(await tab.toml(), flame);
  }
});

test("a key follows a dropped sound, which is heard in step and saved", async () => {
  await page.evaluate(() => {
    const play = HTMLMediaElement.prototype.play;
    HTMLMediaElement.prototype.play = function () {
      return play.call((window.heard = this));
    };
  });
  await tab.begin(flame);
  await tab.drop(drum);
  await tab.find("Make a value follow the sound").selectOption("opacity");
  await tab.type("Opacity when quiet", "0");
  assert.match(await tab.toml(), /opacity = \{ sound = "bass", from = 0, to = 1 \}/);
  const coverAt = async (frame) => {
    await tab.seek(frame);
    return Math.max(...alphasOf(await tab.pixels()));
  };
  assert.ok((await coverAt(5)) < 20 && (await coverAt(15)) > 200);
  assert.match(await page.$eval(".lane .levels", (lane) => lane.style.clipPath), /polygon/);

  await tab.seek(4);
  await tab.press("Play");
  // The time of the sound, as each of some frames is first shown.
  const lags = await page.evaluate(async () => {
    const [scrubber, lags] = [document.querySelector("#scrubber"), new Map()];
    while (lags.size < 5) {
      await new Promise(requestAnimationFrame);
      if (window.heard?.currentTime > 0.5) lags.set(scrubber.value, 10 * window.heard.currentTime - scrubber.value);
    }
    return [...lags.values()];
  });
  assert.ok(lags.sort()[2] >= 0 && lags[2] < 1.5, `the picture is ${lags} frames behind`);
  await tab.press("Mute");
  await page.waitForFunction(() => window.heard.paused);
  await tab.press("Pause");

  assert.deepEqual((await tab.saved())["drum.wav"], drum["drum.wav"]);
  await tab.press("Stop opacity following");
  assert.equal(await tab.toml(), `${flame.replace("0.3", "2")}sound = "drum.wav"\n`);
});

test("a value that was auto follows the sound from what that came to", async () => {
  await tab.begin(flame, "Scene");
  const [left, top, right, bottom] = await tab.fuelBox();
  await tab.drop(wall, "[data-key=backdrop] .drop");
  for (const name of ["fuel.position", "light.strength"]) {
    await tab.find("Make a value follow the sound").selectOption(name);
    await tab.settle();
  }
  const quiet = await Promise.all(["x", "y"].map((axis) => tab.field(`Fuel position when quiet ${axis}`).inputValue()));
  assertNear(quiet, [(left + right) / 2, (top + bottom) / 2], 0.04);
  assert.match(await tab.toml(), /light.strength = \{ sound = "bass", from = 0.5, to = 1.3 \}/);
});

test("a following key is edited in place, however it is spelt", async () => {
  for (const spelling of ['[animate]\nwind = ["bass", 0, 1]', '[animate.wind]\nsound = "bass"\nfrom = 0\nto = 1']) {
    await tab.begin(`${flame}${spelling}\n`, "Scene");
    await tab.find("Wind follows").selectOption("treble");
    await tab.pick("Controls", "Flame");
    await tab.type("Wind", "0.5");
    assert.match(await tab.toml(), /\[animate\]\nwind = \{ sound = "treble", from = 0, to = 0.5 \}\n$/);
    assert.equal(await page.textContent("#toml-problem"), "");
  }
});

test("each pass can be seen", async () => {
  await tab.begin(flame);
  const seen = new Set([(await tab.pixels()).join()]);
  for (const pass of ["emission", "light", "haze", "motion", "normal"]) {
    await tab.find("View a pass").selectOption(pass);
    await tab.settle();
    const shown = await tab.pixels();
    assert.ok(new Set(shown).size > 5, `${pass} is flat`);
    seen.add(shown.join());
  }
  assert.equal(seen.size, 6);
  await tab.pick("View", "Fire");
});

test("flipbooks, passes and EXR are exported with the command's bytes", async () => {
  await tab.begin(flame);
  await tab.press("Export");
  await page.check("#export-formats [value=sheet]");
  await tab.type("Grid columns", "2");
  await tab.type("Sheet size width", "64");
  for (const pass of ["emission", "light", "haze", "motion", "normal"]) await tab.press(pass);
  const files = { ...(await exported("sheet")), ...(await exported("exr")), ...(await exported("apng")) };
  assert.equal(Object.keys(files).length, 7 + 3 + 1);
  assert.match(await page.textContent("#export .command code"), /--set 'passes=\[\]'/);
  await tab.key("Escape");

  writeFileSync(join(folder, "mine.toml"), await tab.toml());
  brazier(folder, "render", "mine.toml", "-o", "mine.sheet.png", "-o", "mine_%04d.exr", "-o", "mine.apng");
  for (const [name, bytes] of Object.entries(files)) assert.ok(bytes.equals(readFileSync(join(folder, name))), name);
  assert.deepEqual(JSON.parse(files["mine.sheet.json"]).meta.size, { w: 64, h: 64 });
});
