// The files that the static page reads and writes, against the command's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { brazier, fontFile, launchChromium, scratchFolder } from "../web/browser.js";
import { filesOfZip } from "../web/studio-tab.js";
import { fragmentOf, hostPage, settled } from "../web/studio.js";
import { closeDialog, exported, ffmpeg, meanDifference, newVisitor, open, small, visit, write } from "./page.js";

const folder = scratchFolder();
const [browser, host] = await Promise.all([launchChromium(), hostPage()]);
const page = await visit(await newVisitor(browser), host.address + fragmentOf("mine", small));
after(() => Promise.all([browser.close(), host.stop()]));

const put = (name, bytes) => (writeFileSync(join(folder, name), bytes), join(folder, name));
const python = (script, ...args) => execFileSync("/usr/bin/python3", ["-c", script, ...args], { cwd: folder });
const premultiplied = (rgba) => rgba.map((byte, at) => (at % 4 === 3 ? byte : (byte * rgba[at | 3]) / 255));
const flame = "size = [48, 40]\nduration = 0.2\nflow.min_rows = 1\n";

let runs = 0;
/** What the command makes of the page's recipe: by name, each file's bytes. */
async function rendered(ending, ...flags) {
  const into = `out${++runs}`;
  mkdirSync(join(folder, into));
  put("mine.toml", await page.inputValue("#toml"));
  brazier(folder, "render", "mine.toml", "-o", `${into}/mine${ending}`, ...flags);
  const names = readdirSync(join(folder, into));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, into, name))]));
}

async function assertSameAsCommand(format, ending, limit = "") {
  const { name, bytes, said } = await exported(page, format, limit);
  assert.ok(bytes, said);
  const ours = name.endsWith(".zip") ? filesOfZip(put(name, bytes)) : { [name]: bytes };
  const theirs = await rendered(ending, ...(limit ? ["--max-bytes", limit] : []));
  assert.deepEqual(Object.keys(ours).sort(), Object.keys(theirs).sort());
  for (const file in ours) assert.ok(ours[file].equals(theirs[file]), `${file} is not the command's`);
  return { bytes, said };
}

/** Starts afresh from a recipe and the files that it names. */
async function begin(toml, ...names) {
  await closeDialog(page);
  await open(page, put("mine.toml", `# ${++runs}\n${toml}`), ...names.map((name) => join(folder, name)));
}

/** A recipe that draws its fuel and no flames. */
const showing = (fuel, clip = "size = [64, 64]\nduration = 0.1\n") =>
  `engine = "none"\n${clip}[fuel]\ndraw = "image"\n${fuel}\n`;

/** How far the page's frames are from the command's. */
async function differenceFromCommand() {
  const { bytes, said } = await exported(page, "rgba");
  assert.ok(bytes, said);
  assert.ok(bytes.some(Boolean), "something is drawn");
  return meanDifference(premultiplied(bytes), premultiplied((await rendered(".rgba"))["mine.rgba"]));
}

test("every format that we write ourselves has the command's bytes", async () => {
  await begin(flame);
  const endings = { sequence: "_%04d.png", exr: "_%04d.exr", sheet: ".sheet.png", lottie: ".json" };
  const formats = await page.$$eval("#export-formats input", (inputs) => inputs.map(({ value }) => value));
  assert.ok(formats.length >= 16);
  for (const format of formats.filter((name) => !["webm", "mp4", "mov"].includes(name))) {
    const { bytes } = await assertSameAsCommand(format, endings[format] ?? `.${format}`);
    if (!["gif", "apng", "webp"].includes(format)) continue;
    const facts = python("import sys, PIL.Image as I; i = I.open(sys.argv[1]); print(i.size, i.n_frames)", put("a", bytes));
    assert.equal(String(facts), "(48, 40) 6\n");
  }
});

test("so has a file with a limit, a lossy one, and every engine", async () => {
  const { bytes } = await exported(page, "gif");
  const limit = Math.round(0.7 * bytes.length);
  const fitted = await assertSameAsCommand("gif", ".gif", String(limit));
  assert.ok(fitted.bytes.length <= limit);
  assert.match(fitted.said, /To fit in/);

  const layers = ["flow", "volume", "heat", "noise", "metaball"];
  const tables = layers.map((engine) => `[layer.${engine}]\nengine = "${engine}"\n`).join("");
  await begin(`${flame}loop = false\nlayers = ${JSON.stringify(layers)}\n[video]\nquality = 70\n${tables}`);
  await assertSameAsCommand("webp", ".webp");
});

test("and a fire of pictures, of an animation or of a palette file", async () => {
  const names = ["a.png", "a.jpg", "a.gif", "a.webp", "a.bmp"];
  ffmpeg(folder, "-f lavfi -i testsrc2=s=40x30:r=10:d=0.2 a.gif -frames:v 1 a.png");
  for (const name of ["a.jpg", "a.webp", "a.bmp"]) python("import sys, PIL.Image as I; I.open('a.png').save(sys.argv[1])", name);
  put("a.hex", "000040\n0080ff\nffffff\n");
  const layers = names.map((name) => name.slice(2));
  const tables = layers.map((kind) => `[layer.${kind}.fuel]\nimage = "a.${kind}"\ndraw = "image"\n`).join("");
  const top = `${small}layers = ${JSON.stringify(layers)}\n[paint]\npalette = "a.hex"\n`;
  await begin(top + tables.replaceAll('draw = "image"', () => `draw = "image"\nscale = ${0.3 + 0.1 * (++runs % 5)}`), "a.hex", ...names);
  await assertSameAsCommand("apng", ".apng");
});

test("a text, a font file and an SVG look as they do in the command", async () => {
  put("own.ttf", readFileSync(fontFile("DejaVu Serif:bold")));
  put("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="2cm" height="1cm"><path fill="#48f" d="M9 3h40L30 30z"/></svg>');
  const text = 'text = "Hot <b>\\nדג 1"\ncolor = "white"\n';
  for (const [fuel, ...files] of [
    [`${text}font = "DejaVu Sans Bold"`],
    [`${text}font = "own.ttf"`, "own.ttf"],
    ['image = "a.svg"', "a.svg"],
  ]) {
    await begin(showing(fuel, "size = [128, 96]\nduration = 0.04\n"), ...files);
    assert.ok((await differenceFromCommand()) < 5, fuel);
  }
  await begin(showing('text = "A"\nfont = "No Such Family Bold"'));
  assert.match(await page.textContent("#lasting"), /no font "No Such Family Bold"/);
});

test("a video burns at its own speed, upright, and with its alpha", async () => {
  const source = "-f lavfi -i color=red:s=16x16:r=10 -f lavfi -i color=black@0:s=64x48:r=10:d=0.4,format=rgba";
  const slide = "-filter_complex [1][0]overlay=x=n*12:y=4:shortest=1:format=auto";
  ffmpeg(folder, `${source} ${slide} -pix_fmt yuva420p -lossless 1 a.webm`);
  ffmpeg(folder, `${source} ${slide} -pix_fmt yuv420p -crf 5 flat.mp4`);
  ffmpeg(folder, "-i flat.mp4 -c copy -metadata:s:v rotate=90 a.mp4");
  for (const name of ["a.webm", "a.mp4"]) {
    await begin(showing(`image = "${name}"`, "size = [64, 64]\nduration = 0.4\n"), name);
    assert.ok((await differenceFromCommand()) < 3, name);
  }
});

test("ffmpeg reads our WebM with its alpha, and our MP4 on black", async () => {
  await begin("size = [65, 47]\nduration = 0.4\nfps = 25\n");
  const pixels = (await rendered(".rgba"))["mine.rgba"];
  const webm = await exported(page, "webm");
  assert.match(webm.said, /mine\.webm.*65 × 47, 10 frames/);
  put("ours.webm", webm.bytes);
  const decoded = ffmpeg(folder, "-c:v libvpx-vp9 -i ours.webm -f rawvideo -pix_fmt rgba -");
  assert.ok(meanDifference(premultiplied(decoded), premultiplied(pixels)) < 3);
  await page.waitForSelector('#export-picture[aria-busy="false"] video');

  const mp4 = await exported(page, "mp4");
  assert.match(mp4.said, /on black.*padded to 66x48/);
  put("ours.mp4", mp4.bytes);
  const cropped = ffmpeg(folder, "-i ours.mp4 -vf format=rgba,crop=65:47:0:1 -f rawvideo -");
  assert.ok(meanDifference(cropped, premultiplied(pixels).map((byte, at) => (at % 4 === 3 ? 255 : byte))) < 3);
  for (const name of ["ours.webm", "ours.mp4"]) {
    const wanted = "stream=r_frame_rate,color_space:format=duration";
    const facts = execFileSync("ffprobe", ["-v", "error", "-show_entries", wanted, "-of", "csv=p=0", join(folder, name)]);
    assert.match(String(facts), /^bt709,25\/1\s+0\.400000/, name);
  }

  const limit = Math.round(0.7 * webm.bytes.length);
  const fitted = await exported(page, "webm", String(limit));
  assert.ok(fitted.bytes.length <= limit);
  assert.match(fitted.said, /a coarser picture/);
  assert.match((await exported(page, "mp4", "100")).said, /cannot fit in 100 bytes/);
});

test("a backdrop and a sound are decoded by the browser, and the sound goes into videos", async () => {
  const drum = "aevalsrc=sin(440*t)*between(t\\,0.45\\,0.5):s=44100:d=0.8";
  ffmpeg(folder, `-f lavfi -i ${drum} drum.wav`);
  await begin('size = [32, 32]\nfps = 10\nsound = "drum.wav"\nanimate.strength = ["bass", 0.2, 1]\n', "drum.wav");
  await assertSameAsCommand("rgba", ".rgba");

  const tags = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709";
  ffmpeg(folder, `-f lavfi -i gradients=48x32:r=10:d=0.8:speed=0.1 -i drum.wav ${tags} -pix_fmt yuv420p scene.webm`);
  await begin('backdrop = "scene.webm"\n', "scene.webm");
  assert.ok((await differenceFromCommand()) < 3);
  for (const format of ["webm", "mp4"]) {
    const { name, bytes, said } = await exported(page, format);
    assert.match(said, /48 × 32, 8 frames/);
    put(name, bytes);
    const sound = ffmpeg(folder, `-i ${name} -ac 1 -ar 1000 -f u8 -`);
    const onset = sound.findIndex((sample) => Math.abs(sample - 128) > 40);
    assert.ok(Math.abs(onset - 450) < 30, `the drum of ${name} is at ${onset} ms`);
  }
});

test("MOV is refused before any work, with the command that writes it", async () => {
  await page.$eval("#export-formats [value=mov]", (input) => input.click());
  assert.match(await page.textContent("#export-refusal"), /ProRes/);
  assert.ok(await page.isDisabled("#export-go"));
  assert.match(await page.textContent("#export-details"), /brazier render .*\.mov/);
});

test("a long export shows progress, leaves the page working, and is cancelled", async () => {
  await begin('engine = "noise"\nsize = [128, 128]\nduration = 60\n');
  for (const format of ["apng", "webm"]) {
    await page.click("#show-export");
    await page.$eval(`#export-formats [value=${format}]`, (input) => input.click());
    await page.click("#export-go");
    await page.waitForFunction(() => document.getElementById("export-progress").value > 0);
    await page.$eval("#export-go", (button) => button.click());
    await page.waitForSelector('#export-result :text("Cancelled")');
    await closeDialog(page);
  }
  await write(page, small);
  await assertSameAsCommand("gif", ".gif");
});

test("a damaged file names its cause, and the last good fire burns on", async () => {
  put("cut.webm", readFileSync(join(folder, "a.webm")).subarray(0, 300));
  put("cut.png", readFileSync(join(folder, "a.png")).subarray(0, 90));
  put("cut.jpg", readFileSync(join(folder, "a.jpg")).subarray(0, 90));
  put("cut.svg", '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0');
  put("cut.ttf", readFileSync(join(folder, "own.ttf")).subarray(0, 900));
  ffmpeg(folder, "-i flat.mp4 -c:v prores_ks big.mov");
  for (const [name, cause] of [
    ["cut.webm", /damaged/],
    ["cut.png", /damaged|cut short/],
    ["cut.jpg", /damaged|cut short/],
    ["cut.svg", /not well-formed/],
    ["cut.ttf", /not a whole/],
    ["big.mov", /PRORES, which this browser cannot decode/],
  ]) {
    await begin(showing(name.endsWith("ttf") ? `text = "A"\nfont = "${name}"` : `image = "${name}"`), name);
    const said = await page.textContent("#lasting");
    assert.match(said, /last good fire/);
    assert.ok(said.includes(name) && cause.test(said), said);
  }
});

test("so does a worker that runs out of memory", async () => {
  const cramped = await launchChromium(["--js-flags=--wasm-max-mem-pages=400"]);
  try {
    const tab = await visit(await newVisitor(cramped), host.address + fragmentOf("mine", small));
    await write(tab, 'engine = "noise"\nsize = [2048, 2048]\ncell = 1\nduration = 0.04\n');
    assert.match(await tab.textContent("#lasting"), /last good fire.*memory/);
    await write(tab, small.replace("32, 32", "24, 24"));
    await settled(tab);
    assert.deepEqual([await tab.textContent("#lasting"), await tab.$eval("#picture", ({ width }) => width)], ["", 24]);
  } finally {
    await cramped.close();
  }
});
