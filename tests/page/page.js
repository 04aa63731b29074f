// What the static page's tests share.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { newWindow } from "../web/studio-tab.js";
import { settled } from "../web/studio.js";

export const small = 'engine = "noise"\nsize = [32, 32]\nduration = 0.2\n';

export const ffmpeg = (folder, line) =>
  execFileSync("ffmpeg", ["-v", "error", "-y", ...line.split(" ")], { cwd: folder, maxBuffer: 1 << 28 });

export async function newVisitor(browser) {
  const context = await newWindow(browser);
  context.setDefaultTimeout(120_000);
  return context;
}

/** A tab with its fire burning, and paused. `crashes` lists its uncaught errors. */
export async function visit(context, address) {
  const page = Object.assign(await context.newPage(), { crashes: [] });
  page.on("pageerror", (error) => page.crashes.push(error.stack));
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(address);
  await settled(page);
  await page.$eval("#play", (button) => button.click());
  return page;
}

export async function write(page, toml) {
  await page.fill("#toml", toml);
  await page.locator("#toml").blur();
  await settled(page);
}

/** Opens files, given by their paths, as the Open button does. */
export async function open(page, ...paths) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
  const before = await page.inputValue("#toml");
  await chooser.setFiles(paths);
  await page.waitForFunction((old) => document.getElementById("toml").value !== old, before);
  await settled(page);
}

/** Exports through the dialog. Gives the file's `name` and `bytes` if there is one, and what the dialog `said`. */
export async function exported(page, format, limit = "") {
  if (!(await page.isVisible("#export"))) await page.click("#show-export");
  await page.$eval(`#export-formats [value=${format}]`, (input) => input.click());
  if (limit) await page.fill("#export-limit", limit);
  const downloading = page.waitForEvent("download");
  downloading.catch(() => {});
  await page.$eval("#export-go", (button) => button.click());
  const result = await page.waitForSelector("#export-result :is(.done, .problem)");
  const said = await page.textContent("#export-result");
  assert.deepEqual(page.crashes, []);
  if ((await result.getAttribute("class")) === "problem") return { said };
  const download = await downloading;
  return { said, name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export const closeDialog = (page) => page.$eval("#export", (dialog) => dialog.close());

/** Of two runs of bytes. */
export function meanDifference(one, other) {
  assert.equal(one.length, other.length);
  return one.reduce((sum, byte, at) => sum + Math.abs(byte - other[at]), 0) / one.length;
}
