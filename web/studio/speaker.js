// The preview's sound. While it plays, it keeps the time, and the picture follows it.

import { idOf } from "./file-names.js";
import { recall, remember, takeFromShelf } from "./shelf.js";
import { Signal } from "./signal.js";
/** @import {Clip} from "./clip.js" */
/** @import {Store} from "./store.js" */

/** It starts once this many seconds of frames are ready, so that a slow fire does not make it stutter. */
const headStart = 0.5;

export class Speaker {
  isMuted = recall("muted", false);
  changed = new Signal();

  #audio = new Audio();
  /** Of its file on the shelf. */
  #id = "";
  /** A browser is silent until its user has touched the page. */
  #isForbidden = false;
  #lastPlayhead = 0;

  /** @param {Store} store */
  constructor(store) {
    store.changed.listen(() => this.#load(store.soundFile && idOf(store.doc, store.soundFile)));
    for (const event of ["pointerup", "keydown"]) addEventListener(event, () => (this.#isForbidden = false));
    // A hidden page draws no frames.
    document.addEventListener("visibilitychange", () => this.#audio.pause());
  }

  /** @param {boolean} isMuted */
  mute(isMuted) {
    remember("muted", (this.isMuted = isMuted));
    this.changed.send();
  }

  /**
   * Starts, stops or moves the sound to suit the clip.
   * @param {Clip} clip
   * @param {boolean} playing
   * @returns {number | undefined} how many frames it is ahead of the playhead, if it is to be followed
   */
  keepTime(clip, playing) {
    const [audio, { playhead, facts }] = [this.#audio, clip];
    const hasGoneBack = playhead < this.#lastPlayhead;
    this.#lastPlayhead = playhead;
    const fps = facts?.fps ?? 1;
    // A backdrop that is shorter than the clip starts again, and its sound with it.
    const lap = facts?.soundLap || Infinity;
    const seconds = (playhead / fps) % lap;
    const wanted = Math.min(clip.length, audio.paused ? Math.ceil(headStart * fps) : 2);
    const isReady = Array.from({ length: wanted }).every((_, ahead) =>
      clip.frames.has((playhead + ahead) % clip.length),
    );
    const isAllowed = playing && facts?.hasSound && !this.isMuted && !this.#isForbidden;
    if (!isAllowed || !isReady || audio.error || !(seconds + 1 / fps < audio.duration)) return void audio.pause();

    const ahead = audio.currentTime - seconds;
    if (audio.paused || hasGoneBack || Math.abs(ahead) > headStart + 1 / fps) {
      audio.currentTime = seconds;
      audio.play().catch(({ name }) => (this.#isForbidden = name === "NotAllowedError"));
      return 0;
    }
    return Math.max(0, ahead * fps);
  }

  /** @param {string} id */
  async #load(id) {
    if (id === this.#id) return;
    this.#id = id;
    URL.revokeObjectURL(this.#audio.src);
    this.#audio.removeAttribute("src");
    this.#audio.load();
    const file = id && (await takeFromShelf(id).catch(() => null));
    if (!file || id !== this.#id) return;
    // With its own type, an SVG that was opened at this address would run as this page.
    const type = /^(audio|video)\/[\w.-]+$/.test(file.type) ? file.type : "application/octet-stream";
    this.#audio.src = URL.createObjectURL(new Blob([file], { type }));
  }
}
