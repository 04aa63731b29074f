// What a user of the studio may do next, for studio-walk.test.js. Each edit is one step of the history.
import assert from "node:assert/strict";
import { quick } from "./studio-session.js";
import { isStatic } from "./studio.js";

/** A blob of its own colour and place for each number. Both hosts read a TGA alike, and an SVG not. */
function picture(number) {
  const side = 24;
  const [left, top] = [2 + (number % 9), 2 + (number % 7)];
  const pixels = Array.from({ length: side * side }, (_, at) => {
    const isInk = [(at % side) - left, Math.floor(at / side) - top].every((way) => way >= 0 && way < 10);
    return isInk ? [number % 256, number >> 8, 200, 255] : [0, 0, 0, 0];
  });
  return Buffer.from([0, 0, 2, ...Array(9).fill(0), side, 0, side, 0, 32, 8, ...pixels.flat()]);
}

/** A WAV of three tenths of a second, that swells. */
function sound(number) {
  const [rate, count] = [44100, 13230];
  const samples = Int16Array.from({ length: count }, (_, at) => at * Math.sin((at * number) / 10000));
  const sizes = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const format = sizes(16, 0x10001, rate, 2 * rate, 0x100002);
  const parts = ["RIFF", sizes(36 + 2 * count), "WAVEfmt ", format, "data", sizes(2 * count), samples.buffer];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

/** What the walk has typed, and no other edit may take out. */
export const typedLines = /^(# note |typo|sead)\d+.*\n/gm;

/**
 * Each is given a number that no other has had. It returns false if it cannot be made now, or else what must hold
 * afterwards: a pattern that the text `has`, the `files` that are in use, and whether it `clears` what was typed.
 * @param {import("./studio-tab.js").Tab} tab
 * @param {(things: any[]) => any} oneOf
 */
export function editsIn(tab, oneOf) {
  const { page } = tab;
  const typeOn = async (controls, label, text) => {
    await tab.turnTo(controls);
    await tab.type(label, String(text));
  };
  const typeAnother = async (controls, label, texts) => {
    await tab.turnTo(controls);
    const now = await tab.field(label).inputValue();
    await tab.type(label, oneOf(texts.filter((text) => text !== now)));
  };
  const pickAnother = async (controls, group, names) => {
    await tab.turnTo(controls);
    const now = await tab.find(group).locator(":checked").inputValue();
    const name = oneOf(names.filter((one) => one.toLowerCase() !== now));
    await tab.pick(group, name);
    return name.toLowerCase();
  };
  const pressIfThere = async (label) => {
    const button = tab.find(label);
    return (await button.count()) > 0 && (await button.isEnabled()) && tab.click(button);
  };
  const addLine = (line) => async (number) => {
    await tab.write(`${line(number)}\n${await tab.toml()}`);
    return { has: new RegExp(`^${line(number)}`) };
  };
  const drop = async (files, place, has) => {
    await tab.drop(files, place);
    return { has, files: Object.values(files) };
  };
  const layerCount = () => page.locator("#layers li").count();
  // So few that they meet.
  const pictureName = () => oneOf(["logo.tga", "logo-2.tga", "été 1.tga"]);

  return {
    async seed(number) {
      await typeOn("Flame", "Seed", number);
      return { has: new RegExp(`seed = ${number}\\b`) };
    },
    async "half type and reload"(number) {
      await tab.turnTo("Flame");
      await tab.field("Seed").fill(String(number));
      await tab.reload();
      return { has: new RegExp(`seed = ${number}\\b`) };
    },
    async wind(number) {
      await typeOn("Flame", "Wind", `0,${number}1`);
      return { has: new RegExp(`0\\.${number}1`) };
    },
    "a word for a number": (number) => typeOn("Flame", "Wind", `strong${number}`),
    async keyframe() {
      await tab.turnTo("Flame");
      return pressIfThere("Keyframe wind");
    },
    async engine() {
      return { has: new RegExp(`engine = "${await pickAnother("Flame", "Engine", ["Noise", "Heat"])}"`) };
    },
    duration: () => typeAnother("Canvas", "Duration", ["0.2", "0.3", "0.4"]),
    width: () => typeAnother("Canvas", "Size width", ["24", "32", "40"]),

    comment: addLine((number) => `# note ${number}`),
    mistake: addLine((number) => (number % 2 ? `typo${number} =` : `sead${number} = 1`)),
    async mend() {
      const toml = await tab.toml();
      const mended = toml.replace(typedLines, (line) => (line.startsWith("#") ? line : ""));
      if (mended === toml) return false;
      await tab.write(mended);
      return { clears: true };
    },

    picture: (number) => drop({ [pictureName()]: picture(number) }, "body", /image = ".*tga"/),
    frames(number) {
      const frames = oneOf([[1, 2], [2, 3, 4]]).map((frame) => [`run_${frame}.tga`, picture(number + 1000 * frame)]);
      return drop(Object.fromEntries(frames), "body", /image = ".*run_%d.tga"/);
    },
    palette: (number) => drop({ "ice.hex": Buffer.from(`000${number}\nffffff\n`) }, "body", /palette = "ice.*hex"/),
    backdrop: (number) => drop({ [pictureName()]: picture(number) }, "[data-key=backdrop] .drop", /backdrop = ".*tga"/),
    sound: (number) => drop({ "drum.wav": sound(number) }, "body", /sound = "drum.*wav"/),
    async "remove from the scene"() {
      await tab.turnTo("Scene");
      return pressIfThere(`Remove the ${oneOf(["backdrop", "sound"])}`);
    },
    async follow() {
      await tab.turnTo("Scene");
      const menu = tab.find("Make a value follow the sound");
      const options = menu.locator("[value=strength], [value='fuel.position']");
      const names = await options.evaluateAll((all) => all.map((one) => one.value));
      if (names.length === 0) return false;
      await menu.selectOption(oneOf(names));
      await tab.settle();
      return { has: /sound = "bass"/ };
    },
    async "kind of fuel"() {
      await tab.turnTo("Fuel");
      const before = await tab.toml();
      // The static page has the browser draw a text.
      await tab.pick("Kind of fuel", oneOf(["Shape", "Picture", "Draw", ...(isStatic ? [] : ["Text"])]));
      if ((await tab.toml()) !== before) return {};
      if (await page.isHidden("#sketch")) return false;
      await tab.drag("#sketch", [0.1 + 0.01 * oneOf([...Array(40).keys()]), 0.3], [0.8, oneOf([0.2, 0.35, 0.5])]);
      return { has: /image = "drawing/ };
    },

    async "add a layer"() {
      if ((await layerCount()) > 2) return false;
      await tab.press("Add layer");
      await tab.click(page.locator(`//*[@id="add-layer"]//button[span="${oneOf(["Retro", "Plasma"])}"]`));
    },
    "duplicate a layer": async () => (await layerCount()) < 3 && pressIfThere("Duplicate layer"),
    "delete a layer": () => pressIfThere("Delete layer"),
    async "hide a layer"() {
      const eyes = await page.locator('#layers [aria-label^="Hide "]:visible').all();
      return eyes.length > 0 && tab.click(oneOf(eyes));
    },
    async "rename a layer"(number) {
      if ((await pressIfThere("Rename layer")) === false) return false;
      await tab.type("Layer name", `Feu ${number}`);
      return { has: new RegExp(`"feu-${number}"`) };
    },

    async preset() {
      if ((await page.inputValue("#name")) === "pixel") return false;
      await tab.pick("Gallery", "Presets");
      await tab.press("Pixel");
      await tab.pick("Gallery", "Recent");
      assert.equal(await page.inputValue("#name"), "pixel");
      return { clears: true };
    },
    async recipe(number) {
      const toml = `seed = ${number}\nsize = [32, 24]\nduration = 0.2\n${quick}fuel.image = "art/logo.tga"\n`;
      await tab.drop({ "other.toml": toml, "logo.tga": picture(number) });
      assert.equal(await tab.toml(), toml);
      return { files: [picture(number)], clears: true };
    },
  };
}
