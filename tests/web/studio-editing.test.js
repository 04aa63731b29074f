// Sequences in which an editor could lose or garble what is on screen.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withValue } from "../../web/studio/toml.js";
import { brazier, root } from "./browser.js";
import { quick, sharedTab } from "./studio-session.js";
import { assertNear, square } from "./studio-tab.js";

const clip = "size = [64, 64]\nduration = 0.2\n";
const small = clip + quick;
const { folder, tab, page } = await sharedTab();

test("a control changes only its own value, however that is spelt", async () => {
  const spelt = (speed, height) =>
    `# Mine\n${small}Flow."speed" = ${speed}  # brisk\nflow.height=${height}\nglow = { radius = 0.1 } # halo\n`;
  await tab.begin(spelt(1.6, 0.5));
  await tab.drag(tab.slider("Speed"), [0.5, 0.5], [0.2, 0.5]);
  await tab.type("Height", "0.25");
  const speed = await tab.field("Speed").inputValue();
  assert.notEqual(speed, "1.6");
  assert.equal(await tab.toml(), spelt(speed, 0.25));
  await tab.press("Reset speed");
  await tab.pick("Controls", "Effects");
  await tab.type("Radius", "0.05");
  assert.equal(await tab.toml(), spelt(1.6, 0.25).replace("0.1", "0.05"));
});

test("lines with a mistake outlive a slider, undo, a reload and Save", async () => {
  const typed = `${small}sead = 2\n# more\nwind = 0.1\nunfinished = [\n`;
  await tab.begin(small);
  await tab.write(typed);
  await tab.type("Wind", "0.3");
  assert.equal(await tab.toml(), typed.replace("0.1", "0.3"));
  await tab.press("Undo");
  await tab.reload();
  assert.equal(await tab.toml(), typed);
  assert.match(await page.textContent("#toml-problem"), /line \d/);
  assert.equal(String((await tab.saved())["mine.toml"]), typed);
  await tab.key("Control+z", page.locator("#toml"));
  assert.equal(await tab.toml(), small, "Ctrl+Z in the text goes back one step");
});

test("a table whose header is mistyped is still that table", () => {
  for (const header of ["[flow", "flow]", "[[flow]]", "[ Flow] x  # mine"]) {
    const edited = withValue(withValue(`${clip}${header}\nspeed = 2\n`, "flow.height", "0.3"), "wind", "0.1");
    assert.equal(edited, `${clip}wind = 0.1\n${header}\nspeed = 2\nheight = 0.3\n`);
  }
  const unclosed = '[paint]\npalette = [\n  [0, "red"]\n  [1, "blue"],\n  ["x"],\nfade = 0\n';
  assert.equal(
    withValue(unclosed, "paint.fade", "1"),
    unclosed.replace("fade = 0", "fade = 1"),
    "a list's lines are none",
  );
});

test("Save holds a half-typed field, a refused one, and a stroke still under the pen", async () => {
  await tab.begin(small);
  await tab.type("Speed", "fast");
  await tab.field("Height").fill("0,33");
  const text = String((await tab.saved())["mine.toml"]);
  assert.match(text, /height = 0.33\n# .*flow.speed.*fast/);

  await tab.begin(small, "Fuel");
  await tab.pick("Kind of fuel", "Draw");
  await page.hover("#sketch");
  await page.mouse.down();
  assert.deepEqual(Object.keys(await tab.saved()), ["drawing.png", "mine.toml"]);
  await page.mouse.up();
});

test("a late reply does not write in the field that is being typed in", async () => {
  await tab.begin(small, "Canvas");
  await tab.withNoReplies(async () => {
    await tab.field("Size width").focus();
    await page.keyboard.type("96");
    await page.keyboard.press("Tab");
    await page.keyboard.type("4");
  });
  await page.keyboard.type("8");
  await tab.key("Enter");
  assert.match(await tab.toml(), /size = \[96, 48]/);

  await page.keyboard.type("0");
  await tab.key("Control+z");
  assert.match(await tab.toml(), /size = \[96, 48]/, "undo takes back the typing, and not the change before it");
  assert.equal(await tab.field("Size height").inputValue(), "48");
});

test("words that only the program can read keep their place among later edits", async () => {
  await tab.begin(clip);
  await tab.withNoReplies(async () => {
    await tab.type("Height", "0,4");
    await tab.type("Speed", "2");
  });
  assert.match(await tab.toml(), /speed = 2\nheight = 0.4/);
  await tab.press("Undo");
  assert.equal(await tab.toml(), `${clip}\n[flow]\nheight = 0.4\n`);
});

test("another engine is tried, and the first comes back as it was", async () => {
  const tuned = `${small}engine = "flow"\n[paint]\nrange = [0.11, 0.77] # tuned\nlevels = [0.2, 0.5]\n`;
  await tab.begin(tuned);
  for (const engine of ["Noise", "Heat"]) await tab.pick("Engine", engine);
  assert.doesNotMatch(await tab.toml(), /0\.77/);
  await tab.pick("Engine", "Flow");
  assert.match(await tab.toml(), /range = \[0.11, 0.77]/);
  assert.match(await tab.toml(), /levels = \[0.2, 0.5]/);
  assert.match(await tab.toml(), /# tuned/);
});

test("another engine keeps the flames' direction, and has every band in them", async () => {
  const bands =
    'paint = { style = "bands", levels = [0.04, 0.17, 0.31, 0.44], colors = ["#100", "#400", "#800", "#f00"] }';
  await tab.begin(`${clip}loop = false\nflow = { direction = -90, layers = 1 }\n${bands}\n`);
  await tab.pick("Engine", "Volume");
  assert.match(await tab.toml(), /\[volume]\ndirection = -90/);
  const shares = await page.$eval("#picture", (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const reds = data.filter((_, at) => at % 4 === 0 && data[at + 3] === 255);
    return [0x44, 0x88, 0xff].map((red) => reds.filter((one) => one === red).length / reds.length);
  });
  assert.ok(
    shares.every((share) => share > 0.02 && share < 0.5),
    String(shares),
  );
});

test("a picture that is dropped on a sheet of paper fills the canvas", async () => {
  await tab.begin(`${small}[fuel]\nshape = "rectangle"\nfit = "cover"\n`);
  await tab.drop({ "photo.svg": square("red").replace("<path", '<path fill="blue" d="M0 0h10v10H0z"/><path') });
  assert.deepEqual(await tab.fuelBox(), [0, 0, 1, 1]);
});

test("each kind of fuel comes back with its place", async () => {
  await tab.begin(`${small}[fuel]\nshape = "ring"\nposition = [0.3, 0.6]\n`, "Fuel");
  const linesNow = async () => (await tab.toml()).split("\n").filter(Boolean).sort();
  const left = { Shape: await linesNow() };
  await tab.drop({ "logo.svg": square("red") });
  await tab.type("Position x", "0.7");
  left.Picture = await linesNow();
  await tab.pick("Kind of fuel", "Draw");
  await tab.drag("#sketch", [0.2, 0.5], [0.4, 0.8]);
  left.Draw = await linesNow();
  await tab.pick("Kind of fuel", "Text");
  for (const kind of ["Draw", "Shape", "Picture"]) {
    await tab.pick("Kind of fuel", kind);
    assert.deepEqual(await linesNow(), left[kind]);
  }
});

test("a drawing keeps the marks that a narrow canvas left outside", async () => {
  const resize = async (from, to) => tab.write((await tab.toml()).replace(`[${from}, 64]`, `[${to}, 64]`));
  await tab.begin(small.replace("[64", "[192"), "Fuel");
  await tab.pick("Kind of fuel", "Draw");
  await tab.drag("#sketch", [0.1, 0.7], [0.9, 0.7]);
  const [left, , right] = await tab.fuelBox();
  await resize(192, 64);
  await tab.drag("#sketch", [0.5, 0.3], [0.5, 0.31]);
  const drawn = await tab.toml();
  await page.click("#sketch", { button: "right", position: { x: 9, y: 9 } });
  await tab.settle();
  assert.equal(await tab.toml(), drawn, "a right click does not draw");
  await resize(64, 192);
  assertNear(await tab.fuelBox(), [left, 0.28, right], 0.03);
});

test("bands keep their own colours when a stop moves, and the page says why little changes", async () => {
  await tab.begin(`duration = 0.2\ncell = 8\n${brazier(folder, "presets", "sticker")}`, "Colour");
  await tab.key("ArrowRight", tab.slider("Colour stop 2"));
  assert.match(await tab.toml(), /colors = \["#8c1430"[^]*palette = \[\[/);
  await page.getByText("These bands have colours of their own").waitFor();
  await tab.begin(small, "Colour");
  await tab.slider("Band level 1").focus();
  await page.getByText("Bands show in the Bands style").waitFor();
  assert.equal(await page.$eval(".rail.levels", (rail) => getComputedStyle(rail).backgroundColor), "rgba(0, 0, 0, 0)");
  await tab.drag(".rail.stops", [0.93, 0.5]);
  assert.match(await page.evaluate(() => document.activeElement.ariaLabel), /^Colour stop/);
});

test("a file that is refused changes nothing", async () => {
  await tab.begin(`${small}[fuel]\nshape = "ring"\n[paint]\npalette = "toxic"\n`, "Colour");
  await tab.press("Blue palette");
  await tab.press("Undo");
  const before = await tab.toml();
  for (const [name, bytes, target] of [
    ["paper.pdf", "%PDF-1.4\n", "body"],
    ["broken.ttf", "not a font", "body"],
    ["broken.gpl", "GIMP Palette\nred green\n", ".gradient"],
    ["broken.zip", "PK", "body"],
  ]) {
    await tab.drop({ [name]: bytes }, target);
    assert.match(
      await page.textContent("#passing .bad"),
      name.endsWith("zip") ? /not a zip/ : new RegExp(`^${name} was not used`),
    );
    assert.equal(await tab.toml(), before);
    assert.ok(await tab.find("Redo").isEnabled());
  }
});

test("a recipe never burns another's drawing, and a picture called drawing.png stays a picture", async () => {
  await tab.begin(small, "Fuel");
  await tab.pick("Kind of fuel", "Draw");
  await tab.drag("#sketch", [0.2, 0.5], [0.4, 0.8]);
  const { "mine.toml": toml, "drawing.png": drawing } = await tab.saved();
  const kind = () => tab.find("Kind of fuel").locator(":checked").inputValue();
  await tab.begin(toml, "Fuel");
  assert.match(await page.textContent("#lasting"), /has not been given drawing.png/);
  assert.deepEqual(Object.keys(await tab.saved()), ["mine.toml"]);
  await tab.drop({ "drawing.png": readFileSync(join(root, "tests/recipes/corner-logo.png")) });
  assert.equal(await kind(), "picture");
  await tab.begin(toml, "Fuel", { "drawing.png": drawing });
  assert.equal(await kind(), "drawing");
});

test("a padded picture has a box as soon as it is dropped, and grows by its corner", async () => {
  await tab.begin(small.replaceAll("64", "128"));
  await tab.drop({ "padded-logo.png": readFileSync(join(root, "tests/recipes/padded-logo.png")) });
  await page.waitForSelector("#placer");
  const before = await tab.fuelBox();
  await tab.drag("#placer", [1, 1], [1.1, 1.1]);
  const grown = await tab.fuelBox();
  const middle = (box) => [box[0] + box[2], box[1] + box[3]].map((sum) => sum / 2);
  assertNear([(grown[2] - grown[0]) / (before[2] - before[0])], [1.2], 0.1);
  assertNear(middle(grown), middle(before), 0.02);
});

test("a half-typed formula is not taken for the last good fire", async () => {
  await tab.begin(`${small}engine = "noise"\n[noise]\nformula = "noise * ramp"\n`);
  await page.locator(".formula textarea").selectText();
  for (const part of ["noise ", "* plum"]) {
    await page.keyboard.insertText(part);
    await tab.settle();
  }
  assert.equal(await page.textContent(".formula mark"), "plum");
  assert.match(await tab.toml(), /formula = "noise \* ramp"/);
  await tab.key("e");
  assert.match(await tab.toml(), /formula = "noise \* plume"/);
});

test("a nudge is a small change", async () => {
  await tab.begin(`${small}engine = "heat"\n[heat]\nweights = [[0, 1, 0], [1, 1, 1]]\n`);
  await page.locator("section:visible summary").click();
  await tab.key("ArrowRight", tab.slider("Divisor"));
  assert.match(await tab.toml(), /divisor = 5\n/);
  await tab.type("Weight 1 down", "3");
  assert.match(await tab.toml(), /divisor = 7\n/);
  await tab.type("Weight 1 down", "x");
  assert.equal(await page.locator('.weights [aria-invalid="true"]').count(), 1);

  await tab.begin('engine = "noise"\nsize = [8, 8]\nduration = 60\n', "Canvas");
  await tab.key("ArrowLeft", tab.slider("Duration"));
  assert.match(await tab.toml(), /duration = 59\n/);
});

test("there is a way back from more seeds", async () => {
  await tab.begin(small);
  await tab.pick("Gallery", "Seeds");
  await tab.press("More seeds");
  await tab.press("Earlier seeds");
  await tab.press("Seed 2");
  assert.match(await tab.toml(), /seed = 2/);
  await tab.pick("Gallery", "Recent");
});

test("the export dialog shows the format's own picture, and what that leaves out", async () => {
  const choose = async (format) => {
    await page.check(`#export-formats [value=${format}]`);
    await page.waitForSelector('#export-picture[aria-busy="false"] img');
    return [await page.getAttribute("#export-picture img", "src"), await page.textContent("#export-notes")];
  };
  await tab.begin(
    `${quick}size = [160, 64]\nduration = 0.2\nglow.strength = 1\nsparks.rate = 20\n[fuel]\ntext = "BRAZIER"\nsize = [2.3, 0.5]\n`,
  );
  await tab.press("Export");
  const [vector, notes] = await choose("lottie");
  assert.match(vector, /^data:image\/svg/);
  assert.match(notes, /Lottie leaves out the glow, the gradient .* and the sparks/);
  assert.match((await choose("tgs"))[1], /with the picture at 512x205 in its middle/);
  assert.deepEqual(await page.$eval("#export-picture img", (img) => [img.naturalWidth, img.naturalHeight]), [512, 205]);
  const [raster, none] = await choose("apng");
  assert.deepEqual([raster.slice(0, 14), none], ["data:image/png", ""]);
});

test("an export outlives a double click and Esc, and takes none for its size limit", async () => {
  await tab.begin(small);
  await tab.press("Export");
  await page.check("#export-formats [value=gif]");
  await page.fill("#export-limit", "none");
  const download = page.waitForEvent("download");
  await tab.withNoReplies(async () => {
    await page.dblclick("#export-go");
    await page.keyboard.press("Escape");
    await page.getByText("The export goes on").waitFor();
  });
  assert.equal((await download).suggestedFilename(), "mine.gif");
});
