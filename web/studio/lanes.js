// The timeline's lanes: for a key's keyframes, a key that follows sound, and a fire that ignites, dies or starts late.

import { titleOf } from "./control.js";
import { capitalised, el, follow } from "./dom.js";
import { easeOf, frameOf, isPastEnd, lastFrameOf, movedTo, timeOf, valueAt, withKeyframe } from "./keyframes.js";
import { titlesIn } from "./layer-notes.js";
import { clamp, rounded } from "./numbers.js";
import { partsOf, scopeOf } from "./recipe.js";
import { tableOf } from "./sections.js";
import { directionOf } from "./slider.js";
import { same } from "./store.js";
/** @import {Player} from "./player.js" */
/** @import {Store} from "./store.js" */
/** @import {Clock, Keyframe} from "./types.js" */

/** "Fuel position", but "Height" for that of the flames. @param {Store} store @param {string} name */
export function laneTitle(store, name) {
  const table = tableOf(name);
  return ["", "light", "haze"].includes(table) || table in store.catalog.engines
    ? titleOf(name)
    : capitalised(name.replace(".", " "));
}

/** How far along a lane a time is. The last frame is at its end, as on the scrubber. @param {number} time @param {Clock} clock */
export const shareOf = (time, clock) => clamp((time * clock.fps) / Math.max(1, lastFrameOf(clock)), 0, 1);

/** A length of time under the scrubber. Pressing on it scrubs. */
export class Lane {
  track = el("div", { class: "track" });
  #layerLabel = el("small");

  /**
   * @param {Store} store
   * @param {Player} player
   * @param {string} layer
   * @param {string} title
   */
  constructor(store, player, layer, title) {
    this.store = store;
    this.player = player;
    this.layer = layer;
    this.title = title;
    const { track } = this;
    this.element = el(
      "div",
      { class: "lane" },
      el("span", { class: "title" }, layer && this.#layerLabel, title),
      track,
    );
    const scrub = (/** @type {PointerEvent} */ event) => player.seek(this.#frameAt(event));
    track.onpointerdown = (press) => {
      if (press.target !== track || press.button !== 0) return;
      scrub(press);
      follow(track, press, scrub);
    };
  }

  show() {
    this.#layerLabel.textContent = titlesIn(this.store.recipe)(this.layer);
  }

  /** @param {number} time */
  placeOf(time) {
    return `${100 * shareOf(time, this.store.clock)}%`;
  }

  /**
   * Something that stands at a time, and is moved by the pointer or the arrow keys.
   * @param {string} label
   * @param {string} look
   * @param {(frame: number, gesture: object) => void} onMove
   */
  addHandle(label, look, onMove) {
    const element = el("span", { class: look, role: "slider", tabindex: 0, "aria-label": label, "aria-valuemin": 0 });
    const frame = () => Math.round(Number(element.ariaValueNow) * this.store.clock.fps);
    element.onpointerdown = (press) => {
      if (press.button !== 0) return;
      this.store.flushing.send();
      const gesture = {};
      let hasMoved = false;
      follow(element, press, (move) => {
        hasMoved ||= Math.abs(move.clientX - press.clientX) > 3;
        if (hasMoved) onMove(this.#frameAt(move), gesture);
      });
    };
    element.addEventListener("keydown", (event) => {
      if (!directionOf(event)) return;
      event.preventDefault();
      onMove(Math.max(0, frame() + directionOf(event)), {});
    });
    const show = (/** @type {number} */ time) => {
      element.style.left = this.placeOf(time);
      element.ariaValueNow = String(time);
      element.ariaValueMax = String(Math.max(time, this.store.clock.length));
      element.title = `${label}, at ${rounded(time, 2)} s`;
    };
    this.track.append(element);
    return { element, show };
  }

  /** @param {PointerEvent} event */
  #frameAt({ clientX }) {
    const { left, width } = this.track.getBoundingClientRect();
    return Math.round(clamp((clientX - left) / width, 0, 1) * lastFrameOf(this.store.clock));
  }
}

/** @param {Store} store */
export function removePicked(store) {
  const { picked, pickedKeyframe, recipe } = store;
  if (!pickedKeyframe) return;
  const left = recipe.entries.get(picked.path).toSpliced(picked.index, 1);
  store.edit({ changes: store.keyframesSetting(picked.path, left, pickedKeyframe[1]) });
}

export class KeyLane extends Lane {
  /** @type {ReturnType<Lane["addHandle"]>[]} */
  #handles = [];
  #span = el("i", { class: "span" });
  /** In a loop, the way from the last keyframe round to the first, and the first as it comes again. */
  #return = el("i", { class: "return" });
  #path;

  /** @param {Store} store @param {Player} player @param {string} path of the keyframes */
  constructor(store, player, path) {
    super(store, player, partsOf(path).layer, laneTitle(store, partsOf(path).name));
    this.#path = path;
    this.track.append(this.#span, this.#return);
    this.track.ondblclick = ({ target }) => {
      if (target !== this.track) return;
      const [keyframes, { time }, clock] = [this.#keyframes, store, store.clockOf(this.layer)];
      this.#set(withKeyframe(keyframes, time, valueAt(keyframes, time, clock), clock));
    };
  }

  show() {
    super.show();
    const [keyframes, handles, { picked }] = [this.#keyframes, this.#handles, this.store];
    const clock = this.store.clockOf(this.layer);
    const hadFocus = this.track.contains(document.activeElement);
    while (handles.length > keyframes.length) handles.pop()?.element.remove();
    while (handles.length < keyframes.length) this.#addKeyframe(handles.length);
    keyframes.forEach((keyframe, index) => {
      const { element, show } = handles[index];
      show(keyframe[0]);
      element.dataset.ease = easeOf(keyframe);
      element.classList.toggle("selected", same(picked, { path: this.#path, index }));
      element.classList.toggle("stranded", isPastEnd(keyframe[0], clock));
    });
    // Delete acts on the picked keyframe, so the focus must not rest on another.
    if (hadFocus && picked.path === this.#path) handles[picked.index]?.element.focus();

    const [first, last] = [keyframes[0][0], keyframes[keyframes.length - 1][0]];
    this.track.style.setProperty("--first", this.placeOf(first));
    this.track.style.setProperty("--last", this.placeOf(last));
    const [isAtStart, isAtEnd] = [frameOf(first, clock) === 0, frameOf(last, clock) === lastFrameOf(clock)];
    this.#return.hidden = !clock.loops || keyframes.length < 2 || isPastEnd(last, clock) || (isAtStart && isAtEnd);
    this.#return.classList.toggle("meets", isAtStart);
  }

  /** @returns {Keyframe[]} */
  get #keyframes() {
    return this.store.recipe.entries.get(this.#path) ?? [];
  }

  /** @param {Keyframe[]} value @param {object} [gesture] */
  #set(value, gesture) {
    this.store.edit({ changes: [{ path: this.#path, value }], gesture });
  }

  /** @param {number} index */
  #addKeyframe(index) {
    const { store, layer, title } = this;
    const label = `${layer ? `${layer} ${title.toLowerCase()}` : title} keyframe ${index + 1}`;
    const handle = this.addHandle(label, "keyframe-mark", (frame, gesture) => this.#move(index, frame, gesture));
    handle.element.onfocus = () => same(store.picked, { path: this.#path, index }) || store.pick(this.#path, index);
    handle.element.onclick = () => {
      store.pick(this.#path, index);
      this.player.seek(frameOf(this.#keyframes[index][0], store.clock));
    };
    handle.element.onkeydown = ({ key }) => void ((key === "Delete" || key === "Backspace") && removePicked(store));
    this.#handles.push(handle);
  }

  /**
   * A keyframe stays between its neighbours. The arrow keys can take it one past the last frame, to the clip's very end.
   * @param {number} index
   * @param {number} frame
   * @param {object} gesture
   */
  #move(index, frame, gesture) {
    const [keyframes, { clock }] = [this.#keyframes, this.store];
    const nearestTo = (/** @type {number} */ at) => Math.round(keyframes[at][0] * clock.fps);
    const first = index > 0 ? nearestTo(index - 1) + 1 : 0;
    const last = index + 1 < keyframes.length ? nearestTo(index + 1) - 1 : lastFrameOf(clock) + 1;
    if (first > last || clamp(frame, first, last) === nearestTo(index)) return;
    const time = timeOf(clamp(frame, first, last), clock);
    this.#set(keyframes.with(index, movedTo(keyframes[index], time)), gesture);
    this.player.seek(frameOf(time, clock));
  }
}

/** How loud the band that a key follows is, through the clip. */
export class SoundLane extends Lane {
  #levels = el("i", { class: "levels" });
  #path;

  /** @param {Store} store @param {Player} player @param {string} path of the follower */
  constructor(store, player, path) {
    super(store, player, partsOf(path).layer, laneTitle(store, partsOf(path).name));
    this.#path = path;
    this.track.append(this.#levels);
  }

  show() {
    super.show();
    const band = String(this.store.recipe.entries.get(this.#path)?.[0]).trim().toLowerCase();
    const levels = this.player.clip?.facts?.levels[band] ?? [];
    const points = levels.map((level, at) => `${(100 * at) / Math.max(1, levels.length - 1)}% ${100 - 100 * level}%`);
    this.#levels.style.clipPath = `polygon(${["0 100%", ...points, "100% 100%"].join(", ")})`;
  }
}

export class BurnLane extends Lane {
  #envelope = el("i", { class: "envelope" });
  #handles;

  /** @param {Store} store @param {Player} player @param {string} layer */
  constructor(store, player, layer) {
    super(store, player, layer, "Burning");
    this.track.append(this.#envelope);
    this.#handles = {
      start: this.#addEdge("Starts", "start", (time) => time),
      lit: this.#addEdge("Fully alight", "burn.ignite", (time) => time - this.#times.start),
      // The lane ends on the last frame, and dying from there on is not dying at all.
      dying: this.#addEdge("Starts to die", "burn.die", (time) =>
        frameOf(time, store.clock) < lastFrameOf(store.clock) ? this.#times.end - time : 0,
      ),
    };
  }

  show() {
    super.show();
    const times = this.#times;
    for (const [name, time] of Object.entries(times)) this.#envelope.style.setProperty(`--${name}`, this.placeOf(time));
    for (const [name, handle] of Object.entries(this.#handles)) handle.show(times[/** @type {"lit"} */ (name)]);
  }

  get #times() {
    const { start, end: given, "burn.ignite": ignite, "burn.die": die } = this.store.recipe.valuesOf(this.layer);
    const end = Math.min(given > 0 ? given : Infinity, this.store.clock.length);
    return { start, lit: start + ignite, dying: Math.max(0, end - die), end };
  }

  /** @param {string} label @param {string} name of its key @param {(time: number) => number} valueOf */
  #addEdge(label, name, valueOf) {
    const { store, layer } = this;
    return this.addHandle(
      layer ? `${layer}: ${label}` : label,
      `edge ${name.replace("burn.", "")}`,
      (frame, gesture) => {
        const value = rounded(Math.max(0, valueOf(timeOf(frame, store.clock))));
        store.edit({ changes: [{ path: scopeOf(layer) + name, value }], gesture });
      },
    );
  }
}
