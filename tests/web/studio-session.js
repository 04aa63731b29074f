// One user of the studio, with a folder and a browser window of their own, on either host.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { launchChromium, scratchFolder } from "./browser.js";
import { newWindow, Tab } from "./studio-tab.js";
import { fragmentOf, isStatic, startStudio } from "./studio.js";

export const small = 'engine = "noise"\nsize = [32, 32]\nduration = 0.2\n';
/** Or flow would burn on 160 rows, however small the canvas. A recipe with this cannot have a [flow] header too. */
export const quick = "flow.min_rows = 1\n";
export const browser = await launchChromium();
after(() => browser.close());

/**
 * `start` stops the studio before, as `signal` would. `begin` starts it, and gives a tab with the small recipe from a
 * link, which Save downloads on either host.
 * `write` and `onDisk` are of the user's folder.
 */
export function session(name, steps) {
  test(name, async () => {
    const [folder, context] = [scratchFolder(), await newWindow(browser)];
    let studio;
    const start = async (args = [], signal = "SIGINT") => {
      // The static page has no command line, and on another port it would be another site.
      if (isStatic) return (studio ??= await startStudio(folder));
      await studio?.stop(signal);
      return (studio = await startStudio(folder, ...args));
    };
    const begin = async () => {
      await start(["small.toml"]);
      return Tab.open(context, { address: studio.address + fragmentOf("small", small) });
    };
    const write = (files) => {
      for (const [path, contents] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), contents);
      }
    };
    const onDisk = () => {
      const paths = readdirSync(folder, { recursive: true }).filter((path) => !/^(state|small.toml)/.test(path));
      const files = paths.filter((path) => statSync(join(folder, path)).isFile());
      return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), "latin1")]));
    };
    write({ "small.toml": small });
    try {
      await steps({ folder, context, start, begin, write, onDisk, address: () => studio.address });
    } catch (failure) {
      for (const page of context.pages()) console.log("The page says:", await page.textContent(".notices"));
      throw failure;
    } finally {
      await Promise.all([context.close(), studio?.stop()]);
    }
  });
}

/** One tab for all the tests of a file, which each begin afresh in it. */
export async function sharedTab() {
  const folder = scratchFolder();
  writeFileSync(join(folder, "first.toml"), small);
  const [context, studio] = await Promise.all([newWindow(browser), startStudio(folder, "first.toml")]);
  after(() => studio.stop());
  const tab = await Tab.open(context, studio);
  return { folder, studio, tab, page: tab.page };
}

/** For what needs a command line, a disk or a program that stops. */
export const programSession = isStatic ? () => {} : session;

/** Presses Ctrl+S, where that writes the opened file. @returns what the page says to it */
export async function saveInPlace({ page }) {
  await page.$eval("#passing", (notices) => notices.replaceChildren());
  await page.keyboard.press("Control+s");
  return page.locator("#passing .notice").textContent();
}

export const textsOf = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, String(bytes)]));
