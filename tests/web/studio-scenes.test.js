// Layers, the timeline, drafts and the gallery, as someone who has read no manual would work them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brazier, renderedFrame, root } from "./browser.js";
import { quick, sharedTab } from "./studio-session.js";
import { alphasOf, assertNear, square } from "./studio-tab.js";

const clip = "size = [48, 48]\nduration = 1\nfps = 10\n";
const small = clip + quick;
const { folder, tab, page } = await sharedTab();

const alphas = async () => alphasOf(await tab.pixels());

async function assertShowsRender(frame, ...flags) {
  writeFileSync(join(folder, "shown.toml"), await tab.toml());
  const expected = alphasOf(renderedFrame(folder, "shown.toml", frame, ...flags));
  assert.ok(expected.some(Boolean));
  assert.ok(expected.equals(await alphas()), "the preview is not what render makes");
}

const listed = () => page.locator("#layers .name > :first-child").allTextContents();

test("layers are added, mixed, hidden, renamed, reordered and deleted", async () => {
  const alone = `# Mine\n${clip}[flow]\nheight = 0.4 # low\nmin_rows = 1\n`;
  await tab.begin(alone);
  await tab.seek(0);
  assert.deepEqual([await page.isVisible("#layers"), await page.isVisible("#timeline")], [false, false]);
  await tab.press("Add layer");
  await tab.click(page.locator('#add-layer .card:has(:text-is("Torch"))'));
  assert.deepEqual(await listed(), ["torch", "mine"]);
  assert.match(await tab.toml(), /^# Mine[^]*\[layer.mine.flow]\nheight = 0.4 # low/);

  await tab.pick("Blend", "Add");
  await tab.type("Opacity", "0.6");
  assert.match(await tab.toml(), /\[layer.torch][^[]*(\[[^l][^[]*)*blend = "add"\nopacity = 0.6/);
  await assertShowsRender(0);
  await tab.press("Solo mine");
  await assertShowsRender(0, "--set", "layers=mine");
  await tab.press("Solo mine");
  await tab.press("Hide torch");
  await assertShowsRender(0, "--set", "layers=mine");
  await tab.press("Hide torch");
  assert.equal(await tab.field("Opacity").inputValue(), "0.6");

  await tab.press("Duplicate layer");
  await tab.find("Layer torch-2").dblclick();
  await tab.type("Layer name", "Wick Fire");
  await tab.drag(tab.find("Layer wick-fire"), [0.2, 0.5], [0.2, 2.5]);
  assert.deepEqual(await listed(), ["torch", "mine", "wick-fire"]);
  assert.equal(await tab.field("Opacity").inputValue(), "0.6");
  await assertShowsRender(0);

  await tab.press("Delete layer");
  await tab.press("Layer torch");
  await tab.press("Delete layer");
  assert.doesNotMatch(await tab.toml(), /torch|wick/);
  assert.deepEqual([await page.isVisible("#layers"), await tab.field("Height").inputValue()], [false, "0.4"]);
  await assertShowsRender(0);
});

test("a layer is the same fire under any name, and a copy of it is another", async () => {
  const rename = async (from, to) => {
    await tab.find(`Layer ${from}`).dblclick();
    await tab.type("Layer name", to);
  };
  await tab.begin(`${clip}layers = ["back", "front"]\n[flow]\nsharp = true\nmin_rows = 1\n`);
  await tab.seek(0);
  const old = await alphas();
  await rename("front", "wick");
  await rename("back", "Пламя");
  assert.deepEqual([await listed(), await alphas()], [["wick", "Пламя"], old]);
  await assertShowsRender(0);

  await tab.begin(small);
  const alone = await alphas();
  await tab.press("Add layer");
  await tab.click(page.locator('#add-layer .card:has(:text-is("Torch"))'));
  await tab.press("Delete layer");
  assert.deepEqual(await alphas(), alone);

  await tab.begin(`version = 2\n${small}layers = ["a", "b"]\n`);
  await tab.press("Duplicate layer");
  await tab.press("Solo b-2");
  assert.notDeepEqual(await alphas(), alone);
  await tab.press("Solo b");
  assert.deepEqual(await alphas(), alone);
  await tab.press("Solo b");
});

test("a hidden layer can be seen alone, and found again when it is the last", async () => {
  await tab.begin(`${small}layers = ["a", "b"]\n`);
  await tab.seek(0);
  await tab.press("Hide a");
  await tab.press("Solo a");
  await assertShowsRender(0, "--set", "layers=a", "--set", "layer.a.opacity=1");
  await tab.press("Delete layer");
  assert.match(await page.textContent("#layers"), /This layer is hidden/);
  await tab.press("Hide a");
  await assertShowsRender(0);
});

test("a control that would do nothing says why, and Shared can be made to win", async () => {
  const own = "[layer.a]\nflow.height = 0.2\n[layer.b]\nanimate.flow.height = [[0, 0.2], [0.5, 0.4]]\n";
  await tab.begin(`${small}layers = ["a", "b"]\n${own}`);
  await tab.press("Shared");
  await tab.type("Height", "0.7");
  assert.match(await page.innerText('[data-key="flow.height"]'), /Every layer has its own/);
  await tab.press("Use this height in every layer");
  assert.deepEqual((await tab.toml()).match(/height = .*/g), ["height = 0.7"]);
  await tab.pick("Controls", "Effects");
  await tab.type("Radius", "0.05");
  assert.match(await page.textContent('[data-key="glow.radius"] .idle'), /glow.strength/);
});

test("a layer shows the values that it burns with", async () => {
  const top = 'fuel = { text = "HOT", position = [0.3, 0.3] }\nanimate.strength = [[0, 1], [0.5, 0.2]]\n';
  await tab.begin(`${small}layers = ["a", "b"]\n${top}[layer.b]\nfuel.shape = "disc"\nstrength = 0.6\n`, "Fuel");
  await tab.seek(5);
  await tab.press("Layer b");
  const shown = () => Promise.all(["Position x", "Strength"].map((name) => tab.field(name).inputValue()));
  assert.deepEqual(await shown(), ["auto", "0.6"]);
  await tab.press("Layer a");
  assert.deepEqual(await shown(), ["0.3", "0.2"]);
});

test("keyframes are set, dragged, eased and deleted", async () => {
  await tab.begin(small);
  await tab.seek(0);
  await tab.press("Keyframe wind");
  await tab.seek(6);
  await tab.type("Wind", "0.8");
  assert.equal(await tab.toml(), `${small}\n[animate]\nwind = [[0, 0], [0.6, 0.8]]\n`);
  await tab.seek(3);
  assert.equal(await tab.field("Wind").inputValue(), "0.4");
  await assertShowsRender(3);

  await tab.drag(".track", [6 / 9, 0.5], [8 / 9, 0.5]);
  await tab.pick("Ease", "Hold");
  assert.match(await tab.toml(), /wind = \[\[0, 0], \[0.8, 0.8, "hold"]]/);
  await tab.key("Delete", tab.slider("Wind keyframe 1"));
  await tab.press("Delete keyframe");
  assert.equal(await tab.toml(), `${small}wind = 0.8\n`);
  assert.ok(await page.isHidden("#timeline"));
});

const keyed = `${small}[animate]\nwind = [[0, 0], [0.4, 0.8]]\n`;
const advice = () => page.textContent("#timeline .advice");

test("a value that is typed and not entered is keyed on its own frame", async () => {
  await tab.begin(keyed);
  for (const [frame, leaveBy] of [
    [2, "#scrubber"],
    [3, ".track"],
  ]) {
    await tab.seek(frame);
    await tab.field("Wind").fill(`-0.${frame}`);
    await tab.drag(leaveBy, [0.8, 0.5]);
  }
  assert.match(await tab.toml(), /wind = \[\[0, 0], \[0.2, -0.2], \[0.3, -0.3], \[0.4, 0.8]]/);
});

test("the tools act on the keyframe that was last made or brought back", async () => {
  await tab.begin(keyed);
  await tab.click(tab.slider("Wind keyframe 2"));
  await tab.press("Keyframe height");
  await tab.seek(7);
  await tab.type("Height", "0.9");
  await tab.pick("Ease", "Linear");
  assert.match(await page.textContent("#timeline .tools"), /^Height at 0.7 s/);
  await tab.press("Delete keyframe");
  assert.equal(await tab.toml(), `${keyed}flow.height = [[0.4, 0.5]]\n`);
  await tab.press("Undo");
  await tab.pick("Ease", "Hold");
  assert.equal(await tab.toml(), `${keyed}flow.height = [[0.4, 0.5], [0.7, 0.9, "hold"]]\n`);
});

test("a clicked keyframe is the one that is typed on, at any frame rate and in any layer", async () => {
  const keyframes = (...values) => `wind = [[0, 0], [0.5, ${values[0]}], [0.533, ${values[1]}], [0.966, ${values[2]}]]`;
  const scene = (...values) => `${small}layers = ["a", "b"]\n[animate]\n${keyframes(...values)}\n`;
  await tab.begin(scene(1, 1, 1).replace("fps = 10", "fps = 30"), "Canvas");
  await tab.type("Frame rate", "10");
  for (const index of [2, 3, 4]) {
    await tab.slider(`Wind keyframe ${index}`).dispatchEvent("click");
    await tab.type("Wind", `0.${index}`);
  }
  assert.equal(await tab.toml(), scene(0.2, 0.3, 0.4));
});

test("another duration retimes the action, in one step, unless the old times are asked for", async () => {
  const timed = (duration, ignite, time) =>
    `${quick}size = [48, 48]\nduration = ${duration}\nfps = 10\nburn.ignite = ${ignite} # slow\n[animate]\nwind = [[0, 0], [${time}, 0.8]]\n`;
  await tab.begin(timed(1, 0.2, 0.8), "Canvas");
  await tab.seek(8);
  await tab.type("Duration", "0.5");
  assert.equal(await tab.toml(), timed(0.5, 0.1, 0.4));
  assert.equal(await tab.slider("Frame").inputValue(), "4", "the playhead stays on its moment");
  await tab.press("Keep the old times");
  assert.equal(await tab.toml(), timed(0.5, 0.2, 0.8));
  assert.match(await advice(), /^A keyframe is past the end/);
  assert.doesNotMatch(await page.textContent("#lasting"), /animate/);
  await tab.press("Lengthen the clip");
  assert.equal(await tab.toml(), timed(0.8, 0.2, 0.8));
  await tab.press("Undo");
  await tab.press("Retime to fit");
  assert.equal(await tab.toml(), timed(0.5, 0.1, 0.4));
  for (let steps = 0; steps < 3; ++steps) await tab.press("Undo");
  assert.equal(await tab.toml(), timed(1, 0.2, 0.8));

  await tab.drag(tab.slider("Duration"), [0.4, 0.5], [0.1, 0.5], [0.2, 0.5]);
  const duration = Number(await tab.field("Duration").inputValue());
  assertNear([Number(await tab.slider("Wind keyframe 2").getAttribute("aria-valuenow"))], [0.8 * duration], 0.06);
  await tab.press("Undo");
  assert.equal(await tab.toml(), timed(1, 0.2, 0.8));
});

test("a layer's title may hold a line separator", async () => {
  await tab.begin(`version = 2\n${small}layers = ["a", "b"]\n`);
  await tab.find("Layer b").dblclick();
  await tab.type("Layer name", "Hot\u2028coals");
  assert.deepEqual(await listed(), ["Hot\u2028coals", "a"]);
  await tab.press("Delete layer");
  assert.doesNotMatch(await tab.toml(), /coals/);
});

test("a size or a palette does in a control what it does on the command line", async () => {
  const wide =
    'size = [96, 48]\nduration = 0.2\nlayers = ["a", "b"]\nfuel = { shape = "outline", size = [1.6, 0.6] }\n';
  const scene = `version = 2\n${quick}${wide}[layer.a]\nvariant = "a"\npaint.palette = "toxic"\n`;
  await tab.begin(scene, "Canvas");
  await tab.seek(0);
  await tab.press("Shared");
  await tab.press("64");
  await tab.pick("Controls", "Colour");
  await tab.press("Blue palette");
  writeFileSync(join(folder, "typed.toml"), scene);
  writeFileSync(join(folder, "shown.toml"), await tab.toml());
  const render = (...args) => brazier(folder, "render", ...args, "-o", "-", "--format", "rgba");
  assert.ok(render("shown.toml").equals(render("typed.toml", "--size", "64", "--palette", "blue")));
  assert.doesNotMatch(await tab.toml(), /toxic|1\.6/);
});

test("a loop shows its way back, and offers to make time for one", async () => {
  await tab.begin(keyed);
  assert.ok(await page.isVisible(".track .return"));
  await tab.drag(".track", [4 / 9, 0.5], [1, 0.5]);
  assert.ok(await page.isHidden(".track .return"));
  assert.match(await advice(), /^Wind leaps back/);
  await tab.press("Go there and back");
  assert.match(await tab.toml(), /wind = \[\[0, 0], \[0.45, 0.8]]/);
  await tab.write(`${small}[animate]\nfuel.angle = [[0, 0], [1, 360]]\n`);
  assert.doesNotMatch(await advice(), /leaps/, "a whole turn comes round");
});

test("ignition and dying are shown on the timeline, and dragged there", async () => {
  await tab.begin(`${small}loop = false\n[burn]\nignite = 0.2\n`);
  await tab.drag(".track", [2 / 9, 0.25], [4 / 9, 0.25]);
  await tab.drag(".track", [1, 0.25], [7 / 9, 0.25]);
  assert.match(await tab.toml(), /ignite = 0.4\ndie = 0.3\n/);
});

test("fuel that is dragged at two times moves", async () => {
  await tab.begin(`${small}[fuel]\nshape = "disc"\nposition = [0.5, 0.7]\nsize = [0.2, 0.2]\n`, "Fuel");
  await tab.seek(0);
  await tab.drag("#sheet", [0.5, 0.7], [0.2, 0.7]);
  await tab.seek(5);
  const sheet = await page.locator("#sheet").boundingBox();
  await page.mouse.move(sheet.x + 0.2 * sheet.width, sheet.y + 0.7 * sheet.height);
  await page.mouse.down();
  await page.mouse.move(sheet.x + 0.8 * sheet.width, sheet.y + 0.7 * sheet.height, { steps: 2 });
  await tab.settle();
  assert.deepEqual(await page.locator("#sheet").boundingBox(), sheet, "the timeline waits for the drag to end");
  await page.mouse.up();
  await page.waitForSelector("#timeline");
  for (const [frame, left] of [
    [0, 0.1],
    [5, 0.7],
  ]) {
    await tab.seek(frame);
    assertNear(await tab.fuelBox(), [left, 0.6], 0.06);
  }
});

test("an engine's own fuel has a box, and so has a drawing", async () => {
  const middle = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];
  for (const engine of ["flow", "volume"]) {
    await tab.begin(`${quick}size = [48, 48]\nduration = 0.1\nloop = false\nengine = "${engine}"\n`, "Fuel");
    await page.waitForSelector("#placer");
    const before = await tab.fuelBox();
    const [x, y] = middle(before);
    await tab.drag("#sheet", [x, y], [x + 0.2, y - 0.3]);
    assertNear(middle(await tab.fuelBox()), [x + 0.2, y - 0.3], 0.04);
    await tab.drag("#placer", [1, 1], [0.75, 0.75]);
    const [left, , right] = await tab.fuelBox();
    assertNear([right - left], [(before[2] - before[0]) / 2], 0.06);
  }
  await tab.begin(small, "Fuel");
  await tab.pick("Kind of fuel", "Draw");
  await tab.drag("#sketch", [0.2, 0.6], [0.4, 0.8]);
  await tab.pick("Tool", "Move");
  await tab.drag("#sheet", [0.3, 0.7], [0.7, 0.4]);
  assertNear(middle(await tab.fuelBox()), [0.7, 0.4], 0.04);
  await tab.pick("Tool", "Brush");
});

test("the box goes around all of an animation, though its first frame is blank", async () => {
  const script = `from PIL import Image
blank = Image.new("RGBA", (10, 10))
spot = blank.copy()
spot.paste("red", (2, 2, 8, 8))
blank.save("late.png", save_all=True, append_images=[spot], duration=100)`;
  execFileSync("/usr/bin/python3", ["-c", script], { cwd: folder });
  await tab.begin(small, "Fuel");
  await tab.drop({ "late.png": readFileSync(join(folder, "late.png")) });
  await tab.seek(1);
  const [left, top, right, bottom] = await tab.fuelBox();
  await tab.drag("#sheet", [0.5, (top + bottom) / 2], [0.6, (top + bottom) / 2]);
  assertNear(await tab.fuelBox(), [left + 0.1, top, right + 0.1, bottom], 0.04);
});

test("the pen draws where it is, on fuel that is turned or moving", async () => {
  const moving = "animate.fuel = { angle = [[0, 0], [0.5, 90]], position = [[0, [0.4, 0.5]], [0.5, [0.6, 0.5]]] }";
  for (const pose of ["fuel = { angle = 60, scale = 1.5 }", moving]) {
    await tab.begin(`${small}${pose}\n`, "Fuel");
    await tab.seek(5);
    await tab.pick("Kind of fuel", "Draw");
    await tab.drag("#sketch", [0.3, 0.4], [0.6, 0.4]);
    await tab.seek(0);
    const [left, top, right, bottom] = await tab.fuelBox();
    await tab.drag("#sketch", [left + 0.025, top + 0.025], [left + 0.025, 0.9]);
    assert.ok(bottom < 0.8);
    assertNear(await tab.fuelBox(), [left, top, right, 0.925], 0.045);
    await tab.press("Undo");
    await tab.seek(5);
    assertNear(await tab.fuelBox(), [0.275, 0.375, 0.625, 0.425], 0.045);
  }
});

test("an atlas's animation is picked from a list", async () => {
  const frame = (x) => ({ frame: { x, y: 0, w: 5, h: 10 }, duration: 100 });
  const frameTags = ["idle", "run"].map((name, at) => ({ name, from: at, to: at }));
  const atlas = JSON.stringify({ frames: [frame(0), frame(5)], meta: { image: "hero.png", frameTags } });
  brazier(folder, "render", "candle", "--size", "10", "-o", "hero.png");
  await tab.begin(small, "Fuel");
  await tab.drop({ "hero.json": atlas, "hero.png": readFileSync(join(folder, "hero.png")) });
  const menu = page.locator('[data-key="fuel.animation"] select');
  assert.deepEqual(await menu.locator("option").allTextContents(), ["Auto", "idle", "run"]);
  await menu.selectOption("run");
  await tab.settle();
  assert.match(await tab.toml(), /animation = "run"/);
  await tab.write((await tab.toml()).replace("animation =", "fps = 3\nanimation ="));
  await tab.drop({ "logo.svg": square("red") });
  assert.doesNotMatch(await tab.toml(), /animation|fps = 3/, "they were that picture's");
  assert.ok(await menu.isHidden());
});

test("an animated picture is dropped, and a zip of a hundred frames opens", async () => {
  brazier(
    folder,
    "render",
    "candle",
    "--size",
    "16",
    "--duration",
    "1",
    "--fps",
    "100",
    "-o",
    "f_%03d.png",
    "-o",
    "wick.apng",
  );
  const read = (name) => [name, readFileSync(join(folder, name))];
  await tab.begin(small);
  await tab.drop(Object.fromEntries([read("wick.apng")]));
  await tab.seek(4);
  await assertShowsRender(4);

  await tab.drop(
    Object.fromEntries(Array.from({ length: 100 }, (_, at) => read(`f_${String(at).padStart(3, "0")}.png`))),
  );
  const [download] = await Promise.all([page.waitForEvent("download"), tab.press("Save")]);
  const zip = readFileSync(await download.path());
  await tab.begin(small);
  await tab.drop({ "frames.zip": zip });
  await tab.seek(4);
  assert.match(await tab.toml(), /image = "f_%03d.png"/);
  await assertShowsRender(4);
});

test("a volume shows as a draft, says so, and sharpens into what is exported", async () => {
  await tab.begin('engine = "volume"\nsize = [40, 160]\nduration = 0.1\nloop = false\n');
  await tab.seek(0);
  await page.$eval("#quality", (label) => {
    window.said = [];
    new MutationObserver(() => window.said.push(label.textContent)).observe(label, { childList: true });
  });
  await tab.type("Seed", "3");
  assert.deepEqual(await page.evaluate(() => window.said), ["Rough draft, sharpening", "Draft, sharpening", ""]);
  await assertShowsRender(0);
});

test("the gallery has the manual's groups, sharpens its stills, and then asks for nothing", async () => {
  await tab.begin(small);
  await page.setViewportSize({ width: 1280, height: 200 });
  await page.evaluate(() => void Object.assign(window, { requests: [], wantsThumbnails: true }));
  await tab.pick("Gallery", "Presets");
  const manual = [...readFileSync(join(root, "docs/gallery.md"), "utf8").matchAll(/^## (.*)/gm)].map(
    ([, group]) => group,
  );
  const groups = await page.locator("#gallery h2").allTextContents();
  assert.ok(groups.length > 0);
  assert.deepEqual(groups, manual.slice(0, groups.length));
  // A recent work may have been asked for before its tab was left, and is then rightly not sharpened.
  const markOfPreset = "# Group:";
  await page.waitForFunction(
    (mark) =>
      window.requests.some(({ toml }) => toml?.includes(mark)) &&
      document.getElementById("gallery").ariaBusy === "false",
    markOfPreset,
  );
  const requests = await page.evaluate(() => window.requests.splice(0));
  const stills = requests.filter(({ fit, toml }) => fit && toml.includes(markOfPreset));
  const lastDrafts = new Map(stills.map(({ toml, draft }) => [toml, draft]));
  const slow = [...lastDrafts].filter(([toml]) => toml.includes('engine = "volume"'));
  assert.deepEqual(new Set(slow.map(([, draft]) => draft)), new Set([0]));
  const asked = await page.evaluate(async () => {
    for (let frames = 0; frames < 20; ++frames) await new Promise(requestAnimationFrame);
    return window.requests;
  });
  assert.deepEqual(asked, []);
});
