// The command line that makes what the studio shows.

import { el, iconButton } from "./dom.js";
import { copyText } from "./notices.js";
import { savedName } from "./saving.js";
import { Question } from "./server.js";
/** @import {Store} from "./store.js" */
/** @import {Change} from "./types.js" */

/** A command with more than this is harder to read than the recipe. */
const mostSettings = 24;

/** For a POSIX shell. @param {string} word */
const quoted = (word) => (/^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A name that starts with a dash would be taken for a flag. @param {string} name */
const asArgument = (name) => (name.startsWith("-") ? `./${name}` : name);

/** @param {Change} setting */
function assignment({ path: key, value }) {
  // A plain word needs no quotes, and reads better without them.
  return `${key}=${typeof value === "string" && /^[a-z#][\w .-]*$/i.test(value) ? value : JSON.stringify(value)}`;
}

/**
 * Each flag with its value.
 * @param {Store} store
 * @param {Change[] | null} settings that make the preset into the recipe, or null to name the saved recipe
 * @param {{ending: string, flags: string[]}} output
 */
function commandFor(store, settings, { ending, flags }) {
  const { name, preset } = store.doc;
  const phrases = [
    ["brazier", "render", settings ? preset : asArgument(savedName(store.doc))],
    ...(settings ?? []).map((setting) => ["--set", assignment(setting)]),
    flags,
    ["-o", asArgument(name + ending)],
  ];
  return phrases.filter((words) => words.length > 0).map((words) => words.map(quoted).join(" "));
}

/** @param {Store} store @param {() => {ending: string, flags: string[]}} output */
export function commandBox(store, output) {
  const code = el("code", { tabindex: 0, role: "textbox", "aria-readonly": "true", "aria-label": "Command line" });
  const note = el("p", { class: "hint" });
  const copy = iconButton("copy", "Copy the command", () => copyText(code.textContent, "Copied the command"));
  const element = el("div", { class: "command" }, el("h2", {}, "Command line"), copy, code, note);
  /** @type {Change[] | null} */
  let known = null;
  const draw = () => {
    const settings = store.doc.preset && known && known.length <= mostSettings ? known : null;
    const phrases = commandFor(store, settings, output());
    code.replaceChildren(...phrases.flatMap((phrase) => [" ", el("span", {}, phrase)]).slice(1));
    const files = Object.keys(store.files);
    const needed = files.length > 3 ? "the recipe's files" : files.join(" and ");
    if (!settings) note.textContent = `Save first, and run it in the folder with ${savedName(store.doc)}.`;
    else note.textContent = needed && `Run it in a folder with ${needed}.`;
  };
  const question = new Question("settings", store, (answer) => {
    known = answer.changes ?? null;
    draw();
  });
  const show = () => {
    if (element.closest("[hidden], dialog:not([open])")) return;
    const { toml, preset } = store.doc;
    if (preset) question.ask({ toml, preset });
    draw();
  };
  store.changed.listen(show);
  return { element, show };
}
