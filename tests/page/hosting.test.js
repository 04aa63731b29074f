// The static page on a plain host, offline and on a disk; the work that it keeps; and what comes to it from others.
// The studio's own tests, which run on it too, have two tabs, links, and storage that is refused.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../web/browser.js";
import { filesOfZip, square } from "../web/studio-tab.js";
import { drop, fragmentOf, hostPage, kept, settled, staticFolder } from "../web/studio.js";
import { exported, newVisitor, small, visit, write } from "./page.js";

const browser = await launchChromium();
after(() => browser.close());

/** A visitor and a host of their own. */
function session(name, steps) {
  test(name, async () => {
    const [context, host] = await Promise.all([newVisitor(browser), hostPage()]);
    try {
      await steps({ context, host, link: host.address + fragmentOf("mine", small) });
      for (const page of context.pages()) assert.deepEqual(page.crashes, []);
    } finally {
      await Promise.all([context.close(), host.stop()]);
    }
  });
}

const toml = (page) => page.inputValue("#toml");

async function dropPicture(page, name, svg) {
  await drop(page, "body", { [name]: svg });
  await page.waitForFunction(() => document.getElementById("toml").value.includes("image = "));
  await settled(page);
}

async function reload(page) {
  await page.reload();
  await settled(page);
}

const burns = (page) =>
  page.$eval("#picture", (canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean));

test("it is a download of under 2 MB, with the licences of what it holds", () => {
  assert.ok(gzipSync(readFileSync(join(staticFolder, "index.html"))).length < 2e6);
  const licences = readFileSync(join(staticFolder, "LICENSES.txt"), "utf8");
  for (const name of ["Highway", "libwebp", "libzip", "Mediabunny", "Mozilla Public License"])
    assert.ok(licences.includes(name), name);
});

session("after one visit it opens offline, and a newer version takes over with the work", async ({ context, host, link }) => {
  const asked = [];
  context.on("request", (request) => asked.push(request.url()));
  const page = await visit(context, link);
  await dropPicture(page, "logo.svg", square("red"));
  const made = await toml(page);
  await page.evaluate(() => navigator.serviceWorker.ready);
  assert.deepEqual(asked.filter((url) => !/^(blob|data):/.test(url) && !url.startsWith(host.address)), []);
  assert.deepEqual([...new Set(host.requests.map((url) => url.split("/").at(-1)))].sort(), ["", "index.html", "offline.js"]);

  host.change = (name, bytes) => String(bytes).replace("<html ", '<html data-version="next" ');
  await reload(page);
  assert.equal(await page.getAttribute("html", "data-version"), "next");
  const isCopied = async () => (await (await caches.match("./")).text()).includes("data-version");
  while (!(await page.evaluate(isCopied))) await page.waitForTimeout(50);
  await kept(page);
  await page.close();

  await host.stop();
  const offline = await visit(context, `${host.address}index.html?from=bookmark`);
  assert.equal(await offline.getAttribute("html", "data-version"), "next");
  assert.deepEqual([await toml(offline), await offline.textContent("#lasting")], [made, ""]);
  assert.ok((await exported(offline, "webm")).bytes);
});

session("it opens from a disk, on the first preset", async ({ context }) => {
  const page = await visit(context, pathToFileURL(join(staticFolder, "index.html")).href);
  assert.equal(await page.inputValue("#name"), "campfire");
  await write(page, small);
  await dropPicture(page, "logo.svg", square("red"));
  assert.ok((await burns(page)) && (await exported(page, "webm")).bytes);
});

session("when storage is full, it says so and offers a download", async ({ context, host, link }) => {
  const tools = await context.newCDPSession(Object.assign(await context.newPage(), { crashes: [] }));
  await tools.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.address).origin, quotaSize: 1 });
  const page = await visit(context, link);
  await dropPicture(page, "logo.svg", square("red"));
  const offer = page.locator("#lasting .bad", { hasText: "storage is full" }).getByRole("button");
  const [download] = await Promise.all([page.waitForEvent("download"), offer.click()]);
  assert.deepEqual(Object.keys(filesOfZip(await download.path())).sort(), ["logo.svg", "mine.toml"]);
  assert.ok(await burns(page));
});

session("names, recipes and SVG stay data", async ({ context, host }) => {
  const markup = "<img src=beacon onerror=window.ran=1>";
  const page = await visit(context, host.address + fragmentOf(markup, `# ${markup}\n${small}`));
  const beacon = `${host.address}beacon`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10" onload="top.ran=1">
    <style>@import url(${beacon});</style><script>top.ran=1</script><image href="${beacon}" width="9" height="9"/>
    <foreignObject width="1" height="1"><img xmlns="http://www.w3.org/1999/xhtml" src="${beacon}"/></foreignObject>
    <path fill="red" d="M2 2h6v6H2z"/></svg>`;
  await dropPicture(page, `${markup}.svg`, svg);
  assert.match(await page.textContent("#lasting"), /never loaded/);
  assert.ok((await burns(page)) && (await exported(page, "svg")).bytes);
  assert.equal(await page.evaluate(() => window.ran ?? document.querySelector("img[src=beacon]")), null);
  assert.deepEqual(host.requests.filter((url) => url.includes("beacon")), []);
});
