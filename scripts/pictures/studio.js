// Makes docs/pictures/studio.png: the studio, with a scene whose gradient is being edited.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { launchChromium, root, scratchFolder } from "../../tests/web/browser.js";
import { pick, settled, startStudio } from "../../tests/web/studio.js";

const studio = await startStudio(scratchFolder(), "reveal");
const browser = await launchChromium(["--disable-lcd-text"]);
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
page.setDefaultTimeout(600_000);
await page.goto(studio.address);
await settled(page);
await page.waitForSelector('#gallery[aria-busy="false"]');
await page.getByRole("slider", { name: "Frame", exact: true }).fill("56");
await pick(page, "Controls", "Colour");
await page.getByRole("slider", { name: "Colour stop 4" }).click();
await settled(page);
await page.mouse.move(640, 10);
await page.evaluate(() => document.activeElement.blur());
const input = await page.screenshot();
await Promise.all([browser.close(), studio.stop()]);

const squeeze = `import sys
from PIL import Image, ImageOps
ImageOps.posterize(Image.open(sys.stdin.buffer).convert("RGB"), 6).save(sys.argv[1], optimize=True)`;
execFileSync("/usr/bin/python3", ["-c", squeeze, join(root, "docs/pictures/studio.png")], { input });
