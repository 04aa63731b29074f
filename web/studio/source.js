// The recipe as TOML, beside the controls.

import { commandBox } from "./command.js";
import { byId, el, longestText } from "./dom.js";
import { Stopped } from "./server.js";
import { recall, remember } from "./shelf.js";
/** @import {Store} from "./store.js" */

const tokens =
  /(?<comment>#.*)|(?<table>^\s*\[[a-z_ ]+\])|(?<key>^\s*[\w.]+(?=\s*=))|(?<string>"(?:[^"\\]|\\.)*"|'[^']*')/gi;

/** @param {string} text of one line @param {boolean} isAtFault */
function coloredLine(text, isAtFault) {
  const line = el("div", { class: isAtFault && "at-fault" });
  let done = 0;
  for (const match of text.matchAll(tokens)) {
    const [kind] = Object.entries(match.groups ?? {}).find(([, found]) => found) ?? [];
    line.append(text.slice(done, match.index), el("span", { class: kind }, match[0]));
    done = match.index + match[0].length;
  }
  line.append(text.slice(done));
  return line;
}

/** @param {Store} store @param {() => {ending: string, flags: string[]}} output of the command line */
export function addSource(store, output) {
  const panel = byId("source", HTMLElement);
  const area = byId("toml", HTMLTextAreaElement);
  area.maxLength = longestText;
  const problem = byId("toml-problem", HTMLElement);
  const command = commandBox(store, output);
  panel.append(command.element);

  const toggle = byId("show-source", HTMLButtonElement);
  const setOpen = (/** @type {boolean} */ isOpen) => {
    panel.hidden = !isOpen;
    toggle.ariaPressed = String(isOpen);
  };
  setOpen(recall("source", innerWidth >= 1600));
  toggle.onclick = () => {
    remember("source", panel.hidden);
    setOpen(panel.hidden);
  };

  // A text area has one colour, so its text is clear, and a coloured copy lies under it.
  let drawn = "";
  const draw = () => {
    const own = store.refusal ? store.refusal.source === area && store.refusal.problem : store.fault;
    const { message = "", line = 0 } = own && !(own instanceof Stopped) ? own : {};
    if (drawn === (drawn = `${message}\n${area.value}`)) return;
    const lines = area.value.split("\n").map((text, index) => coloredLine(text, index + 1 === line));
    byId("toml-copy", HTMLElement).replaceChildren(...lines);
    problem.textContent = message;
    area.ariaInvalid = String(message !== "");
  };

  let gesture = {};
  const send = () => {
    remember("draft", area.value);
    draw();
    store.edit({ doc: { toml: area.value }, source: area, gesture });
  };
  area.oninput = send;
  area.onblur = () => (gesture = {});
  store.statusChanged.listen(draw);
  store.changed.listen((source) => {
    if (source !== area) area.value = store.doc.toml;
    if (source !== area || area.value === store.doc.toml) remember("draft", null);
  });

  // Text that was not yet a recipe when the page was left.
  const draft = recall("draft", /** @type {string | null} */ (null));
  const restoreDraft = () => {
    if (draft === null) return;
    area.value = draft;
    send();
  };
  return { restoreDraft, showCommand: command.show };
}
