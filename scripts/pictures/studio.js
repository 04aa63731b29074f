// Makes docs/pictures/studio.png: the studio, with a gradient being edited.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { launchChromium, root, scratchFolder } from "../../tests/web/browser.js";
import { pick, settled, startStudio } from "../../tests/web/studio.js";

const studio = await startStudio(scratchFolder(), "campfire", "--size", "512x512");
const browser = await launchChromium(["--disable-lcd-text"]);
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
await page.goto(studio.address);
await settled(page);
await page.waitForFunction(() =>
  [...document.querySelectorAll(".card canvas")].slice(0, 10).every(({ width }) => width > 1),
);
await page.getByRole("slider", { name: "Frame" }).fill("24");
await pick(page, "Controls", "Colour");
await page.getByRole("slider", { name: "Colour stop 4" }).click();
await page.getByTitle("Zoom out").click();
await page.mouse.move(640, 10);
await page.evaluate(() => document.activeElement.blur());
const input = await page.screenshot();
await Promise.all([browser.close(), studio.stop()]);

mkdirSync(join(root, "docs/pictures"), { recursive: true });
const squeeze =
  "import sys, PIL.Image; PIL.Image.open(sys.stdin.buffer).convert('RGB').save(sys.argv[1], optimize=True)";
execFileSync("/usr/bin/python3", ["-c", squeeze, join(root, "docs/pictures/studio.png")], { input });
