// Journeys through the studio's page. Set STUDIO_SHOTS to a folder to get a screenshot of the end of each.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { brazier, program, renderedFrame, root, scratchFolder } from "./browser.js";
import { quick, sharedTab } from "./studio-session.js";
import { alphasOf, star } from "./studio-tab.js";
import { drag, drop, isStatic } from "./studio.js";

const recipe = `# Mine\nsize = [64, 64]\nduration = 0.4\n${quick}`;
const palette = "#000040\n#0080ff\n#ffffff\n";

const { folder, studio, tab, page } = await sharedTab();
await page.setViewportSize({ width: 1280, height: 720 });

const field = (name) => {
  const isNamed = `@aria-label="${name}" or @id=//label[.="${name}"]/@for`;
  return page.locator(`//*[@type="text" or self::textarea][${isNamed}]`).filter({ visible: true });
};
const format = (title) => page.locator(`#export-formats label:has(> span:text-is("${title}")) input`);
const problemOf = (key) => page.locator(`#inspector [data-key="${key}"] .problem`).textContent();

async function tomlComesToMatch(pattern) {
  await page.waitForFunction((wanted) => wanted.test(document.getElementById("toml").value), pattern);
  await tab.settle();
}

async function type(name, text) {
  await field(name).fill(text);
  await field(name).blur();
  await tab.settle();
}

async function downloadOf(button, into = scratchFolder()) {
  const [download] = await Promise.all([page.waitForEvent("download"), tab.press(button)]);
  const path = join(into, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

async function exported(title) {
  await tab.press("Export");
  await format(title).check();
  const path = await downloadOf(`Export ${title}`);
  const result = await page.textContent("#export-result .done");
  await page.keyboard.press("Escape");
  return { path, result };
}

const python = (script, ...args) =>
  execFileSync("/usr/bin/python3", ["-c", script, ...args], { encoding: "utf8" }).trim();
const unzip = (path) =>
  python(
    "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); z.extractall(sys.argv[2]); print(*z.namelist())",
    path,
    dirname(path),
  );

/** Of a text or an SVG, which the static page has the browser draw: there, only the size and the frames are the same. */
function assertIsSameFile(ours, theirs) {
  const facts = (path) => python("import sys, PIL.Image as I; i = I.open(sys.argv[1]); print(i.size, i.n_frames)", path);
  assert.deepEqual(...[ours, theirs].map((path) => (isStatic ? facts(path) : readFileSync(path))));
}

/** A canvas keeps colours premultiplied, so only alpha and solid pixels come back from it exactly. */
async function assertShowsRenderOfToml(frame = 0) {
  writeFileSync(join(folder, "shown.toml"), await tab.toml());
  const expected = renderedFrame(folder, "shown.toml", frame);
  const exact = (rgba) => rgba.filter((_, index) => index % 4 === 3 || rgba[index | 3] === 255);
  assert.ok(alphasOf(expected).some((alpha) => alpha > 0));
  // In the static page the browser draws a text, so the fire is only like the command's.
  if (isStatic && /^text = /m.test(await tab.toml())) {
    const [ours, theirs] = [await tab.pixels(), expected].map((rgba) => alphasOf(rgba).reduce((a, b) => a + b));
    return assert.ok(Math.abs(ours / theirs - 1) < 0.4, "the preview is not like what render makes");
  }
  assert.ok(exact(await tab.pixels()).equals(exact(expected)), "the preview is not what render makes");
}

/** Each starts from the same recipe, paused on its first frame. */
function journey(name, controls, steps) {
  test(name, async () => {
    await tab.begin(recipe, controls);
    await tab.seek(0);
    await steps();
    if (process.env.STUDIO_SHOTS) await page.screenshot({ path: join(process.env.STUDIO_SHOTS, `${name}.png`) });
    await tab.settle();
  });
}

journey("play, pause, scrub and zoom", "Flame", async () => {
  await tab.slider("Frame").fill("7");
  await tab.settle();
  await assertShowsRenderOfToml(7);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.getElementById("scrubber").valueAsNumber < 7);
  await tab.press("Pause");
  await assertShowsRenderOfToml(Number(await tab.slider("Frame").inputValue()));
  await tab.press("Zoom in");
  assert.equal((await page.locator("#picture").boundingBox()).width, 8 * 64);
  assert.equal(await page.$eval("#picture", (canvas) => getComputedStyle(canvas).imageRendering), "pixelated");
  await page.getByTitle("Fit to the window").click();
});

journey("pick a preset and a seed, and run the command line", "Flame", async () => {
  await tab.pick("Gallery", "Presets");
  await tab.press("Pixel");
  assert.equal(await tab.toml(), brazier(folder, "presets", "pixel").toString());
  await tab.pick("Gallery", "Seeds");
  await tab.press("Seed 3");
  await tab.pick("Gallery", "Recent");
  assert.equal(await field("Seed").inputValue(), "3");
  await assertShowsRenderOfToml();

  await tab.pick("Controls", "Fuel");
  await tab.pick("Kind of fuel", "Text");
  await type("Text", `it's "$x"`);
  const command = await page.textContent("#source code");
  assert.match(command, /^brazier render pixel --set seed=3 /);
  execFileSync("sh", ["-c", command], {
    cwd: folder,
    env: { PATH: `${dirname(program)}:${process.env.PATH}` },
    stdio: "pipe",
  });
  assertIsSameFile((await exported("GIF")).path, join(folder, "pixel.gif"));
});

journey("drag a slider, and the picture never blanks", "Flame", async () => {
  await page.evaluate(() => {
    const canvas = document.getElementById("picture");
    window.blanks = 0;
    window.watch = setInterval(
      () => (window.blanks += !canvas.getContext("2d").getImageData(0, 0, 64, 64).data.some(Boolean)),
      4,
    );
  });
  await drag(
    page,
    tab.slider("Height"),
    [
      [0.45, 0.5],
      [0.9, 0.5],
      [0.25, 0.5],
    ],
    12,
  );
  await tab.settle();
  assert.equal(await page.evaluate(() => clearInterval(window.watch) ?? window.blanks), 0);
  const height = await field("Height").inputValue();
  assert.equal(await tab.toml(), `${recipe}flow.height = ${height}\n`);
  await assertShowsRenderOfToml();

  await tab.press("Undo");
  assert.equal(await tab.toml(), recipe, "a drag is one step");
  await page.keyboard.press("Control+Shift+Z");
  await tomlComesToMatch(/height/);
  await tab.press("Reset height");
  assert.doesNotMatch(await tab.toml(), /height/);
});

journey("make errors, and the last good fire burns on", "Flame", async () => {
  const good = await tab.pixels();
  await type("Speed", "fast");
  assert.match(await problemOf("flow.speed"), /^Expected a number from .* found "fast"/);
  assert.deepEqual([await tab.toml(), await tab.pixels()], [recipe, good]);
  await tab.press("Undo");
  assert.deepEqual([await problemOf("flow.speed"), await tab.toml()], ["", recipe]);

  await type("Recipe as TOML", `${recipe}sead = 2\n`);
  assert.match(await page.textContent("#toml-problem"), /line 5: .*did you mean "seed"/);
  assert.equal(await page.textContent("#toml-copy .at-fault"), "sead = 2");
  await type("Recipe as TOML", `${recipe}tile = true\nflow.direction = 90\n`);
  assert.match(await problemOf("flow.direction"), /tiles/, "keys that do not suit each other");
  assert.ok(await field("Direction").isVisible());
  assert.deepEqual(await tab.pixels(), good);

  await type("Recipe as TOML", `${recipe}engine = "noise"\n`);
  await type("Formula", "(noise + rmap) / 2");
  assert.match(await problemOf("noise.formula"), /Column 10/);
  assert.equal(await page.textContent(".formula mark"), "rmap");
  await assertShowsRenderOfToml();
});

journey("type text, which stays text, and change the engine", "Fuel", async () => {
  const markup = "<img src=x><b>é";
  await tab.pick("Kind of fuel", "Text");
  await type("Text", markup);
  await type("Font", markup);
  assert.ok((await page.textContent("#lasting")).includes(markup));
  assert.equal(await page.locator("b, img[src=x]").count(), 0);
  await type("Font", "");
  await drag(page, page.locator("#placer"), [
    [0.5, 0.5],
    [0.5, -1],
  ]);
  await tomlComesToMatch(/position = \[0.5, /);
  await assertShowsRenderOfToml();

  await tab.pick("Controls", "Colour");
  await tab.press("Toxic palette");
  await tab.pick("Controls", "Flame");
  for (const engine of ["Noise", "Metaball", "Heat"]) {
    await tab.pick("Engine", engine);
    assert.ok((await tab.toml()).includes(`text = "${markup}"`) && (await tab.toml()).includes('palette = "toxic"'));
  }
  await type("Weight 2 down, 1 right", "3");
  assert.match(await tab.toml(), /weights = \[\[0, 2, 0], \[1, 10, 1], \[0, 4, 3]]/);
  await assertShowsRenderOfToml();
});

journey("edit the gradient and its levels", "Colour", async () => {
  await drop(page, ".gradient", { "ice.hex": palette });
  await tomlComesToMatch(/palette = "ice.hex"/);
  assert.equal(await page.locator(".stops .handle").count(), 3);
  await drag(page, page.locator(".rail.stops"), [
    [0.5, 0.5],
    [0.25, 0.5],
  ]);
  await page.getByLabel("Marker colour").fill("#ff0000");
  await tomlComesToMatch(/palette = \[\[0, "#000040"], \[0.25\d?, "#ff0000"], \[1, "#ffffff"]]/);

  await type("Recipe as TOML", `${recipe}[paint]\nstyle = "bands"\nlevels = [0.2, 0.6]\ncolors = ["red", "blue"]\n`);
  await tab.slider("Band level 1").press("ArrowRight");
  await tab.press("Add a marker beside this one");
  assert.match(await tab.toml(), /levels = \[0.21, 0.405, 0.6]\ncolors = \["#ff0000", "#(7f|80)00(7f|80)", "#0000ff"]/);
  await tab.slider("Band level 3").press("Delete");
  await tomlComesToMatch(/levels = \[0.21, 0.405]\ncolors = \["#ff0000", "#(7f|80)00(7f|80)"]/);
  await assertShowsRenderOfToml();
});

journey("draw the fuel, and look at each view", "Fuel", async () => {
  await tab.pick("Kind of fuel", "Draw");
  await drag(page, page.locator("#sketch"), [
    [0.25, 0.5],
    [0.25, 0.9],
  ]);
  await tomlComesToMatch(/image = "drawing.png"/);
  await tab.pick("View", "Fuel");
  const burnsAt = (x, y) =>
    page.$eval(
      "#picture",
      (canvas, [x, y]) => canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data[0] > 128,
      [x, y],
    );
  assert.deepEqual(
    [await burnsAt(0.25, 0.55), await burnsAt(0.25, 0.85), await burnsAt(0.25, 0.4), await burnsAt(0.5, 0.7)],
    [true, true, false, false],
  );

  await tab.pick("View", "Field");
  const grey = await tab.pixels();
  assert.ok(
    grey.every((value, index) => value === (index % 4 === 3 ? 255 : grey[index & ~3])) && new Set(grey).size > 20,
  );
  await tab.pick("View", "Outlines");
  const vertices = (await page.getAttribute("#outlines .dots", "d")).split("M").length - 1;
  assert.ok(vertices > 3);
  assert.match(await page.textContent("#caption"), new RegExp(`^${vertices} vertices`));
  await tab.pick("View", "Fire");
});

journey("drop numbered frames, and save them with the recipe", "Fuel", async () => {
  const frame = readFileSync(join(root, "tests/recipes/padded-logo.png"));
  await drop(page, "body", { "walk_09.png": frame, "walk_10.png": frame });
  await tomlComesToMatch(/image = "walk_%02d.png"/);
  assert.equal(unzip(await downloadOf("Save")), "mine.toml walk_09.png walk_10.png");
});

journey("drop a picture, reload, save, reopen, export and decode", "Fuel", async () => {
  await drop(page, "body", { "star.svg": star, "ice.hex": palette });
  await tomlComesToMatch(/star.svg[^]*ice.hex/);
  const [made, shown] = [await tab.toml(), await tab.pixels()];

  await type("Recipe as TOML", `${made}unfinished`);
  await tab.reload();
  assert.equal(await tab.toml(), `${made}unfinished`);
  await tab.press("Undo");
  await tab.press("Undo");
  assert.doesNotMatch(await tab.toml(), /ice.hex/, "the history outlives a reload too");
  await tab.press("Redo");

  const saved = await downloadOf("Save");
  assert.equal(unzip(saved), "ice.hex mine.toml star.svg");
  await type("Recipe as TOML", recipe);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tab.press("Open")]);
  await chooser.setFiles(saved);
  await tomlComesToMatch(/star.svg/);
  await tab.slider("Frame").fill("1");
  await tab.slider("Frame").fill("0");
  await tab.settle();
  assert.deepEqual([await tab.toml(), await tab.pixels()], [made, shown]);

  const { path, result } = await exported("APNG");
  brazier(dirname(saved), "render", "mine.toml", "-o", "again.apng");
  assertIsSameFile(path, join(dirname(saved), "again.apng"));
  assert.equal(
    python("import sys, PIL.Image; i = PIL.Image.open(sys.argv[1]); print(i.size, i.n_frames)", path),
    "(64, 64) 12",
  );
  assert.ok(result.startsWith(`mine.apng, ${(readFileSync(path).length / 1000).toFixed(1)} kB`), result);
});

journey("open a recipe without its picture, and a file that is no recipe", "Fuel", async () => {
  await drop(page, "body", { "other.toml": `\ufeff${recipe}[fuel]\r\nimage = 'art\\late.svg'\r\n` });
  await tomlComesToMatch(/late.svg/);
  assert.match(await problemOf("fuel.image"), /has not been given late.svg/);
  await drop(page, "body", { "late.svg": star });
  await page.waitForSelector(".notice.bad", { state: "detached" });
  await drop(page, "body", { "notes.toml": "just words" });
  await page.getByText("notes.toml was not opened: line 1").waitFor();
  assert.match(await tab.toml(), /late.svg/);
});

journey("export several files as one download, and cancel a long export", "Canvas", async () => {
  assert.equal(unzip((await exported("Sprite sheet")).path), "mine.sheet.json mine.sheet.png");
  assert.equal(
    unzip((await exported("PNG frames")).path)
      .split(" ")
      .at(-1),
    "mine_0011.png",
  );
  await type("Recipe as TOML", 'engine = "noise"\nsize = [256, 256]\nduration = 7000\n');
  await tab.press("Export");
  await format("APNG").check();
  await tab.press("Export APNG");
  assert.ok(await page.locator("#export-progress").isVisible());
  await tab.press("Cancel");
  await page.getByText("Cancelled.").waitFor();
});

journey("scrub and play a clip that is too long to keep", "Canvas", async () => {
  await type("Recipe as TOML", 'engine = "noise"\nsize = [32, 32]\nduration = 200\n');
  await tab.slider("Frame").fill("5990");
  await tab.settle();
  await assertShowsRenderOfToml(5990);
  await tab.press("Play");
  await page.waitForFunction(() => document.getElementById("scrubber").valueAsNumber < 5000);
  await tab.press("Pause");
  await assertShowsRenderOfToml(Number(await tab.slider("Frame").inputValue()));
});

journey("every key has a control with a label, and the page fits", "Flame", async () => {
  const declared = [
    ...brazier(folder, "keys")
      .toString()
      .matchAll(/^(\S+) = /gm),
  ].map((match) => match[1]);
  const placed = await page.$$eval("[data-key]", (controls) => controls.map((control) => control.dataset.key));
  assert.deepEqual(
    declared.filter((key) => !placed.includes(key)),
    ["version", "paint.levels", "paint.colors"],
  );
  const unlabelled = await page.$$eval("button, input, select, textarea, [role=slider]", (all) =>
    all
      .filter((one) => !one.ariaLabel && !one.labels?.length && !(one.matches("button") && one.textContent))
      .map((one) => one.outerHTML),
  );
  assert.deepEqual(unlabelled, []);
  assert.deepEqual(await page.$eval("html", (html) => [html.scrollWidth, html.scrollHeight]), [1280, 720]);

  await tab.find("Engine").locator("[value=flow]").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await tomlComesToMatch(/^flow.height = /m);
});

const programJourney = isStatic ? () => {} : journey;

programJourney("a stopped studio says so, and the recipe can still be saved", "Flame", async () => {
  await drop(page, "body", { "ice.hex": palette });
  await tomlComesToMatch(/ice.hex/);
  assert.deepEqual(await studio.stop(), [0, null]);
  await page.getByText("The studio has stopped.").waitFor();
  const downloads = [];
  const last = page.waitForEvent("download", (download) => downloads.push(download) === 2);
  await tab.press("Save");
  await last;
  for (const download of downloads) await download.saveAs(join(folder, download.suggestedFilename()));
  assert.equal(readFileSync(join(folder, "mine.toml"), "utf8"), await tab.toml());
  await assertShowsRenderOfToml();
});
