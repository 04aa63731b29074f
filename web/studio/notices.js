// What the page has to say, over the preview.

import { byId, capitalised, el } from "./dom.js";
import { answered, Stopped } from "./server.js";
/** @import {Player} from "./player.js" */
/** @import {Store} from "./store.js" */

const passing = byId("passing", HTMLElement);
let timer = 0;

/**
 * Says something for a few seconds.
 * @param {string} message
 * @param {"news" | "bad"} kind
 */
export function announce(message, kind = "news") {
  passing.replaceChildren(el("p", { class: `notice ${kind}` }, message));
  clearTimeout(timer);
  timer = setTimeout(() => passing.replaceChildren(), kind === "bad" ? 9000 : 3500);
}

/** @param {Store} store @param {Player} player */
export function addNotices(store, player) {
  answered.listen((isUp) => (byId("stopped", HTMLElement).hidden = isUp));
  const lasting = byId("lasting", HTMLElement);
  const show = () => {
    byId("stage", HTMLElement).ariaBusy = String(store.busy || player.busy);
    const { problem } = store;
    const notices = (player.clip?.facts?.warnings ?? []).map((text) => el("p", { class: "notice" }, capitalised(text)));
    if (problem && !(problem instanceof Stopped)) {
      const title = player.clip ? "This is the last good fire. " : "There is no fire yet. ";
      notices.push(el("p", { class: "notice bad" }, el("strong", {}, title), problem.message));
    }
    if (notices.map((notice) => notice.textContent).join("") !== lasting.textContent)
      lasting.replaceChildren(...notices);
  };
  store.statusChanged.listen(show);
  player.changed.listen(show);
}
