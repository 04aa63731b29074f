// The preview: its views, its zoom and what lies behind it.

import { byId, capitalised, choices, el, follow, iconButton, paint, pickFiles, setText } from "./dom.js";
import { clamp } from "./numbers.js";
import { drawOutlines, ringCount, vertexCount } from "./outlines.js";
import { putOnShelf, recall, remember, takeFromShelf } from "./shelf.js";
/** @import {Player} from "./player.js" */
/** @import {Store} from "./store.js" */

const views = { fire: "Fire", field: "Field", fuel: "Fuel", outlines: "Outlines" };
/** What each pass shows. @type {Record<string, string>} */
const passes = {
  emission: "The light that flames and sparks give off",
  light: "The firelight on the scene",
  haze: "Red and green bend the scene; blue is hot air",
  motion: "Red moves right, and green up",
  normal: "Red faces right, green up, and blue out",
};
const backdrops = { dark: "Dark", light: "Light", checker: "Checker", picture: "Your own picture" };
const zooms = [0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const margin = 28;
const drafts = ["", "Draft", "Rough draft"];
/** A canvas that is enlarged this much to fit would be a blur, so its pixels are shown. */
const tooLargeToSmooth = 5;

export class Stage {
  #viewport = byId("viewport", HTMLElement);
  #sheet = byId("sheet", HTMLElement);
  #canvas = byId("picture", HTMLCanvasElement);
  #svg = byId("outlines", SVGSVGElement);
  #zoomLabel = el("button", { class: "quiet zoom", title: "Fit to the window", onclick: () => this.#setZoom(0) });
  /** 0 fits the window. */
  #zoom = recall("zoom", 0);
  #scale = 1;
  #room = [1, 1];
  #store;
  #player;

  /** @param {Store} store @param {Player} player */
  constructor(store, player) {
    this.#store = store;
    this.#player = player;
    this.#addViews();
    this.#addBackdrops();
    this.#addZoom();
    player.moved.listen(() => this.#draw());
    player.changed.listen(() => this.#layOut());
    player.changed.listen(() => this.#showQuality());
    new ResizeObserver(() => {
      this.#room = [this.#viewport.offsetWidth - 2 * margin, this.#viewport.offsetHeight - 2 * margin];
      this.#layOut();
    }).observe(this.#viewport);
  }

  #addViews() {
    const show = (/** @type {string} */ view) => {
      choice.show(view);
      menu.value = view in views ? "" : view;
    };
    const onPick = (/** @type {string} */ view) => {
      show(view);
      this.#player.setView(view);
    };
    const choice = choices("View", views, onPick);
    const options = this.#store.key("passes").words.map((value) => el("option", { value }, capitalised(value)));
    const menu = el("select", { "aria-label": "View a pass" }, el("option", { value: "" }, "Pass"), ...options);
    menu.onchange = () => onPick(menu.value || "fire");
    show(this.#player.view);
    byId("views", HTMLElement).append(choice.element, menu);
  }

  #draw() {
    const { frame, clip } = this.#player;
    if (!frame || !clip?.facts) return;
    const { size, shown, draft } = clip.facts;
    this.#sheet.dataset.view = clip.request.view;
    let caption = `${size.join(" × ")}${shown[0] < size[0] && !draft ? `, shown at ${shown.join(" × ")}` : ""}`;
    if (frame instanceof ImageData) {
      paint(this.#canvas, frame);
      if (clip.request.view === "field") caption = `Heat before colour · ${frame.width} × ${frame.height} cells`;
      if (clip.request.view === "fuel") caption = "White is what burns";
      caption = passes[clip.request.view] ?? caption;
    } else {
      drawOutlines(this.#svg, frame, size);
      caption = `${vertexCount(frame)} vertices in ${ringCount(frame)} outlines`;
    }
    if (clip.request.layer) caption += ` · only ${clip.request.layer} is shown; exports have every layer`;
    setText(byId("caption", HTMLElement), caption);
  }

  #showQuality() {
    const { clip, progress, isStale } = this.#player;
    const label = byId("quality", HTMLElement);
    const draft = drafts[clip?.facts?.draft ?? 0];
    setText(label, draft && this.#player.busy ? `${draft}, sharpening` : draft);
    label.style.setProperty("--done", `${100 * progress}%`);
    this.#sheet.dataset.stale = String(isStale);
  }

  #layOut() {
    const clip = this.#player.clip;
    if (!clip?.facts) return;
    const [width, height] = clip.facts.size;
    const fit = Math.min(this.#room[0] / width, this.#room[1] / height);
    const isBlocks = this.#store.values["paint.style"] === "pixel" || fit >= tooLargeToSmooth;
    // Blocks are only even at a whole scale.
    this.#scale = this.#zoom || (isBlocks && fit > 1 ? Math.floor(fit) : fit);
    this.#sheet.style.width = `${Math.round(width * this.#scale)}px`;
    this.#sheet.style.height = `${Math.round(height * this.#scale)}px`;
    this.#sheet.classList.toggle("crisp", this.#scale >= 1 && !clip.facts.draft && (isBlocks || this.#zoom > 0));
    this.#zoomLabel.textContent = `${Math.round(100 * this.#scale)}%`;
    this.#zoomLabel.ariaLabel = `${this.#zoomLabel.textContent}: fit to the window`;
    this.#zoomLabel.ariaPressed = String(this.#zoom === 0);
  }

  /** Keeps the same point in the middle. @param {number} zoom */
  #setZoom(zoom) {
    const viewport = this.#viewport;
    const across = (viewport.scrollLeft + viewport.clientWidth / 2) / viewport.scrollWidth;
    const down = (viewport.scrollTop + viewport.clientHeight / 2) / viewport.scrollHeight;
    remember("zoom", (this.#zoom = zoom));
    this.#layOut();
    viewport.scrollTo(
      across * viewport.scrollWidth - viewport.clientWidth / 2,
      down * viewport.scrollHeight - viewport.clientHeight / 2,
    );
  }

  /** @param {number} direction */
  #stepZoom(direction) {
    const next =
      direction > 0 ? zooms.find((zoom) => zoom > this.#scale) : zooms.findLast((zoom) => zoom < this.#scale);
    this.#setZoom(next ?? clamp(this.#scale, zooms[0], zooms[zooms.length - 1]));
  }

  #addZoom() {
    byId("zoom", HTMLElement).append(
      iconButton("minus", "Zoom out", () => this.#stepZoom(-1)),
      this.#zoomLabel,
      iconButton("plus", "Zoom in", () => this.#stepZoom(1)),
    );
    const viewport = this.#viewport;
    let turned = 0;
    const onWheel = (/** @type {WheelEvent} */ event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      turned += event.deltaY;
      if (Math.abs(turned) < 40) return;
      this.#stepZoom(-turned);
      turned = 0;
    };
    viewport.addEventListener("wheel", onWheel, { passive: false });
    this.#sheet.addEventListener(
      "pointerdown",
      (press) =>
        press.button === 0 && follow(this.#sheet, press, (move) => viewport.scrollBy(-move.movementX, -move.movementY)),
    );
  }

  #addBackdrops() {
    const choice = choices("Preview on", backdrops, (name) => name !== "picture" && show(name), "swatches");
    const show = (/** @type {string} */ name) => {
      remember("backdrop", name);
      choice.show(name);
      byId("stage", HTMLElement).dataset.backdrop = name;
    };
    const hang = async (/** @type {string} */ id) => {
      remember("backdropPicture", id);
      const address = URL.createObjectURL(await takeFromShelf(id));
      byId("stage", HTMLElement).style.setProperty("--picture", `url("${address}")`);
    };
    for (const label of choice.labels)
      label.title = `Preview on: ${label.textContent.toLowerCase()}. It is not in the file`;
    // A second click asks for another picture.
    choice.labels.at(-1)?.firstChild?.addEventListener("click", async (event) => {
      if (recall("backdropPicture", "") && byId("stage", HTMLElement).dataset.backdrop !== "picture")
        return show("picture");
      event.preventDefault();
      const [file] = await pickFiles("image/*");
      await hang(await putOnShelf(file));
      show("picture");
    });
    if (recall("backdropPicture", "")) hang(recall("backdropPicture", ""));
    show(recall("backdrop", "dark"));
    byId("backdrops", HTMLElement).append(choice.element);
  }
}
