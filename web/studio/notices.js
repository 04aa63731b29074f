// What the page has to say: over the preview, or in the export dialog while that hides it.

import { byId, capitalised, el } from "./dom.js";
import { host } from "./host.js";
import { answered, asProblem, Stopped } from "./server.js";
/** @import {Player} from "./player.js" */
/** @import {Store} from "./store.js" */
/** @import {Works} from "./works.js" */

const passing = byId("passing", HTMLElement);
let timer = 0;

/** @typedef {{label: string, onclick: () => unknown}} Offer */

/** @param {Offer} [offer] */
const buttonFor = (offer) => offer && el("button", { onclick: offer.onclick }, offer.label);

/**
 * Says something for a few seconds.
 * @param {string} message
 * @param {"news" | "important" | "bad"} kind
 * @param {Offer} [offer]
 */
export function announce(message, kind = "news", offer) {
  passing.replaceChildren(el("p", { class: `notice ${kind}` }, message, buttonFor(offer)));
  passing.querySelector("button")?.addEventListener("click", () => passing.replaceChildren());
  clearTimeout(timer);
  timer = setTimeout(() => passing.replaceChildren(), kind === "news" ? 3500 : 9000);
}

/**
 * Where the browser will not copy, the text is shown for the user to.
 * @param {string} text
 * @param {string} news
 * @param {"news" | "important"} [kind]
 */
export async function copyText(text, news, kind) {
  try {
    await navigator.clipboard.writeText(text);
    announce(news, kind);
  } catch {
    prompt("Copy this:", text);
  }
}

/** @param {Promise<unknown>} work */
export const reporting = (work) => work.catch((thrown) => announce(asProblem(thrown).message, "bad"));

/**
 * Work that may end in an edit. Save and Undo wait for it, and a refusal is told.
 * @template {unknown[]} Rest
 * @param {(store: Store, ...rest: Rest) => Promise<void>} work
 */
export const asTask =
  (work) =>
  (/** @type {Store} */ store, /** @type {Rest} */ ...rest) =>
    store.waitFor(reporting(work(store, ...rest)));

const notices = /** @type {HTMLElement} */ (passing.parentElement);
const usualPlace = /** @type {HTMLElement} */ (notices.parentElement);

/** @param {HTMLElement} place */
export const showNoticesIn = (place = usualPlace) => place.append(notices);

/** @param {string} title @param {string} message @param {Offer} [offer] */
const alarm = (title, message, offer) =>
  el("p", { class: "notice bad" }, el("strong", {}, title), message, buttonFor(offer));

/** @param {Works} works @param {() => unknown} download */
function alarmOfKeeping(works, download) {
  const { problem } = works;
  if (!problem || (problem instanceof Stopped && !works.isOnlyInThisTab)) return [];
  const offer = { label: "Download it", onclick: download };
  if (host.hasCommandLine && !works.isOnlyInThisTab)
    return [alarm("Only this browser is keeping your work. ", capitalised(problem.message), offer)];
  const cause = host.hasCommandLine ? capitalised(problem.message) : "This browser's storage is full, or is refused.";
  return [alarm("Your work is not being kept. ", cause, offer)];
}

/**
 * @param {Store} store
 * @param {Player} player
 * @param {Works} works
 * @param {() => unknown} download
 */
export function addNotices(store, player, works, download) {
  answered.listen((isUp) => (byId("stopped", HTMLElement).hidden = isUp));
  const lasting = byId("lasting", HTMLElement);
  const show = () => {
    byId("stage", HTMLElement).ariaBusy = String(store.busy || player.busy);
    const ofPreview = player.warnings.map((text) => el("p", { class: "notice" }, capitalised(text)));
    const title = player.clip ? "This is the last good fire. " : "There is no fire yet. ";
    const problem = store.problem instanceof Stopped ? null : store.problem;
    if (problem) ofPreview.push(alarm(title, problem.message));
    // The export dialog has its own to say of the fire.
    for (const notice of ofPreview) notice.classList.add("of-preview");
    const refusal = !problem && Object.values(store.doc.typed).find((typed) => typed.problem)?.problem;
    const all = [...ofPreview, ...(refusal ? [alarm(title, refusal)] : []), ...alarmOfKeeping(works, download)];
    if (all.map((notice) => notice.textContent).join("") !== lasting.textContent) lasting.replaceChildren(...all);
  };
  for (const signal of [store.statusChanged, player.changed, works.changed]) signal.listen(show);
}
