// The studio's readers of TOML, of the notes in its comments and of files' names see every half-typed text. They must
// not throw, stall or lose a value that is set.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { filesInUse, picturesAmong, placesFor, plainName, plainPath } from "../../web/studio/file-names.js";
import { notesOn, withNotes } from "../../web/studio/layer-notes.js";
import { Recipe } from "../../web/studio/recipe.js";
import { withKeysMovedInto, withoutTable, withTableRenamed, withValue } from "../../web/studio/toml.js";
import { below, fuzz, mutator, oneOf } from "../support/fuzzing.js";

const presets = new URL("../../presets/", import.meta.url);
const seeds = readdirSync(presets).map((name) => readFileSync(new URL(name, presets), "utf8"));
seeds.push(`layers = ["smoke"]
animate.wind = { sound = "bass", from = 0, to = 1 }
layer.smoke.fuel.image = "in/f_%02d.png"
# studio: layer.smoke.title = "Smoke"
# hidden: layer.smoke.opacity = 0.5
`);
const names = ["in/f_01.png", "in/f_02.png", "..\\a/./b.sheet.png", "b.sheet.json", "/f_%02d.png"];
const types = { wind: "number", size: "integer_pair", layers: "names", "heat.weights": "weights", "fuel.image": "file" };
const keys = new Map(Object.entries(types).map(([name, type]) => [name, { name, type, words: [] }]));
const characters = "[]{}=.,#\"'\\\n\t 1a/%$\ufeff\u2028";
const pieces = [...characters, "\r\n", '"""', "'''", "[[", "\\u", "__proto__", "[".repeat(5000)];

const mutated = mutator(seeds, pieces);

function readRecipe(text) {
  new Recipe(text, keys);
  withTableRenamed(withoutTable(text, "glow"), "layer.smoke", "layer.haze");
  assert.ok(withValue(text, oneOf(["seed", "flow.height", "layer.smoke.wind"]), "12345").includes("12345"));
  withKeysMovedInto(withValue(text, oneOf(["seed", "animate.wind"])), "layer.fire", (path) => path !== "size");
  const title = mutated("Smoke");
  assert.equal(notesOn(withNotes(text, "smoke", { title }), "smoke").title, title);
}

function readNames(toml, paths) {
  filesInUse({ toml, files: Object.fromEntries(paths.map((path) => [path, "1"])) });
  assert.deepEqual(new Set(picturesAmong(paths).flatMap(({ parts }) => parts)), new Set(paths));
  for (const path of paths) {
    assert.equal(plainPath(plainPath(path)), plainPath(path));
    assert.doesNotMatch(plainName(path), /^$|^\.|[/\\%]/);
    const [, second, third] = placesFor(path, below(2) === 0);
    assert.ok(second !== path || third !== path);
  }
}

fuzz(
  () => ({
    text: mutated(oneOf([oneOf(seeds), seeds.at(-1)]), 1 + below(8)),
    paths: names.map((name) => mutated(name, below(2))),
  }),
  ({ text, paths }) => {
    readRecipe(text);
    readNames(text, paths);
  },
);
