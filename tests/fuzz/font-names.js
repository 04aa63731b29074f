// The static page and the element each make CSS of a recipe's font. It must be a font, in which the name stays a string.
import assert from "node:assert/strict";
import { installedFont } from "../../web/page/src/fonts.js";
import { cssFont } from "../../web/player/src/fonts.js";
import { below, fuzz, mutator, oneOf } from "../support/fuzzing.js";

const families = ["DejaVu Serif", "Archivo Black"];
globalThis.document = { fonts: families.map((family) => ({ family: `"${family}"` })) };
globalThis.OffscreenCanvas = class {
  getContext = () => ({
    measureText() {
      return { width: families.findIndex((family) => this.font.includes(`px "${family}"`)) };
    },
  });
};

const seeds = ["Sans Bold", "DejaVu Serif Semi-Bold Italic", "Archivo Black", "mono, Ultra-Condensed Light Oblique"];
const pieces = [..."\"'\\;,{}()- \t\n\f\0\u2028\ud800字", "/*", " Bold", " __proto__", " constructor", "url("];
const mutated = mutator(seeds, pieces);

const trait = /normal|italic|oblique|bold|condensed|expanded|[1-9]00/.source;
const family = /"([^"\\\n\r\f]|\\.)*"|(sans-)?serif|monospace|system-ui/.source;
const font = new RegExp(`^ ?((${trait}) ){0,3}\\d+px (${family})(, (${family}))*$`, "is");

fuzz(
  () => mutated(oneOf(seeds), below(6)),
  (name) => {
    const found = installedFont({ name });
    assert.match(found.font, font);
    const isMissing = found.font.includes('"') && !families.some((known) => found.font.includes(`px "${known}"`));
    assert.equal(found.warnings.length, isMissing ? 1 : 0);
    assert.match(cssFont(name, { fontFamily: "serif" }), font);
  },
);
