// Moving and sizing the fuel on the preview itself. The sliders beside it do the same for the keyboard.

import { byId, follow } from "./dom.js";
import { requestFor } from "./file-names.js";
import { withKeyframe } from "./keyframes.js";
import { announce } from "./notices.js";
import { clamp, rounded } from "./numbers.js";
import { Pose } from "./pose.js";
import { tomlOf } from "./recipe.js";
import { hasChosenFuel } from "./sections.js";
import { Question, reply } from "./server.js";
import { same } from "./store.js";
/** @import {Player} from "./player.js" */
/** @import {Store} from "./store.js" */
/** @import {Change, FuelBox, Keyframe, Pair} from "./types.js" */

/** The fuel snaps to the middle of the canvas from this share of its width. */
const snap = 0.015;

/** @param {Pair} pair @param {(part: number, axis: number) => number} change @returns {Pair} */
const mapped = (pair, change) => [rounded(change(pair[0], 0)), rounded(change(pair[1], 1))];

export class Placer {
  #element = byId("placer", HTMLElement);
  /**
   * From the program: where the ink lies, and the keys that put it there. A picture's margins part the two.
   * @type {{ink: FuelBox, keys: FuelBox} | null}
   */
  #measured = null;
  /** Where the last drag left the fuel, while the clip has stayed paused. @type {{path: string, keyframe: Keyframe} | null} */
  #lastPut = null;
  #isHeld = false;
  #isShown = false;
  #question;
  #store;
  #player;

  /** @param {Store} store @param {Player} player */
  constructor(store, player) {
    this.#store = store;
    this.#player = player;
    /** @type {FuelBox} */
    let asked;
    this.#question = new Question("place", store, (answer) => {
      if (this.#isHeld) return;
      const given = (/** @type {keyof FuelBox} */ part) =>
        Array.isArray(asked[part]) ? asked[part] : answer.keys[part];
      this.#measured =
        answer instanceof Error ? null : { ink: answer.ink, keys: { centre: given("centre"), size: given("size") } };
      this.#draw();
    });
    this.refresh = () => {
      if (this.#isShown && !this.#isHeld && this.#canBePlaced) {
        const isAnimated = store.keyframesOf("fuel.position").length > 0;
        asked = {
          centre: isAnimated ? [0.5, 0.5] : store.values["fuel.position"],
          size: hasChosenFuel(store.values) ? store.values["fuel.size"] : "auto",
        };
        this.#question.ask(this.#request);
      }
      this.#draw();
    };
    store.changed.listen(this.refresh);
    store.frameChanged.listen(() => this.#draw());
    player.moved.listen(() => player.playing && (this.#lastPut = null));
    this.#element.onpointerdown = (press) => press.button === 0 && this.#drag(press);
  }

  /** The box shows while this does. @param {HTMLElement} page */
  showWith(page) {
    new ResizeObserver(() => {
      this.#isShown = page.offsetWidth > 0;
      this.refresh();
    }).observe(page);
  }

  /** The values of fuel.position and fuel.size at this frame, with "auto" settled. @returns {FuelBox | undefined} */
  get keys() {
    const [centre, size] = ["fuel.position", "fuel.size"].map((name) => this.#store.valueOf(name));
    const known = this.#measured?.keys;
    if (!known) return undefined;
    return {
      centre: centre === "auto" ? mapped(known.centre, Number) : centre,
      size: size === "auto" || !hasChosenFuel(this.#store.values) ? known.size : size,
    };
  }

  /** What fuel.position comes to, whether or not the box shows. @returns {Promise<Pair | undefined>} */
  async measureCentre() {
    const answer = this.#canBePlaced && (await reply("place", this.#request).catch(() => null));
    return answer ? mapped(answer.keys.centre, Number) : undefined;
  }

  /** Its recipe has only what decides where this layer's fuel lies, so that other changes need no new measure. */
  get #request() {
    const store = this.#store;
    // Any of an engine's keys may move its own fuel.
    const stages = hasChosenFuel(store.values) ? ["fuel"] : ["fuel", "field"];
    const decides = (/** @type {string} */ path) =>
      path === "animate.fuel.position" ||
      (!/^(animate|layers)\b/.test(path) && stages.includes(store.key(path).affects));
    const entries = [...store.recipe.entriesOf(store.layer)].filter(([path]) => decides(path));
    return { ...requestFor(store.doc), toml: tomlOf(entries) };
  }

  get #canBePlaced() {
    const { values, catalog } = this.#store;
    if (values["fuel.image"]) return values["fuel.fit"] !== "cover";
    return hasChosenFuel(values) || catalog.engines[values.engine].hasFlames;
  }

  get #aspect() {
    return this.#store.values.size[0] / this.#store.values.size[1];
  }

  /** What the box goes around: a picture's ink, and otherwise what the keys give. @returns {FuelBox | undefined} */
  get #box() {
    const { keys } = this;
    if (!keys || !this.#measured || !this.#store.values["fuel.image"]) return keys;
    const { ink, keys: then } = this.#measured;
    const growth = Math.min(keys.size[0] / then.size[0], keys.size[1] / then.size[1]) || 1;
    return {
      centre: mapped(keys.centre, (part, axis) => part + (ink.centre[axis] - then.centre[axis]) * growth),
      size: mapped(ink.size, (part) => part * growth),
    };
  }

  /** Turning and scaling are about the pivot, and carry the box's centre round it. @param {FuelBox} box */
  #posed(box) {
    const [store, aspect] = [this.#store, this.#aspect];
    const inHeights = (/** @type {Pair} */ [x, y]) => /** @type {Pair} */ ([x * aspect, y]);
    const pose = new Pose(inHeights((this.keys ?? box).centre), store.values, (name) => store.valueOf(name));
    const [x, y] = pose.toCanvas(inHeights(box.centre));
    return { angle: pose.angle, scale: pose.scale, centre: [x / aspect, y] };
  }

  #draw() {
    const box = this.#isShown && this.#canBePlaced && this.#box;
    this.#element.hidden = !box;
    if (!box) return;
    const { angle, scale, centre } = this.#posed(box);
    const shares = {
      left: centre[0],
      top: centre[1],
      width: (box.size[0] * scale) / this.#aspect,
      height: box.size[1] * scale,
    };
    for (const [side, share] of Object.entries(shares)) this.#element.style.setProperty(side, `${100 * share}%`);
    this.#element.style.rotate = `${angle}rad`;
  }

  /** @param {PointerEvent} press */
  #drag(press) {
    press.stopPropagation();
    const store = this.#store;
    store.flushing.send();
    if (["fuel.position", "fuel.scale"].some((name) => store.keyframesOf(name).length > 0)) store.keying.send();
    const [keys, box] = [this.keys, this.#box];
    if (!keys || !box) return;
    const sizing = hasChosenFuel(store.values) ? this.#sizing(press, keys, box) : this.#scaling(press);
    const changesFor = press.target === this.#element ? this.#sliding(press, keys, box) : sizing;
    // A timeline that opened now would shrink the preview under the pointer.
    const release = store.holdTimeline();
    const gesture = {};
    this.#isHeld = true;
    const onMove = (/** @type {PointerEvent} */ move) => store.edit({ changes: changesFor(move), gesture });
    follow(this.#element, press, onMove, () => {
      this.#isHeld = false;
      release();
      this.refresh();
    });
  }

  /**
   * @param {PointerEvent} press
   * @param {FuelBox} keys
   * @param {FuelBox} box
   */
  #sliding(press, keys, box) {
    const store = this.#store;
    const sheet = byId("sheet", HTMLElement).getBoundingClientRect();
    const path = store.pathOf("fuel.position", "animate.");
    // Fuel that was put in one place at one time, and now in another at another, is meant to move.
    const last = this.#lastPut;
    const setsOff =
      last?.path === path && last.keyframe[0] !== store.time && same(last.keyframe[1], store.values["fuel.position"]);
    return (/** @type {PointerEvent} */ move) => {
      const moved = [(move.clientX - press.clientX) / sheet.width, (move.clientY - press.clientY) / sheet.height];
      const [x, y] = mapped(box.centre, (part, axis) => clamp(part + moved[axis], 0, 1));
      const put = [Math.abs(x - 0.5) < snap ? 0.5 : x, y];
      const centre = mapped(keys.centre, (part, axis) => clamp(part + put[axis] - box.centre[axis], -1, 2));
      if (!this.#player.playing) this.#lastPut = { path, keyframe: [store.time, centre] };
      if (!setsOff || store.keyframesOf("fuel.position").length > 0) return [store.setting("fuel.position", centre)];
      announce("The fuel now moves between the two places. Its keyframes are on the timeline.");
      return [{ path, value: withKeyframe([last.keyframe], store.time, centre, store.clock) }];
    };
  }

  /** How much a corner's drag has enlarged the box: along each of its sides, and as a whole. @param {PointerEvent} press */
  #growthFrom(press) {
    const { left, top, width, height } = this.#element.getBoundingClientRect();
    const angle = (this.#store.valueOf("fuel.angle") * Math.PI) / 180;
    /** From the middle, along the box's own sides. */
    const reach = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
      const sides = [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)];
      return sides.map((side) => Math.max(1, Math.abs(side)));
    };
    const held = reach(press);
    return (/** @type {PointerEvent} */ move) => ({
      sides: reach(move).map((side, axis) => side / held[axis]),
      evenly: Math.hypot(...reach(move)) / Math.hypot(...held),
    });
  }

  /** An engine's own fuel has no size to set. @param {PointerEvent} press */
  #scaling(press) {
    const store = this.#store;
    const [growthAt, scale, { max }] = [this.#growthFrom(press), store.valueOf("fuel.scale"), store.key("fuel.scale")];
    return (/** @type {PointerEvent} */ move) => [
      store.setting("fuel.scale", rounded(clamp(scale * growthAt(move).evenly, 0.05, max), 2)),
    ];
  }

  /**
   * @param {PointerEvent} press
   * @param {FuelBox} keys
   * @param {FuelBox} box
   */
  #sizing(press, keys, box) {
    const store = this.#store;
    const growthAt = this.#growthFrom(press);
    return (/** @type {PointerEvent} */ move) => {
      const { sides, evenly } = growthAt(move);
      const growth = store.values["fuel.image"] ? [evenly, evenly] : sides;
      /** @type {Change[]} */
      const changes = [
        store.setting(
          "fuel.size",
          mapped(keys.size, (part, axis) => clamp(part * growth[axis], 0.01, 64)),
        ),
      ];
      const centre = mapped(box.centre, (part, axis) => clamp(part + (keys.centre[axis] - part) * growth[axis], -1, 2));
      return store.keyframesOf("fuel.position").length > 0
        ? changes
        : [store.setting("fuel.position", centre), ...changes];
    };
  }
}
