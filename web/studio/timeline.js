// Under the scrubber: the lanes, the tools for the picked keyframe, and what to do about keyframes that do not fit.

import { byId, choices, el, iconButton } from "./dom.js";
import { easeOf, eases, isPastEnd, movedTo } from "./keyframes.js";
import { BurnLane, KeyLane, laneTitle, removePicked, shareOf, SoundLane } from "./lanes.js";
import { reporting } from "./notices.js";
import { rounded } from "./numbers.js";
import { partsOf, scopeOf, withChanges } from "./recipe.js";
import { consequences } from "./refitting.js";
import { same } from "./store.js";
/** @import {Lane} from "./lanes.js" */
/** @import {Player} from "./player.js" */
/** @import {Store} from "./store.js" */
/** @import {Keyframe} from "./types.js" */

/** @typedef {{words: string, offers?: Record<string, () => unknown>}} Advice Each offer is a button, by its label. */

/** Retimes the action from the last duration that held it. @param {Store} store @param {number} latest keyframe's time */
async function fitIn(store, latest) {
  const { history, recipe } = store;
  const earlier = history.docs
    .slice(0, history.at)
    .findLast(({ toml }) => store.parse(toml).entries.get("duration") >= latest);
  const held = earlier && store.parse(earlier.toml);
  const from = held && same(held.tracks, recipe.tracks) ? held.entries.get("duration") : latest;
  const changes = await consequences(
    new Map(recipe.entries).set("duration", from),
    "duration",
    store.valueOf("duration"),
  );
  store.edit({ changes });
}

/** @param {Store} store @returns {Advice} */
function adviceFor(store) {
  const { clock, recipe } = store;
  const late = recipe.tracks.flatMap(({ keyframes }) => keyframes.filter(([time]) => isPastEnd(time, clock)));
  if (late.length > 0) {
    const latest = Math.max(...late.map(([time]) => time));
    return {
      words: `${late.length > 1 ? `${late.length} keyframes are` : "A keyframe is"} past the end of the clip.`,
      offers: {
        "Retime to fit": () => store.waitFor(reporting(fitIn(store, latest))),
        "Lengthen the clip": () =>
          store.edit({ doc: { toml: withChanges(recipe.toml, [{ path: "duration", value: latest }]) } }),
      },
    };
  }
  const leaps = recipe.tracks.filter(({ layer, name }) =>
    (layer ? [layer] : recipe.fires).some(
      (fire) =>
        store.reading.leaps[fire]?.includes(name) &&
        (fire === layer || !recipe.entries.has(`${scopeOf(fire)}animate.${name}`)),
    ),
  );
  if (leaps.length > 0) {
    const halved = (/** @type {Keyframe} */ keyframe) => movedTo(keyframe, rounded(keyframe[0] / 2, 4));
    const changes = leaps.map(({ path, keyframes }) => ({ path, value: keyframes.map(halved) }));
    return {
      words: `${laneTitle(store, leaps[0].name)} leaps back as the loop starts again.`,
      offers: {
        "Go there and back": () => store.edit({ changes }),
        "Do not loop": () => store.edit({ changes: [{ path: "loop", value: false }] }),
      },
    };
  }
  if (recipe.tracks.some(({ keyframes }) => keyframes.length === 1))
    return { words: "Now go to another frame, and change the value." };
  return {
    words: recipe.tracks.some(({ layer }) => store.clockOf(layer).loops)
      ? "Drag a keyframe to move it. Dashes lead back to the first."
      : "Drag a keyframe to move it.",
  };
}

export class Timeline {
  #element = byId("lanes", HTMLElement);
  /** @type {Map<string, Lane>} */
  #lanes = new Map();
  #advice = el("p", { class: "advice", role: "status" });
  #picked = el("span", { class: "hint" });
  #ease = choices("Ease", eases, (ease) => this.#setEase(ease));
  #tools = el(
    "div",
    { class: "tools" },
    this.#picked,
    this.#ease.element,
    iconButton("bin", "Delete keyframe", () => removePicked(this.#store)),
  );
  #store;
  #player;

  /** @param {Store} store @param {Player} player */
  constructor(store, player) {
    this.#store = store;
    this.#player = player;
    this.#ease.element.title = "How the value goes on to the next keyframe";
    this.#element.after(el("div", { class: "foot" }, this.#advice, this.#tools));
    for (const signal of [store.changed, store.timelineReleased])
      signal.listen(() => store.isTimelineHeld || this.#show());
    let { clip } = player;
    player.changed.listen(() => {
      if (clip === player.clip) return;
      clip = player.clip;
      for (const lane of this.#lanes.values()) if (lane instanceof SoundLane) lane.show();
    });
    store.frameChanged.listen(() => this.#showPlayhead());
  }

  #show() {
    const [store, player, { recipe }] = [this.#store, this.#player, this.#store];
    /** @type {[string, () => Lane][]} */
    const wanted = [];
    for (const layer of ["", ...recipe.layers.toReversed()]) {
      const times = ["burn.ignite", "burn.die", "start", "end"];
      if (times.some((name) => recipe.entries.get(scopeOf(layer) + name) > 0) || this.#isHeld(scopeOf(layer)))
        wanted.push([scopeOf(layer), () => new BurnLane(store, player, layer)]);
      for (const { path } of recipe.tracks.filter((track) => track.layer === layer))
        wanted.push([path, () => new KeyLane(store, player, path)]);
      for (const { path } of recipe.followers.filter((follower) => follower.layer === layer))
        wanted.push([`sound ${path}`, () => new SoundLane(store, player, path)]);
    }
    const before = [...this.#lanes.keys()];
    this.#lanes = new Map(wanted.map(([id, make]) => [id, this.#lanes.get(id) ?? make()]));
    if (!same(before, [...this.#lanes.keys()]))
      this.#element.replaceChildren(...[...this.#lanes.values()].map((lane) => lane.element));
    for (const lane of this.#lanes.values()) lane.show();

    const timeline = byId("timeline", HTMLElement);
    timeline.hidden = wanted.length === 0;
    timeline.classList.toggle("keyed", recipe.tracks.length > 0);
    this.#showTools();
    this.#showAdvice();
    this.#showPlayhead();
  }

  /** A lane stays while a handle in it is dragged to 0 and back. @param {string} id */
  #isHeld(id) {
    return this.#lanes.get(id)?.element.matches(":has(:active)") ?? false;
  }

  #showTools() {
    const { picked, pickedKeyframe } = this.#store;
    this.#tools.classList.toggle("idle", !pickedKeyframe);
    if (!pickedKeyframe) return;
    const words = `${laneTitle(this.#store, partsOf(picked.path).name)} at ${rounded(pickedKeyframe[0], 2)} s`;
    this.#ease.show(easeOf(pickedKeyframe));
    if (words === this.#picked.textContent) return;
    this.#picked.textContent = words;
    const lane = this.#lanes.get(picked.path)?.element;
    if (lane && this.#element.scrollHeight > this.#element.clientHeight) lane.scrollIntoView({ block: "nearest" });
  }

  #showAdvice() {
    const { words, offers = {} } = adviceFor(this.#store);
    const labels = Object.keys(offers);
    this.#advice.classList.toggle("warning", labels.length > 0);
    if (this.#advice.textContent === [words, ...labels].join(" ")) return;
    // The offer is looked up afresh, since the keyframes may have changed under the same words.
    const button = (/** @type {string} */ label) =>
      el("button", { class: "link", onclick: () => adviceFor(this.#store).offers?.[label]?.() }, label);
    this.#advice.replaceChildren(words, ...labels.flatMap((label) => [" ", button(label)]));
  }

  #showPlayhead() {
    const { time, clock } = this.#store;
    if (this.#lanes.size > 0) this.#element.style.setProperty("--playhead", String(shareOf(time, clock)));
  }

  /** @param {string} ease */
  #setEase(ease) {
    const { picked, pickedKeyframe, recipe } = this.#store;
    if (!pickedKeyframe) return;
    const [time, value] = pickedKeyframe;
    const eased = recipe.entries
      .get(picked.path)
      .with(picked.index, ease === "smooth" ? [time, value] : [time, value, ease]);
    this.#store.edit({ changes: [{ path: picked.path, value: eased }] });
  }
}
