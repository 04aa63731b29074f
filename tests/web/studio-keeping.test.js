// Work outlives reloads, other tabs, links, other fires and the program itself.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./browser.js";
import { browser, programSession, saveInPlace, session, small, textsOf } from "./studio-session.js";
import { newWindow, square, Tab } from "./studio-tab.js";
import { isStatic, linkTo } from "./studio.js";

/** What release 0.2 made of one scene: a zip, its kept work, and an edit that only the browser had. */
const release = join(root, "tests/release/studio");
const recent = (tab) => tab.page.locator("#gallery .card:visible");

programSession(
  "after a crash, any browser finds the last fire with its files and its undo",
  async ({ context, start }) => {
    const tab = await Tab.open(context, await start(["small.toml"]));
    await tab.drop({ "logo.svg": square("red") });
    await tab.drop({ "logo.svg": square("blue") });
    const made = await tab.toml();
    await tab.kept();

    const elsewhere = await newWindow(browser);
    const again = await Tab.open(elsewhere, await start([], "SIGKILL"));
    assert.equal(await again.toml(), made);
    assert.equal(String((await again.saved())["logo.svg"]), square("blue"));
    await again.press("Undo");
    assert.equal(String((await again.saved())["logo.svg"]), square("red"));
    await again.press("Undo");
    assert.equal(await again.toml(), small);
    await elsewhere.close();
  },
);

programSession(
  "edits made after the program has stopped are saved, and are there when it starts",
  async ({ context, start }) => {
    const studio = await start(["small.toml"]);
    const tab = await Tab.open(context, studio);
    await studio.stop();
    await tab.page.getByText("The studio has stopped.").waitFor();
    await tab.type("Seed", "77");
    assert.equal(String((await tab.saved())["small.toml"]), `${small}seed = 77\n`);

    const next = await start();
    await tab.page.reload();
    assert.match(await tab.page.textContent("body"), /^[^{]*brazier studio/, "an old tab is answered in words");
    await tab.goTo(next);
    assert.equal(await tab.toml(), `${small}seed = 77\n`);
  },
);

session(
  "two tabs keep their own work and undo, and each sees the other's at once",
  async ({ context, begin, address }) => {
    const first = await begin();
    await first.type("Seed", "11");
    const second = await Tab.open(context, { address: address() });
    await second.type("Seed", "22");
    await recent(first).first().waitFor();
    await first.type("Seed", "33");
    for (const [tab, seed] of [
      [second, "22"],
      [first, "33"],
    ]) {
      await tab.reload();
      assert.equal(await tab.field("Seed").inputValue(), seed);
      await tab.press("Undo");
      assert.equal(await tab.field("Seed").inputValue(), "11");
      await tab.press("Redo");
    }
    await first.click(recent(first));
    assert.equal(await first.field("Seed").inputValue(), "22");
  },
);

session(
  "a preset or a link opens as another fire, and the last stays in Recent",
  async ({ context, begin, address }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const tab = await begin();
    const { page } = tab;
    const name = () => page.inputValue("#name");
    await tab.type("File name", "my scene");
    await tab.write(`# <b>feu été</b>\n${small}`);
    await tab.press("Copy link");
    await page.getByText("Copied a link").waitFor();
    const link = new URL(await page.evaluate(() => navigator.clipboard.readText()));
    assert.equal(link.href.startsWith(address()), isStatic, "the program's token stays out of it");

    await page.$eval("#gallery", (gallery) =>
      [...gallery.querySelectorAll(".card")].find((card) => card.textContent === "Pixel torch").click(),
    );
    await tab.settle();
    assert.equal(await name(), "pixel-torch");
    await recent(tab).getByText("my scene").waitFor();
    await tab.type("Seed", "5");

    const other = await Tab.open(context, { address: address() + link.hash });
    assert.deepEqual([await other.toml(), other.page.url()], [`# <b>feu été</b>\n${small}`, address()]);
    await recent(other).getByText("pixel-torch").waitFor();
    await other.page.close();

    const hostile = {
      name: "<img src=x onerror=alert(1)>",
      toml: small,
      origin: { path: "small.toml" },
      files: { a: "0" },
    };
    await page.evaluate((hash) => (location.hash = hash), linkTo(hostile));
    await page.waitForFunction(() => document.title.startsWith("img src=x"));
    await recent(tab).getByText("pixel-torch").waitFor();
    assert.deepEqual(Object.values(textsOf(await tab.saved())), [small]);
    for (const hash of [link.hash.slice(0, -9), linkTo({ name: "", toml: " ".repeat(1e6) }), linkTo({ toml: 1 })]) {
      await page.$eval("#passing", (notices) => notices.replaceChildren());
      await page.evaluate((hash) => (location.hash = hash), hash);
      await page.getByText("The link is damaged").waitFor();
    }
    assert.equal(await tab.toml(), small);
  },
);

session(
  "where nothing can be kept, the page works, says so and offers a download",
  async ({ context, begin, write }) => {
    write({ state: "a file where the program wants a folder" });
    await context.addInitScript(() => {
      const refuse = () => {
        throw new DOMException("The operation is insecure.", "SecurityError");
      };
      Object.assign(Storage.prototype, { setItem: refuse, getItem: refuse, removeItem: refuse });
      IDBFactory.prototype.open = refuse;
    });
    const tab = await begin();
    await tab.drop({ "logo.svg": square("red") });
    await tab.page.getByText("Your work is not being kept.").waitFor();
    const saved = await tab.saved(() => tab.press("Download it"));
    assert.deepEqual(Object.keys(saved).sort(), ["logo.svg", "small.toml"]);
  },
);

session("a zip of release 0.2 opens whole, as does what it left in the browser", async ({ context, begin }) => {
  const tab = await begin();
  await tab.drop({ "scene.zip": readFileSync(join(release, "scene.zip")) });
  const files = { "logo.svg": square("red"), "ice.hex": "#000040\n#ffffff\n" };
  assert.deepEqual(textsOf(await tab.saved()), { "scene.toml": await tab.toml(), ...files });

  // It is the oldest work, and is given a name to find it by.
  const kept = readFileSync(join(release, "browser.json"), "utf8");
  const left = JSON.parse(
    kept.replace(/(time\\":)\d+/, (_, name) => `${name}1`).replace('name\\":\\"scene', 'name\\":\\"earlier'),
  );
  await tab.kept();
  await tab.page.evaluate(async ({ localStorage: items, files }) => {
    Object.assign(localStorage, items);
    const opening = indexedDB.open("brazier");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const shelf = opening.result.transaction("files", "readwrite").objectStore("files");
    for (const [id, { bytes, type }] of Object.entries(files))
      shelf.put({ bytes: new TextEncoder().encode(bytes).buffer, type }, id);
    await new Promise((resolve) => (shelf.transaction.oncomplete = resolve));
  }, left);
  const next = await Tab.open(context, { address: tab.page.url() });
  await next.click(recent(next).filter({ hasText: "earlier" }));
  assert.match(await next.toml(), /^seed = 77\n# Two fires/);
  assert.equal(await next.page.textContent("#lasting"), "");
  assert.equal(String((await next.saved())["art/logo.svg"]), files["logo.svg"]);
});

programSession(
  "the work that release 0.2 kept on disk opens with its files and its undo",
  async ({ folder, context, start }) => {
    cpSync(join(release, "state"), join(folder, "state/brazier"), { recursive: true });
    const tab = await Tab.open(context, await start());
    assert.equal(await tab.page.textContent("#lasting"), "");
    assert.deepEqual(Object.keys(await tab.saved()).sort(), ["art/logo.svg", "ice.hex", "scene.toml"]);
    await tab.press("Undo");
    assert.doesNotMatch(await tab.toml(), /ice.hex/);
  },
);

programSession("changes to a file that were left unsaved are an undo away", async ({ context, start }) => {
  const tab = await Tab.open(context, await start(["small.toml"]));
  await tab.type("Seed", "5");
  await saveInPlace(tab);
  await tab.type("Seed", "6");
  await tab.kept();
  await tab.goTo(await start(["small.toml"]));
  await tab.page.getByText("You left changes to this file unsaved").waitFor();
  await tab.press("Undo");
  assert.equal(await tab.field("Seed").inputValue(), "6");
});

programSession("the work that release 0.1 kept in the browser is taken over", async ({ folder, context, start }) => {
  const studio = await start(["small.toml"]);
  const page = await context.newPage();
  await page.goto(`${studio.address}refused.html`);
  const steps = [small, `${small}[fuel]\nimage = "logo.svg"\n`];
  const docs = steps.map((toml, index) => ({
    name: "old",
    toml,
    files: index ? { "logo.svg": "ab" } : {},
    start: small,
    preset: "",
  }));
  await page.evaluate(
    async ([docs, picture]) => {
      localStorage["brazier.history"] = JSON.stringify({ docs, at: 1 });
      const opening = indexedDB.open("brazier");
      const kept = { bytes: new TextEncoder().encode(picture).buffer, type: "" };
      opening.onupgradeneeded = () => opening.result.createObjectStore("files").put(kept, "ab");
      await new Promise((resolve) => (opening.onsuccess = resolve));
    },
    [docs, square("red")],
  );
  const tab = new Tab(page);
  await tab.goTo(studio);
  await tab.press("Undo");
  assert.equal(await tab.toml(), steps[1]);
  await tab.kept();
  assert.equal(readFileSync(join(folder, "state/brazier/files/ab"), "utf8"), square("red"));
});
