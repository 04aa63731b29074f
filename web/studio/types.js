// What the service says; src/studio/protocol.h is the other side.

/** @typedef {[number, number]} Pair */
/** @typedef {[position: number, color: string]} Stop */
/** @typedef {Record<string, any>} Values Each recipe key's value; its declaration gives the type. */

/**
 * @typedef {object} Key
 * @property {string} name
 * @property {string} type
 * @property {any} defaultValue
 * @property {number} min
 * @property {number} max
 * @property {string[]} words
 * @property {string} unit
 * @property {string} help
 * @property {string} accepts
 * @property {"fuel" | "field" | "paint" | "output"} affects
 * @property {boolean} isClip
 * @property {boolean} animates
 */

/** @typedef {{name: string, description: string, group: string, toml: string}} Preset */
/** @typedef {{description: string, tables: string[], hasFlames: boolean}} Engine */
/** @typedef {{name: string, description: string, stops: Stop[]}} Palette */
/**
 * @typedef {{name: string, ending: string, description: string, title: string, group: string, tables: string,
 *   fitsBytes: boolean, hasPasses: boolean}} Format
 */
/**
 * @typedef {{keys: Key[], engines: Record<string, Engine>, presets: Preset[], palettes: Palette[], formats: Format[]}}
 *   Catalog
 */

/**
 * All that makes one fire: a step of the history.
 * @typedef {object} Doc
 * @property {string} name of the files that are saved and exported
 * @property {string} toml
 * @property {Record<string, string>} files by its path from the recipe, the id on the shelf of each file given to it
 * @property {string[]} drawings the ids of those that were drawn here
 * @property {string} start the recipe that the user began with
 * @property {string} preset the name of that recipe, if it is built in
 * @property {Record<string, Typed>} typed by path, what was typed in a control and is not in the text
 * @property {Record<string, Values>} aside the values that come back with an engine or a kind of fuel
 * @property {{path: string, name: string} | null} origin the file that it was started on
 * @property {string} [archive] the id of the zip that it came in, whose other files are saved with it
 */

/**
 * Text that only the program can read, such as "50%". It stays in the document until it has become a value, and so for
 * good if it is wrong.
 * @typedef {object} Typed
 * @property {string[]} fields the text in each of the control's fields
 * @property {{value: string} | {text: string}} meaning as TOML, or as a string to the letter
 * @property {{time: number, keyframes: Keyframe[]}} [keyed] where the value goes if the key is animated
 * @property {Change[]} [otherwise] what to do if it is refused
 * @property {string} [problem] why it was refused
 * @property {string} [cause] the same, without the key's name
 */

/**
 * What the program makes of a text. Layers go by their names, and a recipe that is one fire by "".
 * @typedef {object} Reading
 * @property {Record<string, string[]>} withheld the top level's paths that each layer does not take
 * @property {Record<string, Record<string, string>>} idle for each layer, why this or that key does nothing in it
 * @property {Record<string, string[]>} leaps for each layer, the keys that have no time to go back as the loop ends
 */

/** @typedef {{path: string, value?: unknown}} Change With no value, the key is taken out. */
/** @typedef {[time: number, value: any, ease?: string]} Keyframe */
/** @typedef {[band: string, quiet: any, loud: any]} Follower What a key that follows sound has in place of keyframes. */
/** @typedef {{fps: number, length: number, loops: boolean}} Clock The length is in seconds. */
/** @typedef {{centre: Pair, size: Pair}} FuelBox In the units of fuel.position and fuel.size. */

/**
 * @typedef {object} ClipFacts
 * @property {Pair} size
 * @property {Pair} shown smaller than the size when that is too large to play
 * @property {number} frames
 * @property {number} fps
 * @property {number} draft 0 for the fire itself, 1 for the same with less detail, and 2 for a rough likeness
 * @property {string[]} warnings
 * @property {boolean} hasSound
 * @property {number} soundLap the seconds after which that starts again, or 0
 * @property {Record<string, number[]>} levels of each band that a key follows, evenly through the clip, from 0 to 1
 */

/** @typedef {{head: any, body: Uint8Array<ArrayBuffer>}} Message The head's `type` says what else it has. */
/** @typedef {{bands: {color: string, ringEnds: number[]}[], segments: Float32Array}} Outlines */
/** @typedef {ImageData | Outlines} Frame */

/**
 * The place where the service runs, and where work is kept: host.js.
 * @typedef {object} Host
 * @property {(route: string, request: any, signal?: AbortSignal) => AsyncIterable<Message>} messages The service's, but
 *   for "missing", to which the host gives the files from the shelf. Aborting, or leaving the loop, cancels.
 * @property {Keeper} works
 * @property {(format: string) => Promise<string>} [refusal] why that format cannot be written here, or ""
 * @property {() => Promise<Opening>} opening
 * @property {boolean} [hasCommandLine] so its service also answers "start" and "save"
 * @property {string} [linkBase] the page's address, if others can open it
 * @property {import("./signal.js").Signal<boolean>} [answered] for a host that can stop, and come back
 */

/**
 * Keeps works as they are given. A call is rejected if the storage is full or refused.
 * @typedef {object} Keeper
 * @property {() => Promise<string[]>} summaries the first line of each
 * @property {(id: string) => Promise<string>} read
 * @property {(id: string, text: string) => Promise<void>} write
 * @property {(id: string) => Promise<void>} forget
 * @property {(id: string) => Promise<Blob>} [file] if it keeps their files too; otherwise only the shelf has them
 * @property {(id: string, text: string) => void} [writeOnLeaving] as the page closes
 */

/**
 * @typedef {object} Opening
 * @property {string} run differs from one run of the program to the next
 * @property {boolean} isPlain no recipe was asked for, so the last work goes on
 * @property {string} path of the file that Save writes, or ""
 * @property {string} stamp differs whenever that file does
 */

export {};
