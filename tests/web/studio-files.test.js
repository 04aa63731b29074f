// The user's files: dropping, saving and exporting them, with none lost or swapped.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { brazier } from "./browser.js";
import { programSession, saveInPlace, session, small, textsOf } from "./studio-session.js";
import { square, Tab } from "./studio-tab.js";
import { isStatic } from "./studio.js";

/** A picture of four pixels, whose bytes are also a text. */
const tga = (shade, number) =>
  String.fromCharCode(
    0,
    0,
    2,
    ...Array(9).fill(0),
    2,
    0,
    2,
    0,
    32,
    8,
    ...Array(3).fill([shade, number, 0, 127]).flat(),
    0,
    0,
    0,
    0,
  );

/** Numbered frames, each of another colour. */
const walk = (first, last, shade = 0, folder = "") =>
  Object.fromEntries(
    Array.from({ length: last - first + 1 }, (_, index) => first + index).map((number) => [
      `${folder}walk_0${number}.tga`,
      tga(shade, number),
    ]),
  );

const withoutRecipe = (files) =>
  Object.fromEntries(Object.entries(textsOf(files)).filter(([name]) => !/toml$/.test(name)));

function zipOf(files) {
  const script =
    "import io, json, sys, zipfile; b = io.BytesIO(); z = zipfile.ZipFile(b, 'w'); " +
    "[z.writestr(*f) for f in json.loads(sys.argv[1]).items()]; z.close(); sys.stdout.buffer.write(b.getvalue())";
  return execFileSync("/usr/bin/python3", ["-c", script, JSON.stringify(files)]);
}

/** As from a file manager: no script can make a folder to drop. */
async function dropFromDisk(tab, ...files) {
  const devtools = await tab.page.context().newCDPSession(tab.page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await devtools.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
}

session(
  "dropped frames, pictures, folders and zips replace only what they are meant to",
  async ({ folder, begin, write }) => {
    const tab = await begin();
    const { page } = tab;
    await tab.drop(walk(1, 4));
    await tab.drop(walk(1, 2, 1));
    assert.deepEqual(withoutRecipe(await tab.saved()), walk(1, 2, 1), "a shorter set leaves no tail");

    const layers = '[layer.a]\nfuel.image = "walk_%02d.tga"\n[layer.b]\nfuel.shape = "ring"\n';
    await tab.write(`layers = ["a", "b"]\n${small}${layers}`);
    await tab.drop(walk(2, 4, 2));
    assert.deepEqual(withoutRecipe(await tab.saved()), { ...walk(1, 2, 1), ...walk(2, 4, 2, "walk/") });

    await tab.begin(small);
    await tab.drop({ "a.svg": square("red"), "b.svg": square("blue") });
    assert.match(await page.textContent("#passing"), /b.svg was not used/);
    await tab.press("Use b.svg");
    assert.deepEqual(withoutRecipe(await tab.saved()), { "b.svg": square("blue") });

    const recipe = `${small}fuel.image = "art/logo.svg"\n`;
    const project = {
      "project/fire.toml": recipe,
      "project/art/logo.svg": square("red"),
      "project/NOTES.txt": "notes",
    };
    write({ ...walk(1, 3, 3, "run/"), "run/README.txt": "mine", ...project });
    await dropFromDisk(tab, join(folder, "run"));
    await page.waitForFunction(() => document.querySelector("#toml").value.includes("run/walk_%02d.tga"));
    assert.deepEqual(withoutRecipe(await tab.saved()), walk(1, 3, 3, "run/"));
    await dropFromDisk(tab, join(folder, "project"));
    await page.waitForFunction(() => document.title.startsWith("fire"));
    assert.deepEqual(textsOf(await tab.saved()), { "fire.toml": recipe, "art/logo.svg": square("red") });

    await tab.drop({ "pack.zip": zipOf(project) });
    await tab.pick("Controls", "Flame");
    await tab.type("Seed", "5");
    await tab.reload();
    assert.deepEqual(textsOf(await tab.saved()), { ...project, "project/fire.toml": `${recipe}seed = 5\n` });
  },
);

programSession("Save changes only what the user changed", async ({ folder, context, start, write, onDisk }) => {
  const mine = `# Mine\r\n${small.replaceAll("\n", "\r\n")}fuel.image = "art/logo.svg" # ours\r\n`;
  let files = { "mine.toml": `${mine}typo\r\n`, "art/logo.svg": square("red"), "ice.hex": "precious", ...walk(1, 4) };
  write(files);
  const tab = await Tab.open(context, await start(["mine.toml"]));
  /** Saves, and finds these changed, and no other but the recipe. */
  const save = async (changed) => {
    const news = await saveInPlace(tab);
    assert.match(news, /^Saved to mine.toml/);
    assert.deepEqual(withoutRecipe(onDisk()), withoutRecipe((files = { ...files, ...changed })));
    return news;
  };
  assert.match(await save({}), /with its mistake/);
  await tab.write(mine);
  await tab.field("Seed").fill("5");
  write({ "art/logo.svg": square("green") });
  assert.match(await save({ "art/logo.svg": square("green") }), /art\/logo.svg has changed/);
  assert.equal(onDisk()["mine.toml"], `${mine}seed = 5\r\n`);

  await tab.drop({ "ice.hex": "#000040\n#ffffff\n" });
  write({ "mine.toml": "# changed in another editor\n" });
  const question = tab.page.waitForEvent("dialog");
  await save({ "ice-2.hex": "#000040\n#ffffff\n" });
  assert.match((await question).message(), /mine.toml has changed/);
  assert.match(onDisk()["mine.toml"], /art\/logo.svg[^]*ice-2.hex/);

  await tab.drop({ "logo.svg": square("blue") });
  await save({ "logo.svg": square("blue") });
  await tab.drop({ "logo.svg": square("gold") });
  await save({ "logo-2.svg": square("gold") });

  await tab.drop(walk(1, 4));
  await save({});
  await tab.drop(walk(2, 3));
  await save(walk(2, 3, 0, "walk/"));
  await tab.drop(walk(1, 4, 1));
  await save(walk(1, 4, 1, "walk-2/"));
  assert.match(onDisk()["mine.toml"], /image = "walk-2\/walk_%02d.tga" # ours/);
  brazier(folder, "render", "mine.toml", "-o", "mine.png");
});

programSession("a drawing stays one file, from run to run", async ({ context, start, onDisk }) => {
  const drawings = [];
  for (const y of [0.4, 0.7]) {
    const tab = await Tab.open(context, await start(["small.toml"]));
    await tab.pick("Controls", "Fuel");
    await tab.pick("Kind of fuel", "Draw");
    await tab.drag("#sketch", [0.3, y], [0.7, y]);
    await saveInPlace(tab);
    assert.deepEqual(Object.keys(onDisk()), ["drawing.png"]);
    drawings.push(onDisk()["drawing.png"]);
    await tab.page.close();
  }
  assert.notEqual(...drawings);
});

session(
  "the export dialog shows its notices and notes whole, and a long export can be cancelled",
  async ({ begin }) => {
    const tab = await begin();
    const { page } = tab;
    const choose = (format) => tab.click(page.locator(`#export-formats input[value="${format}"]`));
    await tab.drop({ "my.fire.toml": `${small}glow.strength = 1\n` });
    await tab.press("Export");
    assert.match(await page.textContent("#export code"), /^brazier render my.fire.toml -o my.fire.gif$/);
    await page.context().grantPermissions(["clipboard-write"]);
    await page.locator("#export").getByLabel("Copy the command").click();
    await page.locator("#export").getByText("Copied the command").waitFor();

    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export-go")]);
    assert.equal(download.suggestedFilename(), "my.fire.gif");
    assert.match(await page.textContent("#export-result .done"), /[\d.]+ (kB|bytes)/);

    await choose("mov");
    assert.equal(await page.isDisabled("#export-go"), isStatic);
    if (isStatic) assert.match(await page.textContent("#export-refusal"), /The command below writes it/);

    await choose("tgs");
    await page.locator("#export-notes p").first().waitFor();
    const isCut = (notes) =>
      notes.getBoundingClientRect().bottom > notes.closest(".summary").getBoundingClientRect().bottom + 1 ||
      notes.scrollHeight > notes.clientHeight;
    assert.equal(await page.$eval("#export-notes", isCut), false);
    if (process.env.STUDIO_SHOTS) await page.screenshot({ path: join(process.env.STUDIO_SHOTS, "export.png") });

    await choose("apng");
    await page.keyboard.press("Escape");
    await page.fill("#toml", small.replace("0.2", "7000"));
    await page.keyboard.press("Control+e");
    await page.click("#export-go");
    await page.waitForFunction(() => document.querySelector("#export-progress").value > 0);
    await page.click("#export-go");
    await page.getByText("Cancelled.").waitFor();
  },
);
