// A frame in Chromium's WebAssembly against the same frame natively, at 512x512 on one thread, in processor time.
// Arguments pick presets. The player and the studio's page share this core.
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { launchChromium, program, root, serve } from "../tests/web/browser.js";

const [frames, rounds] = [20, 3];

/** Runs in the page. */
async function light(preset) {
  const { Fire, Recipe, ready } = await import("/package/index.js");
  await ready;
  const recipe = Recipe.preset(preset);
  recipe.set("size", [512, 512]);
  recipe.set("loop", false);
  window.fire?.dispose();
  window.fire = new Fire(recipe);
}

/** Runs in the page. */
function burn(frames) {
  const pixels = new Uint8Array(4 * 512 * 512);
  for (let frame = 1; frame <= frames; ++frame) {
    window.fire.seek(frame);
    window.fire.paint(pixels);
  }
}

// Without its quick first compiler, V8 runs from the start the code that it would otherwise come to in a second or so.
const browser = await launchChromium(["--js-flags=--no-liftoff"]);
const page = await browser.newPage();
await page.goto(await serve(join(root, "build-web")));
const tools = await page.context().newCDPSession(page);
await tools.send("Performance.enable", { timeDomain: "threadTicks" });
const threadTime = async () =>
  1e3 * (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;

for (const preset of process.argv.length > 2 ? process.argv.slice(2) : ["bonfire", "campfire"]) {
  let [ours, native] = [Infinity, Infinity];
  for (let round = 0; round < rounds; ++round) {
    await page.evaluate(light, preset);
    const start = await threadTime();
    await page.evaluate(burn, frames);
    ours = Math.min(ours, ((await threadTime()) - start) / frames);
    native = Math.min(native, Number(execFileSync(join(dirname(program), "bench", "frame_time"), [preset, frames])));
  }
  const times = `${ours.toFixed(1)} ms against ${native.toFixed(1)} ms`;
  console.log(`| a WebAssembly frame against native: ${preset}, 512x512 | ${times}, ${(ours / native).toFixed(2)}x |`);
}
await browser.close();
