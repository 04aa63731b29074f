/**
 * What wasm/browser_media.cpp asks of the browser.
 * @typedef {{topic: string} & Record<string, any>} Question
 */

/**
 * `problem` is a sentence for the user. A picture has `width`, `height` and `pixels`, in RGBA with straight alpha.
 * @typedef {{problem?: string, pixels?: Uint8Array} & Record<string, any>} Answer
 */

/**
 * A video, whose `pieces` are its frames. Times are in seconds, and `length` is the file's.
 * @typedef {object} DecodedVideo
 * @property {number} width
 * @property {number} height
 * @property {boolean} isCoarse for want of room
 * @property {number[]} durations
 * @property {number} length
 * @property {Blob[]} pieces
 * @property {"jpeg" | "png"} [packing] without one, each is a picture's pixels
 */

/**
 * Its `pieces` hold floats, of the channels in turn.
 * @typedef {{rate: number, channels: number, pieces: Blob[]}} DecodedSound
 */

/**
 * A video to be written, as wasm/frame_sender.cpp tells of it. With no limit, `maxBytes` is 0.
 * @typedef {object} VideoPlan
 * @property {string} name
 * @property {"webm" | "mp4"} format
 * @property {number[]} size
 * @property {number} frames
 * @property {number} fps
 * @property {number} quality
 * @property {number} maxBytes
 * @property {{name: string, start: number, lap: number}} [sound] from `start`, and again after each `lap` but 0
 */

export {};
