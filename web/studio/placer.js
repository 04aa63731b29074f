// Moving and sizing the fuel on the preview itself. The sliders beside it do the same for the keyboard.

import { byId, follow } from "./dom.js";
import { clamp, rounded } from "./numbers.js";
import { hasChosenFuel } from "./sections.js";
import { setting } from "./store.js";
/** @import {Player} from "./player.js" */
/** @import {Store} from "./store.js" */
/** @import {Pair} from "./types.js" */

/** The fuel snaps to the middle of the canvas from this share of its width. */
const snap = 0.015;

/**
 * @param {Store} store
 * @param {Player} player
 * @param {HTMLElement} page the box shows while this does
 */
export function addPlacer(store, player, page) {
  const box = byId("placer", HTMLElement);
  /** In the units of fuel.position and fuel.size. @type {{centre: Pair, size: Pair}} */
  let place = { centre: [0.5, 0.5], size: [0, 0] };
  let isHeld = false;
  let isPageShown = false;

  const draw = () => {
    const [width, height] = store.values.size;
    const shares = {
      left: place.centre[0],
      top: place.centre[1],
      width: (place.size[0] * height) / width,
      height: place.size[1],
    };
    for (const [side, share] of Object.entries(shares)) box.style.setProperty(side, `${100 * share}%`);
  };
  const show = () => {
    const facts = player.clip?.facts;
    box.hidden = !facts || !isPageShown || !hasChosenFuel(store.values);
    if (!facts || box.hidden || isHeld || store.busy) return;
    const given = (/** @type {string} */ key) => (store.values[key] === "auto" ? undefined : store.values[key]);
    place = { centre: given("fuel.position") ?? facts.fuelCentre, size: given("fuel.size") ?? facts.fuelSize };
    draw();
  };
  store.statusChanged.listen(show);
  new ResizeObserver(() => {
    isPageShown = page.offsetWidth > 0;
    show();
  }).observe(page);

  box.onpointerdown = (press) => {
    press.stopPropagation();
    const sheet = byId("sheet", HTMLElement).getBoundingClientRect();
    const { centre, size } = place;
    const gesture = {};
    const sliding = (/** @type {PointerEvent} */ move) => {
      const x = clamp(centre[0] + (move.clientX - press.clientX) / sheet.width, 0, 1);
      const y = clamp(centre[1] + (move.clientY - press.clientY) / sheet.height, 0, 1);
      place = { centre: [Math.abs(x - 0.5) < snap ? 0.5 : x, y], size };
    };
    const sizing = (/** @type {PointerEvent} */ move) => {
      const across = Math.abs(move.clientX - sheet.left - centre[0] * sheet.width);
      const down = Math.abs(move.clientY - sheet.top - centre[1] * sheet.height);
      place = {
        centre,
        size: [Math.max(0.01, (2 * across) / sheet.height), Math.max(0.01, (2 * down) / sheet.height)],
      };
    };
    const isCorner = press.target !== box;
    const onMove = (/** @type {PointerEvent} */ move) => {
      (isCorner ? sizing : sliding)(move);
      draw();
      const changes = [
        setting(
          "fuel.position",
          place.centre.map((part) => rounded(part)),
        ),
      ];
      if (isCorner)
        changes.push(
          setting(
            "fuel.size",
            place.size.map((part) => rounded(part)),
          ),
        );
      store.edit({ changes, gesture });
    };
    isHeld = true;
    follow(box, press, onMove, () => (isHeld = false));
  };
}
