/* global brazier, look */
// Texts in <brazier-fire>: the page's fonts, their direction, and their room on the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fontFile } from "../web/browser.js";
import { openHtml, pageWith } from "./package.js";

const title = (style) => `<brazier-fire paused text=Fig style="width:160px;${style}"></brazier-fire>`;
const comesToLook = (page, { sum }) => page.waitForFunction((sum) => look(document.querySelector("brazier-fire")).sum === sum, sum);

test("a text burns while its web font is slow, and takes it when it comes or is declared", async (context) => {
  const { page, fire, change, looks } = await pageWith(context, title("font-family:'DejaVu Serif'"));
  const serif = await looks();
  const declare = (family) =>
    page.addStyleTag({ content: `@font-face { font-family: ${family}; font-weight: bold; src: url(${family}.ttf) }` });
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*.ttf", (route) => released.then(() => route.fulfill({ path: fontFile("DejaVu Serif:bold") })));

  await declare("Slow");
  const waiting = await change({ style: "width: 160px; font-family: Slow, 'DejaVu Sans'" });
  assert.ok(waiting.cover > 0.03 && waiting.sum !== serif.sum);
  release();
  await comesToLook(page, serif);

  await fire.evaluate((element) => void (element.style.fontFamily = "Late, 'DejaVu Sans'"));
  await comesToLook(page, waiting);
  await declare("Late");
  await comesToLook(page, serif);
});

test("a family may end in a weight, and CSS gives the weight and slant", async (context) => {
  const face = '<style>@font-face { font-family: "Archivo Black"; src: url(black.ttf) }</style>';
  const { page, change, looks } = await pageWith(context, face + title("font-family:'DejaVu Sans'"));
  await page.route("**/black.ttf", (route) => route.fulfill({ path: fontFile("DejaVu Serif") }));
  const bold = await looks();
  const inStyle = async (style) => (await change({ style: `width: 160px; font-family: 'DejaVu Sans'; ${style}` })).sum;
  assert.equal(new Set([bold.sum, await inStyle("font-weight: 400"), await inStyle("font-style: italic")]).size, 3);

  const inFont = (font) => change({ style: "width: 160px", recipe: `engine = 'flow'\nfuel.font = '${font}'` });
  const serif = await inFont("DejaVu Serif");
  await inFont("Archivo Black");
  await comesToLook(page, serif);
  assert.equal((await inFont("DejaVu Serif Extra-Bold")).sum, (await inFont("DejaVu Serif Bold")).sum);
});

test("a text from right to left has its last mark on the left", async (context) => {
  const { page } = await pageWith(context, "");
  const sidesOfMark = await page.evaluate(async () => {
    await brazier.ready;
    const sides = [];
    // The letters are low, so only the marks reach the first rows.
    for (const text of ["سسس!", "uuu!"]) {
      const recipe = brazier.Recipe.preset("title");
      recipe.setText("fuel.text", text);
      const { width, mask } = await brazier.loadFuel(recipe, { fontFamily: "DejaVu Sans" });
      sides.push(mask.findIndex(Boolean) % width < width / 2 ? "left" : "right");
    }
    return sides;
  });
  assert.deepEqual(sidesOfMark, ["left", "right"]);
});

test("a text with no CSS fits a phone, and keeps its room when it is cleared", async (context) => {
  const html = "<meta name=viewport content=width=device-width><brazier-fire paused text=Hello></brazier-fire>";
  const { page, fire, change } = await pageWith(context, html, { viewport: { width: 320, height: 640 }, isMobile: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  const box = await fire.boundingBox();
  assert.equal(box.width, 304);
  assert.equal((await change({ text: "" })).cover, 0);
  assert.deepEqual(await fire.boundingBox(), box);
  assert.ok((await change({ text: "Hi" })).cover > 0.03);
});

test("a width that follows from a height fits a phone, and one that was asked for is kept", async (context) => {
  const fire = (style) => `<brazier-fire paused recipe="engine = 'none'\nsize = [640, 288]" style="${style}"></brazier-fire>`;
  const html = `${fire("height:256px")}<div style=width:50px;position:relative>${fire("width:90px")}${fire("height:36px;position:absolute")}</div>`;
  const { page } = await pageWith(context, html, { viewport: { width: 320, height: 640 } });
  const widths = await page.evaluate(() => [...document.querySelectorAll("brazier-fire")].map((element) => element.offsetWidth));
  assert.deepEqual(widths, [304, 90, 80]);
});

test("headings and links have their names, and readable words, until they are lit and if they never are", async (context) => {
  const html = `<script>errors = []; document.addEventListener("error", (event) => errors.push(event.message), true)</script>
    <script src=brazier.js></script>
    <h1><brazier-fire text="Hot &lt;news&gt;" palette=blu style=width:200px></brazier-fire></h1>
    <a href=#><brazier-fire preset=pixel>Home</brazier-fire></a>
    <h2 style=margin-top:5000px><brazier-fire text="Far down"></brazier-fire></h2>`;
  for (const [before, causes] of [["", [/did you mean "blue"/]], ["<script>delete window.WebAssembly</script>", Array(3).fill(/WebAssembly/)]]) {
    const page = await openHtml(context, before + html);
    await page.waitForFunction((count) => window.errors.length === count, causes.length);
    for (const [i, message] of (await page.evaluate(() => window.errors)).entries()) assert.match(message, causes[i]);
    const { nodes } = await (await page.context().newCDPSession(page)).send("Accessibility.getFullAXTree");
    const names = nodes.filter(({ role }) => ["heading", "link"].includes(role?.value)).map(({ name }) => name.value.trim());
    assert.deepEqual(names, ["Hot <news>", "Home", "Far down"]);

    const words = page.locator("h1 .placeholder span");
    const [box, room] = [await words.boundingBox(), await page.locator("h1 brazier-fire").boundingBox()];
    assert.ok(box.height >= 16 && box.height <= room.height && box.width <= room.width);
    assert.deepEqual(await words.evaluate((span) => [span.textContent, span.checkVisibility({ opacityProperty: true })]), ["Hot <news>", true]);
    assert.ok(page.problems.every((problem) => problem.startsWith("<brazier-fire>: ")), String(page.problems));
    await page.close();
  }
});

test("a glow shows that a fire is being lit, and goes when it is", async (context) => {
  const { page, fire } = await pageWith(context, "");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/slow.toml", (route) => released.then(() => route.fulfill({ body: "size = [32, 32]" })));
  await page.evaluate(() => (document.body.innerHTML = "<brazier-fire src=slow.toml></brazier-fire>"));
  const placeholder = await fire.locator(".placeholder").elementHandle();
  await page.waitForFunction((node) => node.getAnimations().length === 1, placeholder);
  release();
  await page.waitForFunction((node) => node.getAnimations().length === 0 && getComputedStyle(node).opacity === "0", placeholder);
});
