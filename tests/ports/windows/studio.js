// The studio's main flow, from Chromium, with the program for Windows behind it. $BRAZIER starts that.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { brazier } from "../../web/browser.js";
import { saveInPlace, session, small } from "../../web/studio-session.js";
import { filesOfZip, square, Tab } from "../../web/studio-tab.js";

rmSync(join(process.env.WINDOWS_TESTS, "prefix/drive_c/users/root/AppData/Local/brazier"), {
  recursive: true,
  force: true,
});

session("a recipe is opened, edited, saved, exported, zipped and found again", async ({ folder, context, start, write }) => {
  write({
    "mes feux/火 🔥.toml": `${small}[fuel]\nimage = '絵 🔥\\شعار.svg'\n`,
    "mes feux/絵 🔥/شعار.svg": square("red"),
  });
  const recipe = `Z:${folder.replaceAll("/", "\\")}\\mes feux\\火 🔥.toml`;
  const tab = await Tab.open(context, await start([recipe]));
  const { page } = tab;
  const downloaded = async (button) => {
    const [download] = await Promise.all([page.waitForEvent("download"), tab.press(button)]);
    const path = join(folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  };
  assert.equal(await page.inputValue("#name"), "火 🔥");

  await tab.type("Seed", "7");
  await tab.drop({ "é 🔥.hex": "#000040\n#ffffff\n" });
  await saveInPlace(tab);
  assert.equal(readFileSync(join(folder, "mes feux/火 🔥.toml"), "utf8"), await tab.toml());
  assert.equal(readFileSync(join(folder, "mes feux/é 🔥.hex"), "utf8"), "#000040\n#ffffff\n");
  const gif = brazier(folder, "render", recipe, "-o", "-", "--format", "gif");
  if (process.env.STUDIO_SHOTS) await page.screenshot({ path: join(process.env.STUDIO_SHOTS, "windows.png") });

  await tab.press("Export");
  await page.getByRole("radio", { name: "GIF" }).check();
  assert.deepEqual(readFileSync(await downloaded("Export GIF")), gif);
  await page.getByRole("radio", { name: "ProRes" }).check();
  assert.equal(readFileSync(await downloaded("Export ProRes")).toString("latin1", 4, 8), "ftyp");
  await tab.key("Escape");

  // Under another name it is another recipe, which is downloaded with its files.
  await tab.type("File name", "я 🔥");
  const zip = await downloaded("Save");
  assert.deepEqual(Object.keys(filesOfZip(zip)).sort(), ["é 🔥.hex", "я 🔥.toml", "絵 🔥/شعار.svg"]);
  assert.deepEqual(brazier(folder, "render", "я 🔥.zip", "-o", "-", "--format", "gif"), gif);

  const made = await tab.toml();
  await tab.kept();
  await tab.goTo(await start());
  assert.equal(await tab.toml(), made);
});
