/** Settles when the core has loaded. The element waits for it; await it before you use anything else. */
export const ready: Promise<void>;

/** Bad input. The message is the one that the `brazier` command prints. */
export class BrazierError extends Error {
  constructor(message: string, key?: string, line?: number);
  /** The recipe key at fault, such as "paint.levels", or "". */
  readonly key: string;
  /** The line of the recipe at fault, from 1, or 0. */
  readonly line: number;
}

export interface Size {
  width: number;
  height: number;
}

/** What a recipe key holds. */
export type Value = boolean | number | string | Value[];

/** The declaration of a recipe key: enough to document it, or to build a control for it. */
export interface Key {
  name: string;
  /** Such as "number", "choice" or "number_pair". */
  type: string;
  defaultValue: Value;
  min: number;
  max: number;
  /** A choice's options; for other types, words taken in place of a value ("auto"). */
  words: string[];
  /** The values that will do, in words. */
  accepts: string;
  unit: string;
  help: string;
  /** The first stage of a frame that it changes. */
  affects: "fuel" | "field" | "paint" | "output";
  /** It belongs to the whole clip, so a layer cannot set it. */
  isClip: boolean;
  /** It may have keyframes. */
  animates: boolean;
}

/** Everything that describes a fire, as TOML keys. A call that throws leaves the recipe as it was. */
export class Recipe {
  /** A copy of `other`, or every key at its default. */
  constructor(other?: Recipe);
  static preset(name: string): Recipe;
  /** Reads at most 64 KiB of TOML. `source` names the text in error messages. */
  static parse(toml: string, source?: string): Recipe;

  /** A string is read as on the command line: "[64, 64]" is a pair, and "toon" needs no quotes. */
  set(key: string, value: Value): void;
  /** Sets a string to the letter, quotes and all: use it for text that a user typed. */
  setText(key: string, text: string): void;
  reset(key: string): void;
  /** A key's value or its default. */
  get(key: string): Value;
  /** The keys that were set, as TOML that parse() takes back. */
  toToml(): string;

  readonly size: Size;
  /** Frames a second. */
  readonly frameRate: number;
  readonly frameCount: number;

  /** Frees its memory now, rather than when it is collected. It cannot be used again. */
  dispose(): void;
}

/** What burns, as a picture of any size that is stretched over the canvas. Rows run from the top. */
export interface Fuel extends Size {
  /** One byte a pixel: 0 does not burn and 255 burns fully. */
  mask: Uint8Array;
  /** Three bytes a pixel (R, G, B), for `fuel.draw = "image"`. */
  colors?: Uint8Array;
  /** For a recipe with layers: the fuel of each that is named, in place of the above. */
  layers?: Record<string, Fuel>;
}

/** Heat in rows from the top: 0 is cold, and 1 is the palette's hot end. */
export interface Field {
  columns: number;
  rows: number;
  heat: Float32Array;
}

/** All that is hotter than one level. */
export interface Band {
  /** "#rrggbbaa" */
  color: string;
  /** Closed rings of cubic curves, in pixels. Each six numbers are the arguments of one bezierCurveTo(). */
  rings: Float32Array[];
}

/** A burning recipe, on frame 0 at first. Its field is the same, bit for bit, as the native library's. */
export class Fire {
  /** Burns `fuel` in place of the recipe's own. A recipe with a text or a picture needs one: see loadFuel(). */
  constructor(recipe: Recipe, fuel?: Fuel);

  /** Goes to a frame of the clip, as if the present fuel, strength and wind had always been. */
  seek(frame: number): void;
  /** Lets time pass, at any pace. With `loop = false` the fire never repeats. */
  advance(seconds: number): void;

  /** Takes effect from now on, with no restart. With no fuel, the recipe's own shape burns again. */
  setFuel(fuel?: Fuel): void;
  /** From 0 (out) to 1 (as the recipe says). */
  setStrength(strength: number): void;
  /** From -2 to 2. At 1 the flames go as far to the right as up. */
  setWind(wind: number): void;

  /** Fills 4 * width * height bytes, such as an ImageData's `data`, with RGBA in straight alpha. */
  paint(rgba: Uint8Array | Uint8ClampedArray): void;
  /** The frame's outlines, to be filled in order. Glow and sparks are left out. */
  trace(): Band[];
  field(): Field;
  /** What burns, from 0 to 1, as the engine sees it. */
  fuel(): Field;

  readonly size: Size;
  /** What is legal in the recipe but probably not meant. */
  readonly warnings: string[];

  /** Frees its memory now, rather than when it is collected. It cannot be used again. */
  dispose(): void;
}

/** Makes fuel of what you have drawn on a canvas: its alpha burns. */
export function fuelFrom(pixels: Size & { data: Uint8Array | Uint8ClampedArray }): Fuel;

/**
 * Lays out the `fuel.text` or `fuel.image` of the recipe, or of each of its layers; with none there is no fuel. A
 * picture's address is taken from `base`. `fontFamily` is a CSS list, for a recipe that names no font. It needs a page.
 */
export function loadFuel(recipe: Recipe, options?: { base?: string; fontFamily?: string }): Promise<Fuel | undefined>;

export function presets(): { name: string; description: string; group: string; toml: string }[];
export function palettes(): { name: string; description: string }[];
export function keys(): Key[];
export function version(): string;

/**
 * `<brazier-fire>`. Each property that can be set mirrors the attribute of its name. A fire that nobody steers is
 * computed once and replayed. It raises these events, which do not bubble:
 *
 * - `load` whenever it has lit a new fire. With `autoplay` off, that is when the fire is ready to play.
 * - `canplaythrough` when it has every frame, at full size. A fire that runs live never has.
 * - `ended` at the end of a one-shot.
 * - `error`, an ErrorEvent, when it cannot light a fire. The last good one then burns on.
 */
export class BrazierFire extends HTMLElement {
  /** The most bytes that the page's recorded frames may take: 128 MB. It holds for what is recorded from then on. */
  static memoryLimit: number;
  /** The bytes that they take now. */
  static readonly memoryUsed: number;

  /** A built-in recipe: "campfire" by default, or "title" with a text. */
  preset: string | null;
  /** The address of a .toml file, in place of the preset. */
  src: string | null;
  /** TOML, in place of both. */
  recipe: string | null;
  /** A text to burn, in the element's CSS font, which is bold by default. */
  text: string | null;
  /** The address of a picture to burn. */
  image: string | null;
  palette: string | null;
  seed: string | null;
  /** From -2 to 2. It changes with no restart. */
  wind: string | null;
  /** From 0 to 1. It changes with no restart. */
  strength: string | null;
  /** Repeats the recipe's clip, even a one-shot's. */
  loop: boolean;
  paused: boolean;
  /** On by default. When it is off, the fire gets ready and waits for play(), empty. */
  autoplay: boolean;
  /** A one-shot has played to its end, and has not been started again. */
  readonly ended: boolean;
  /** Its frames have all been computed, and are being replayed. */
  readonly replaying: boolean;

  /**
   * Starts it, or starts a one-shot again; one that was paused goes on. Settles once there is a fire to play, and is
   * rejected if that cannot be lit.
   */
  play(): Promise<void>;
  /** Sets `paused`. */
  pause(): void;

  /**
   * The fire that is burning, for setFuel(). A new one takes its place at each `load`. Its setFuel(), setWind() and
   * setStrength() make it run live. So do paint(), trace(), field() and fuel(), and on the page's own thread.
   */
  readonly fire: Fire | null;
}

type FireAttributes = {
  [Name in "preset" | "src" | "recipe" | "text" | "image" | "palette" | "class"]?: string | null;
} & { [Name in "seed" | "wind" | "strength"]?: string | number | null } & {
  [Name in "loop" | "paused" | "autoplay"]?: boolean | "true" | "false";
};

// React calls no onLoad or onEnded on a custom element. It does call onLoadCapture, onEndedCapture and their like.
type UnheardEvent = "onLoad" | "onError" | "onEnded" | "onCanPlayThrough";

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "brazier-fire": FireAttributes &
        // @ts-ignore: these names are React's, which a project need not have
        Omit<DetailedHTMLProps<HTMLAttributes<BrazierFire>, BrazierFire>, UnheardEvent | "onErrorCapture"> & {
          // @ts-ignore
          onErrorCapture?: (event: SyntheticEvent<BrazierFire, ErrorEvent>) => void;
        };
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "brazier-fire": BrazierFire;
  }
  /** All of the above, for a page that loads brazier.js with a script tag. */
  var brazier: typeof import("./index.js");
}
