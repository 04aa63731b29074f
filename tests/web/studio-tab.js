// A tab of the studio whose replies can be made slow, or held back altogether.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { drag, drop, kept, settled } from "./studio.js";

/** Runs in the page, before its scripts. */
function setUp() {
  // The presets would ask for their thumbnails before slowDown() can refuse them.
  localStorage["brazier.tab.Gallery"] ??= '"Recent"';
  localStorage["brazier.source"] ??= "true";
}

/** Runs in the page. Each reply takes a different time, so that they overtake one another. */
async function slowDown() {
  const host = window.brazierHost ?? (await import(new URL("host.js", location.href))).host;
  const messages = host.messages.bind(host);
  let count = 0;
  host.messages = async function* (route, request, signal) {
    // Thumbnails would take the processor from the tests.
    if (request?.fit && !window.wantsThumbnails) throw new Error("no thumbnails");
    window.requests?.push(request);
    await new Promise((resolve) => setTimeout(resolve, (++count * 7) % 16));
    const held = window.heldReplies;
    if (held && (held.route ?? route) === route) await Object.assign(held, { isAwaited: true }).promise;
    for await (const message of messages(route, request, signal)) yield message;
  };
}

export async function newWindow(browser) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
  context.setDefaultTimeout(60_000);
  await context.addInitScript(setUp);
  return context;
}

export const alphasOf = (rgba) => rgba.filter((_, at) => at % 4 === 3);

export const square = (color) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path fill="${color}" d="M2 2h6v6H2z"/></svg>`;

export const star =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path fill="#48f" d="M5 0 8 10 0 4h10L2 10z"/></svg>';

/** By name, each file's bytes. */
export function filesOfZip(path) {
  const script =
    "import json, sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); print(json.dumps({n: z.read(n).hex() for n in z.namelist()}))";
  const files = JSON.parse(execFileSync("/usr/bin/python3", ["-S", "-c", script, path]));
  return Object.fromEntries(Object.entries(files).map(([name, hex]) => [name, Buffer.from(hex, "hex")]));
}

/** Likewise, whether it is a zip or one file. */
export async function filesOfDownload(download) {
  const [name, path] = [download.suggestedFilename(), await download.path()];
  return name.endsWith(".zip") ? filesOfZip(path) : { [name]: readFileSync(path) };
}

export class Tab {
  #crashes = [];
  #isHolding = false;

  static async open(context, studio) {
    const tab = new Tab(await context.newPage());
    await tab.goTo(studio);
    return tab;
  }

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.#crashes.push(error.stack));
    page.on("dialog", (dialog) => dialog.accept());
  }

  async goTo(studio) {
    await this.page.goto(studio.address);
    await this.#pause();
  }

  async reload() {
    await this.page.reload();
    await this.#pause();
  }

  async #pause() {
    await this.settle();
    await this.page.evaluate(slowDown);
    await this.page.evaluate(() => document.getElementById("play").click());
  }

  async settle() {
    if (!this.#isHolding) await settled(this.page);
    assert.deepEqual(this.#crashes.splice(0), []);
  }

  /** No reply arrives until the steps are done; or, given a route, none of that. */
  async withNoReplies(steps, route) {
    await this.page.evaluate((route) => void (window.heldReplies = { ...Promise.withResolvers(), route }), route);
    this.#isHolding = true;
    try {
      await steps();
    } finally {
      this.#isHolding = false;
      await this.page.evaluate(() => window.heldReplies.resolve());
    }
    await this.settle();
  }

  kept() {
    return kept(this.page);
  }

  toml() {
    return this.page.evaluate(() => document.getElementById("toml").value);
  }

  /** Of those that can be seen. */
  find(label) {
    return this.#seen(`//*[@aria-label="${label}"]`);
  }

  field(label) {
    return this.#seen(`//input[@aria-label="${label}"][@type="text"]`);
  }

  slider(label) {
    return this.#seen(`//*[@aria-label="${label}"][@type="range" or @role="slider"]`);
  }

  /** The browser itself follows an XPath. Playwright's own selectors go through the whole page in JavaScript. */
  #seen(xpath) {
    return this.page.locator(xpath).filter({ visible: true });
  }

  async click(locator) {
    await locator.click();
    await this.settle();
  }

  press(name) {
    const says = `text()[normalize-space()="${name}"]`;
    return this.click(this.#seen(`//button[@aria-label="${name}" or ${says} or */${says}]`));
  }

  pick(group, name) {
    return this.click(this.#seen(`//*[@aria-label="${group}"]//label[span="${name}"]/input`));
  }

  async key(keys, locator = this.page.keyboard) {
    await locator.press(keys);
    await this.settle();
  }

  async type(label, text) {
    await this.field(label).fill(text);
    await this.key("Enter");
  }

  async write(toml) {
    await this.page.fill("#toml", toml);
    await this.page.evaluate(() => document.activeElement.blur());
    await this.settle();
  }

  async drag(locator, ...points) {
    await drag(this.page, typeof locator === "string" ? this.page.locator(locator) : locator, points, 3);
    await this.settle();
  }

  async drop(files, selector = "body") {
    await drop(this.page, selector, files);
    await this.settle();
  }

  /** Starts afresh from a recipe, on a page of the controls. */
  async begin(toml, controls = "Flame", files = {}) {
    await this.page.keyboard.press("Escape");
    await this.drop({ "mine.toml": toml, ...files });
    await this.turnTo(controls);
  }

  /** @param {string} controls the title of a page of them */
  turnTo(controls) {
    return this.#choose("#inspector .tabs", controls);
  }

  /** And pauses there. */
  async seek(frame) {
    await this.page.evaluate((value) => {
      const scrubber = document.getElementById("scrubber");
      scrubber.focus();
      Object.assign(scrubber, { value }).dispatchEvent(new Event("input"));
    }, frame);
    await this.settle();
  }

  /** What Ctrl+S downloads: by name, each file's bytes. `meanwhile` is given the pressing of the keys. */
  async saved(meanwhile = (press) => press()) {
    const press = () => this.page.keyboard.press("Control+s");
    const [download] = await Promise.all([this.page.waitForEvent("download"), meanwhile(press)]);
    return filesOfDownload(download);
  }

  /** Of the preview, as RGBA. */
  async pixels() {
    const text = await this.page.evaluate(() => {
      const canvas = document.getElementById("picture");
      return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.join();
    });
    return Buffer.from(text.split(","));
  }

  /** The box around what burns, as shares of the canvas: left, top, right and bottom. */
  async fuelBox() {
    await this.#choose("#views", "fuel");
    const box = await this.page.$eval("#picture", (canvas) => {
      const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const lit = [...Array(width * height).keys()].filter((at) => data[4 * at] > 64);
      const [xs, ys] = [lit.map((at) => (at % width) / width), lit.map((at) => Math.floor(at / width) / height)];
      return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1 / width, Math.max(...ys) + 1 / height];
    });
    await this.#choose("#views", "fire");
    return box;
  }

  /** A click by script, which waits for no frames to be drawn. */
  async #choose(group, value) {
    await this.page.evaluate((radio) => document.querySelector(radio).click(), `${group} [value=${value}]`);
    await this.settle();
  }
}

export function assertNear(got, wanted, tolerance) {
  assert.ok(
    wanted.every((one, at) => Math.abs(got[at] - one) <= tolerance),
    `${got} is not near ${wanted}`,
  );
}
