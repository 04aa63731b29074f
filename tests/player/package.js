/* global look, moves, next, refreshes, until */
// The tarball of scripts/build-web, installed in a fresh folder that is served to Chromium.
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { launchChromium, root, scratchFolder, serve } from "../web/browser.js";

export const built = join(root, "build-web");
export const tarball = join(built, readdirSync(built).find((name) => name.endsWith(".tgz")));

export const folder = scratchFolder();
writeFileSync(join(folder, "package.json"), '{"type": "module"}');
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", tarball], { cwd: folder, stdio: "pipe" });
export const installed = join(folder, "node_modules", "brazier-fire");

/** Serves the package's own files, and whatever a test puts beside them. */
export const site = await serve(installed);

const browser = await launchChromium();
after(() => browser.close());

/** A page that keeps its errors in `problems`, and shows the core's memory as `coreMemory`. */
export async function open(context, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
  context.after(() => page.close());
  page.setDefaultTimeout(120_000);
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && page.problems.push(message.text()));
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const result = await instantiate(...args);
      window.coreMemory ??= result.instance.exports.memory;
      return result;
    };
    window.next = (element, type) => new Promise((resolve) => element.addEventListener(type, resolve, { once: true }));
    window.refreshes = async (count) => {
      for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
    };
    window.until = async (condition) => {
      for (const end = Date.now() + 120_000; !condition(); await window.refreshes(1)) {
        if (Date.now() > end) throw new Error(`gave up waiting for ${condition}`);
      }
    };
    window.checksumOf = (bytes) => bytes.reduce((sum, byte) => (sum * 31 + byte) | 0, 0);
    const pictures = new WeakMap();
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (picture, ...place) {
      if (!pictures.has(this.canvas)) pictures.set(this.canvas, []);
      pictures.get(this.canvas).push({ width: picture.width, sum: window.checksumOf(picture.data.subarray(0, 1 << 16)) });
      putImageData.call(this, picture, ...place);
    };
    /** The width of each picture that an element has shown, or the checksum of its first 64 KiB. */
    window.shown = (element, what = "sum") => (pictures.get(element.shadowRoot.querySelector("canvas")) ?? []).map((picture) => picture[what]);
    const { animate } = Element.prototype;
    window.dissolves = 0;
    Element.prototype.animate = function (...args) {
      window.dissolves++;
      return animate.apply(this, args);
    };
    /** The canvas's size, a checksum, and the share, mean colour and mean column of its solid pixels. */
    window.look = (element) => {
      const canvas = element.shadowRoot?.querySelector("canvas") ?? element;
      const { width, height, data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const solid = [...Array(width * height).keys()].filter((i) => data[4 * i + 3] > 128);
      const mean = (of) => solid.reduce((sum, i) => sum + of(i), 0) / solid.length;
      return {
        size: [width, height],
        sum: window.checksumOf(data),
        cornerAlpha: data[3],
        cover: solid.length / (width * height),
        red: mean((i) => data[4 * i]),
        blue: mean((i) => data[4 * i + 2]),
        across: mean((i) => (i % width) / width),
      };
    };
    window.moves = async (element) => {
      const before = window.look(element).sum;
      await window.refreshes(15);
      return window.look(element).sum !== before;
    };
  });
  await page.goto(address);
  return page;
}

export const noWorkers = `<meta http-equiv=Content-Security-Policy content="worker-src 'none'">`;

export function openHtml(context, html, options) {
  writeFileSync(join(installed, "page.html"), `<!doctype html><meta charset=utf-8><link rel=icon href=data:,>${html}`);
  return open(context, `${site}/page.html`, options);
}

/** A static page with one script tag, whose first element is `fire`. */
export async function pageWith(context, html, options) {
  const page = await openHtml(context, `<script src=brazier.js></script>${html}`, options);
  await page.waitForFunction(() => [...document.querySelectorAll("brazier-fire")].every((element) => element.fire));
  const fire = page.locator("brazier-fire").first();
  /** Sets properties, and waits for the new fire. */
  const change = (properties) =>
    fire.evaluate(async (element, properties) => {
      Object.assign(element, properties);
      const event = await Promise.race([next(element, "load"), next(element, "error")]);
      if (event.error) throw event.error;
      return look(element);
    }, properties);
  const looks = () => fire.evaluate((element) => look(element));
  const isMoving = () => fire.evaluate((element) => refreshes(3).then(() => moves(element)));
  /** Returns only if it does. */
  const comesToMove = () => fire.evaluate(async (element) => {
    const before = look(element).sum;
    await until(() => look(element).sum !== before);
  });
  return { page, fire, change, looks, isMoving, comesToMove };
}
