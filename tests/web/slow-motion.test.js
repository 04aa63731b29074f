// The motion sheet as an engine uses it, through the example's shader.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { brazier, launchChromium, root, scratchFolder, serve } from "./browser.js";

const [side, gutter, cells] = [128, 2, 64];
const folder = scratchFolder();
cpSync(join(root, "examples/web"), folder, { recursive: true });
const explosion = ["render", "explosion", "--size", String(side - 2 * gutter), "--duration", "2"];
brazier(
  folder,
  ...explosion,
  "--fps",
  "32",
  "--set",
  "sheet.columns=8",
  "--set",
  "passes=motion",
  "-o",
  "boom.sheet.png",
);
// It takes two steps for each of those frames. So twice the rate is the same explosion, with the true frames halfway
// between, where a blend is furthest from both of its cells.
brazier(folder, ...explosion, "--fps", "64", "-o", "true.rgba");
const truth = readFileSync(join(folder, "true.rgba"));

const browser = await launchChromium(["--enable-unsafe-swiftshader"]);
after(() => browser.close());
const [page, origin] = [await browser.newPage(), await serve(folder)];

/** The differences from the true frames, of premultiplied bytes, `between` each cell and the next. */
async function errorOf(between, motionScale) {
  const drawn = await page.evaluate(
    async ([side, cells, between, motionScale]) => {
      const canvas = new OffscreenCanvas(side, side);
      const { draw } = await (await import("/slow-motion.js")).loadFlipbook(canvas, "/boom.sheet.json");
      const gl = canvas.getContext("webgl2");
      const pixels = new Uint8Array(4 * side * side * (cells - 1));
      for (let cell = 0; cell < cells - 1; ++cell) {
        draw(cell + between, motionScale);
        gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, pixels, 4 * side * side * cell);
      }
      return pixels.toBase64();
    },
    [side, cells, between, motionScale],
  );
  const [pixels, inner] = [Buffer.from(drawn, "base64"), side - 2 * gutter];
  const sums = { absolute: 0, squared: 0 };
  for (let cell = 0; cell < cells - 1; ++cell) {
    for (let at = 0; at < inner * inner; ++at) {
      const ours = 4 * ((cell * side + side - 1 - gutter - Math.floor(at / inner)) * side + gutter + (at % inner));
      const real = 4 * (2 * (cell + between) * inner * inner + at);
      for (let i = 0; i < 4; ++i) {
        const error = pixels[ours + i] - truth[real + i] * (i < 3 ? truth[real + 3] / 255 : 1);
        sums.absolute += Math.abs(error);
        sums.squared += error * error;
      }
    }
  }
  return sums;
}

test("frames between the cells have at most 0.6 of a cross-fade's squared error", async (context) => {
  await page.goto(origin);
  const [onCells, faded, moved] = [await errorOf(0), await errorOf(0.5, 0), await errorOf(0.5)];
  const [squared, absolute] = [moved.squared / faded.squared, moved.absolute / faded.absolute];
  context.diagnostic(`of a cross-fade's error: ${squared.toFixed(2)} squared, ${absolute.toFixed(2)} absolute`);
  assert.ok(onCells.squared < faded.squared / 10, "the two clips are not the same explosion");
  assert.ok(squared <= 0.6, `it has ${squared} of it`);
});

test("the example's page plays ten times slower", async () => {
  await page.addInitScript(() => {
    window.requestAnimationFrame = (show) => (window.show = show);
  });
  await page.goto(`${origin}/slow-motion.html`);
  await page.waitForFunction(() => window.show, null, { polling: 20 });
  const frame = await page.evaluate(() => {
    window.show(1000);
    const gl = document.querySelector("canvas").getContext("webgl2");
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    const [first, between] = ["first", "between"].map((name) =>
      gl.getUniform(program, gl.getUniformLocation(program, name)),
    );
    return first + between;
  });
  assert.ok(Math.abs(frame - 3.2) < 1e-3, `after a second it shows frame ${frame}`);
});
