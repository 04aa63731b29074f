/* global look, moves, refreshes, shown */
// The tarball in a new project of Vite's react-ts template, built and then run in Chromium. It needs npm's registry.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, tarball } from "../player/package.js";
import { root, scratchFolder, serve } from "../web/browser.js";

const npm = (cwd, ...args) => execFileSync("npm", args, { cwd, stdio: ["ignore", 2, 2] });

const folder = scratchFolder();
const project = join(folder, "app");
npm(folder, "exec", "--yes", "--", "create-vite@9.4.1", "app", "--template", "react-ts", "--no-interactive");
copyFileSync(join(root, "examples/web/App.tsx"), join(project, "src/App.tsx"));

for (const major of [19, 18]) {
  test(`in React ${major}, it builds, burns, pauses, plays on cue and tells of errors`, async (context) => {
    const react = ["react", "react-dom", "@types/react", "@types/react-dom"].map((name) => `${name}@${major}`);
    npm(project, "install", "--no-audit", "--no-fund", tarball, ...react);
    npm(project, "run", "build");

    const page = await open(context, `${await serve(join(project, "dist"))}/index.html`);
    const fire = page.locator("brazier-fire").first();
    const isMoving = () => fire.evaluate((element) => refreshes(10).then(() => moves(element)));
    await page.locator("output", { hasText: "Burning" }).waitFor();
    const { blue, red } = await fire.evaluate((element) => look(element));
    assert.ok(blue > red);
    await page.waitForFunction(() => document.querySelector("brazier-fire").replaying);
    assert.equal(await isMoving(), true);
    await page.getByText("Pause").click();
    assert.equal(await isMoving(), false);
    await page.getByText("Play").click();
    assert.equal(await isMoving(), true);

    const blast = page.locator("brazier-fire").last();
    await page.getByRole("button", { name: "Blow up (0)", disabled: false }).waitFor();
    assert.deepEqual(await blast.evaluate((element) => [element.replaying, element.ended, look(element).cover]), [true, false, 0]);
    for (const count of [0, 1]) {
      await page.getByText(`Blow up (${count})`).click();
      await page.getByText(`Blow up (${count + 1})`).waitFor();
    }
    assert.ok(await blast.evaluate((element) => new Set(shown(element)).size > 30));
    assert.deepEqual(page.problems, []);

    await page.getByLabel("Palette").fill("blu");
    await page.locator("output", { hasText: 'did you mean "blue"' }).waitFor();
    await page.getByLabel("Palette").fill("ember");
    await page.locator("output", { hasText: "Burning" }).waitFor();
  });
}
