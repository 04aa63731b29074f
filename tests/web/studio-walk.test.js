// Random walks of edits, drops, undos, saves and reloads. What is saved renders what was shown, and no file is lost.
// STUDIO_WALKS asks for that many, from STUDIO_SEED on.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { renderedFrame, scratchFolder } from "./browser.js";
import { editsIn, typedLines } from "./studio-moves.js";
import { saveInPlace, session, small } from "./studio-session.js";
import { alphasOf, filesOfDownload, Tab } from "./studio-tab.js";
import { isStatic } from "./studio.js";

const frame = 1;

/** A canvas keeps colours premultiplied, so faint ones come back from it only roughly. */
function assertSamePicture(shown, rendered) {
  assert.ok(alphasOf(shown).equals(alphasOf(rendered)), "what is saved has another shape than was shown");
  const isNear = (byte, at) => Math.abs(byte - rendered[at]) * shown[at | 3] < 255;
  assert.ok(shown.every(isNear), "what is saved has other colours than were shown");
}

class Walk {
  /** The history as it should be: each step's `toml`, the `picture` that it showed, and the `files` that it brought. */
  steps = [];
  at = -1;
  /** The last download, and the step that it was of. */
  #download;

  /** @param {Tab} tab @param {object} user as `session` gives it */
  constructor(tab, user) {
    Object.assign(this, { tab, user });
  }

  get step() {
    return this.steps[this.at];
  }

  /** A recipe that makes no fire has no picture. */
  async #look() {
    const { tab } = this;
    await tab.seek(frame);
    const isRefused = await tab.page.evaluate(() => document.querySelector("#lasting .of-preview.bad") !== null);
    return { toml: await tab.toml(), picture: isRefused ? null : await tab.pixels() };
  }

  async addStep({ has = /^/, files = [], clears = false } = {}) {
    const now = await this.#look();
    assert.match(now.toml, has);
    for (const line of (!clears && this.step?.toml.match(typedLines)) || [])
      assert.ok(now.toml.includes(line), `${line} is lost`);
    this.steps = [...this.steps.slice(0, ++this.at), { ...now, files }];
  }

  async assertIsAt({ toml, picture }) {
    const now = await this.#look();
    assert.equal(now.toml, toml);
    assert.ok(picture ? now.picture?.equals(picture) : !now.picture, "the same step shows another picture");
  }

  async travel(offset) {
    await this.tab.key(offset < 0 ? "Control+z" : "Control+y");
    if (this.steps[this.at + offset]) this.at += offset;
  }

  async save() {
    const isInPlace = await this.tab.page.isVisible("#download");
    await (isInPlace ? this.#saveInPlace() : this.download());
  }

  async download() {
    const { page } = this.tab;
    const press = (await page.isVisible("#download")) ? page.click("#download") : page.keyboard.press("Control+s");
    const [download] = await Promise.all([page.waitForEvent("download"), press]);
    const [files, folder] = [await filesOfDownload(download), scratchFolder()];
    for (const [path, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
    const recipe = Object.keys(files).find((path) => path.endsWith(".toml"));
    for (const path in files) {
      const isNamed = this.step.toml.includes(path.replace(/^(.*run_)\d/, "$1%d"));
      assert.ok(path === recipe || isNamed, `${path} is saved, and not used`);
    }
    this.#assertSaved(folder, recipe, Object.values(files));
    const bytes = readFileSync(await download.path());
    this.#download = { step: this.step, files: { [download.suggestedFilename()]: bytes } };
  }

  async #saveInPlace() {
    const { folder, onDisk } = this.user;
    const before = onDisk();
    assert.match(await saveInPlace(this.tab), /^Saved to small.toml/);
    await this.tab.settle();
    // A file whose name is taken is given another.
    this.step.toml = await this.tab.toml();
    const after = onDisk();
    for (const path in before) assert.ok(path.startsWith("drawing") || after[path] === before[path], `${path} is lost`);
    const contents = Object.values(after).map((text) => Buffer.from(text, "latin1"));
    this.#assertSaved(folder, "small.toml", contents);
    this.textOnDisk = readFileSync(join(folder, "small.toml"), "utf8");
  }

  /** @param {Buffer[]} contents of the files that were saved */
  #assertSaved(folder, recipe, contents) {
    const { toml, picture, files } = this.step;
    // What a control has refused follows the text, as a comment.
    const text = readFileSync(join(folder, recipe), "utf8");
    assert.equal(text.slice(0, toml.length), toml);
    assert.match(text.slice(toml.length), /^(# Typed for .*\n)*$/);
    for (const bytes of files) assert.ok(contents.some((saved) => saved.equals(bytes)), "a dropped file is lost");
    const render = () => renderedFrame(folder, recipe, frame);
    if (picture) assertSamePicture(picture, render());
    else assert.throws(render, ({ stderr }) => !/cannot (read|open)|no such file/i.test(stderr));
  }

  /** Drops the last download on the page. */
  async reopen() {
    if (!this.#download) await this.download();
    const { step, files } = this.#download;
    this.#download = undefined;
    // Or it might be the document that is open, and make no step.
    if (step.toml === this.step.toml) return;
    await this.tab.drop(files);
    await this.addStep({ files: step.files, clears: true });
    await this.assertIsAt({ ...step, toml: this.step.toml });
    assert.ok(this.step.toml.startsWith(step.toml));
  }

  async restart(signal) {
    if (signal === "SIGINT") await this.tab.kept();
    await this.tab.goTo(await this.user.start([], signal));
  }
}

async function takeWalk(seed, user) {
  let draws = 0;
  const random = () => createHash("sha256").update(`${seed} ${++draws}`).digest().readUInt32LE();
  const oneOf = (things) => things[random() % things.length];
  const opensFile = !isStatic && seed % 2 === 1;
  const tab = await (opensFile ? Tab.open(user.context, await user.start(["small.toml"])) : user.begin());
  const walk = new Walk(tab, user);
  await walk.addStep();

  const edits = editsIn(tab, oneOf);
  const others = {
    undo: () => walk.travel(-1),
    redo: () => walk.travel(-1).then(() => walk.travel(1)),
    save: () => walk.save(),
    download: () => walk.download(),
    reopen: () => walk.reopen(),
    reload: () => tab.reload(),
    restart: () => walk.restart("SIGINT"),
    crash: () => walk.restart("SIGKILL"),
  };
  // Every move is dealt, the common ones more than once. Those that leave the opened file come in the second half.
  const common = ["undo", "undo", "save", "save", "mend", "picture", "kind of fuel", "add a layer"];
  const placeOf = (name) => (random() % 1000) + (/^(preset|recipe|reopen|restart|crash)$/.test(name) ? 500 : 0);
  const deck = [...Object.keys({ ...edits, ...others }), ...common].map((name) => [placeOf(name), name]);
  const trail = [];
  try {
    for (const [index, [, name]] of deck.sort(([a], [b]) => a - b).entries()) {
      trail.push(name);
      const outcome = await (others[name] ?? edits[name])(100 + index);
      if (name in others || outcome === false) await walk.assertIsAt(walk.step);
      else await walk.addStep(outcome);
    }
    while (walk.at < walk.steps.length - 1) await walk.travel(1);
    for (let left = walk.steps.length; left > 0; --left) {
      trail.push(`back at step ${walk.at}`);
      await walk.assertIsAt(walk.step);
      await walk.download();
      await walk.travel(-1);
    }
  } catch (failure) {
    console.log(`After ${trail.join(", ")}, the recipe is:\n${await tab.toml()}`);
    throw failure;
  }
  console.log(`${walk.steps.length} steps, of which ${walk.steps.filter((step) => step.picture).length} make a fire`);
  assert.equal(readFileSync(join(user.folder, "small.toml"), "utf8"), walk.textOnDisk ?? small);
}

const first = Number(process.env.STUDIO_SEED ?? 1);
for (let seed = first; seed < first + Number(process.env.STUDIO_WALKS ?? 1); ++seed)
  session(`walk ${seed} loses nothing, and saves what it shows`, (user) => takeWalk(seed, user));
