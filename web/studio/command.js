// The command line that makes what the studio shows.

import { el, iconButton } from "./dom.js";
import { announce } from "./notices.js";
import { baseName } from "./store.js";
/** @import {Store} from "./store.js" */

/** For a POSIX shell. @param {string} word */
const quoted = (word) => (/^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A name that starts with a dash would be taken for a flag. @param {string} name */
const asArgument = (name) => (name.startsWith("-") ? `./${name}` : name);

/** @param {Store} store @param {string} key */
function assignment({ values, doc }, key) {
  let value = values[key];
  if (typeof value === "string" && Object.hasOwn(doc.files, baseName(value))) value = baseName(value);
  // A plain word needs no quotes, and reads better without them.
  return `${key}=${typeof value === "string" && /^[a-z#][\w .-]*$/i.test(value) ? value : JSON.stringify(value)}`;
}

/**
 * Each flag with its value.
 * @param {Store} store
 * @param {string} ending
 * @param {string[]} flags
 */
function commandFor(store, ending, flags) {
  const { name, preset } = store.doc;
  const settings = preset ? store.facts.differences.map((key) => ["--set", assignment(store, key)]) : [];
  const phrases = [
    ["brazier", "render", preset || asArgument(`${name}.toml`)],
    ...settings,
    flags,
    ["-o", asArgument(name + ending)],
  ];
  return phrases.filter((words) => words.length > 0).map((words) => words.map(quoted).join(" "));
}

/** @param {Store} store @param {() => {ending: string, flags: string[]}} output */
export function commandBox(store, output) {
  const code = el("code", { tabindex: 0, role: "textbox", "aria-readonly": "true", "aria-label": "Command line" });
  const note = el("p", { class: "hint" });
  const copy = iconButton("copy", "Copy the command", async () => {
    await navigator.clipboard.writeText(code.textContent);
    announce("Copied the command");
  });
  const show = () => {
    const phrases = commandFor(store, output().ending, output().flags);
    code.replaceChildren(...phrases.flatMap((phrase) => [" ", el("span", {}, phrase)]).slice(1));
    const needed = [...(store.doc.preset ? [] : ["the saved recipe"]), ...Object.keys(store.doc.files)];
    note.textContent = needed.length > 0 ? `Run it in a folder with ${needed.join(" and ")}.` : "";
  };
  store.changed.listen(show);
  return { element: el("div", { class: "command" }, el("h2", {}, "Command line"), copy, code, note), show };
}
