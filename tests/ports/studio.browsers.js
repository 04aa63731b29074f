// The studio on both its hosts, in Firefox and WebKitGTK: open, edit, drop a file, draw, add a layer, export and reload.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ffmpeg, meanDifference } from "../page/page.js";
import { brazier, scratchFolder } from "../web/browser.js";
import { filesOfZip, star } from "../web/studio-tab.js";
import { startProgram, startStatic } from "../web/studio.js";
import { browserNames, openBrowser } from "./webdriver.js";

const recipe = "# Mine\nsize = [96, 96]\nduration = 0.4\n";
const [backspace, enter] = ["\uE003", "\uE007"];

/** Runs in the page. WebDriver cannot fetch a download, so the file is caught as it is handed to the browser. */
function watchPage() {
  window.crashes = [];
  addEventListener("error", ({ message }) => window.crashes.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.crashes.push(String(reason)));
  const { createObjectURL } = URL;
  let last;
  URL.createObjectURL = (file) => createObjectURL((last = file));
  HTMLAnchorElement.prototype.click = async () => (window.downloaded = [...new Uint8Array(await last.arrayBuffer())]);
}

/** Runs in the page. */
function dropFile(name, text) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}

const hosts = { "the static page": startStatic, "brazier studio": startProgram };

for (const [name, host] of browserNames.flatMap((name) => Object.keys(hosts).map((host) => [name, host]))) {
  test(`${host} in ${name}: a scene is edited, saved and exported as render would`, async (context) => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "mine.toml"), recipe);
    const studio = await hosts[host](folder, "mine.toml");
    context.after(() => studio.stop());
    const browser = await openBrowser(context, name);
    const shows = (selector) => browser.waitFor((wanted) => document.querySelector(wanted) !== null, selector);
    const toml = () => browser.evaluate(() => document.getElementById("toml").value);
    const comesToHave = async (text) => {
      await browser.waitFor((wanted) => document.getElementById("toml").value.includes(wanted), text);
      await shows('body:not(.starting) #stage[aria-busy="false"]');
    };
    const dragAcross = async (selector) => {
      const origin = await browser.send("POST", "/element", { using: "css selector", value: selector });
      const moveTo = (x) => ({ type: "pointerMove", origin, x, y: 0, duration: 100 });
      const actions = [moveTo(-30), { type: "pointerDown", button: 0 }, moveTo(30), { type: "pointerUp", button: 0 }];
      await browser.send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    };

    await browser.goto(studio.address);
    await comesToHave(recipe);
    await browser.evaluate(watchPage);
    await browser.type('[type=text][aria-label="Seed"]', `${backspace}42${enter}`);
    await comesToHave("seed = 42");
    await dragAcross('[data-key="flow.height"] [type=range]');
    await comesToHave("height = ");
    await browser.click('[data-key="wind"] .keyframe');
    await comesToHave("[animate]");
    await browser.evaluate(dropFile, "star.svg", star);
    await comesToHave('image = "star.svg"');

    await browser.click("#stage .strip > button");
    await browser.click('#add-layer [aria-label="Pixel art"] .card');
    await comesToHave("layers = ");
    await browser.click('[aria-label="Kind of fuel"] [value=drawing]');
    await shows("#sketch:not([hidden])");
    await dragAcross("#sketch");
    await comesToHave('image = "drawing.png"');
    assert.ok(
      await browser.evaluate(() =>
        document.getElementById("picture").getContext("2d").getImageData(0, 0, 96, 96).data.some(Boolean),
      ),
    );
    if (process.env.STUDIO_SHOTS)
      writeFileSync(join(process.env.STUDIO_SHOTS, `${host} in ${name}.png`), await browser.screenshot());

    const downloadOf = async (button) => {
      await browser.evaluate(() => void (window.downloaded = null));
      await browser.click(button);
      return Buffer.from(await browser.waitFor(() => window.downloaded));
    };
    const choose = async (format) => {
      await browser.click(`#export-formats [value=${format}]`);
      await shows('#export-picture[aria-busy="false"]');
    };
    const isStatic = hosts[host] === startStatic;
    if (isStatic) {
      writeFileSync(join(folder, "saved.zip"), await downloadOf("#save"));
      const saved = filesOfZip(join(folder, "saved.zip"));
      for (const file in saved) writeFileSync(join(folder, file), saved[file]);
    } else {
      await browser.click("#save");
      await browser.waitFor(() => document.getElementById("passing").textContent === "Saved to mine.toml");
    }
    await browser.click("#show-export");
    await choose("rgba");
    const exported = await downloadOf("#export-go");
    brazier(folder, "render", "mine.toml", "-o", "mine.rgba");
    // The static page's SVG is drawn by the browser.
    assert.ok(meanDifference(exported, readFileSync(join(folder, "mine.rgba"))) <= (isStatic ? 4 : 0));

    // A browser either writes a video, or says why not before any work.
    for (const format of isStatic ? ["webm", "mp4"] : []) {
      await choose(format);
      const refusal = await browser.evaluate(() => document.getElementById("export-refusal").textContent);
      context.diagnostic(`${format}: ${refusal || "written"}`);
      if (refusal) continue;
      writeFileSync(join(folder, "video"), await downloadOf("#export-go"));
      assert.equal(ffmpeg(folder, "-i video -f rawvideo -pix_fmt rgba -").length, exported.length);
    }
    assert.deepEqual(await browser.evaluate(() => window.crashes), []);

    const made = await toml();
    await browser.send("POST", "/refresh");
    await comesToHave(made);
    await browser.click("#undo");
    await browser.waitFor(() => !document.getElementById("toml").value.includes("drawing.png"));

    const lettered = `${recipe}[fuel]\ntext = "HOT"\n`;
    await browser.evaluate(dropFile, "lettered.toml", lettered);
    await comesToHave(lettered);
    assert.equal(await browser.evaluate(() => document.getElementById("lasting").textContent), "");
  });
}
