// Calls the C library, include/brazier/brazier.h, in its WebAssembly form.

export class BrazierError extends Error {
  /** @param {string} message */
  constructor(message, key = "", line = 0) {
    super(message);
    this.name = "BrazierError";
    this.key = key;
    this.line = line;
  }
}

/** @type {Record<string, (...numbers: number[]) => number>} */
let core;
/** @type {WebAssembly.Memory} */
let memory;
/** The address of a call's last argument, which takes its result. */
let result = 0;
const largestResult = 32;

/** The core opens no files, so what libc asks of the system is answered with "nothing, and all is well". */
const system = new Proxy({}, { get: () => () => 0 });

/**
 * What the core calls while it draws a text. Strings and structs are addresses.
 * @type {{measureLine: (line: number, metrics: number) => void, drawLine: (line: number, x: number, y: number, scale: number) => void}}
 */
export const host = { measureLine() {}, drawLine() {} };

/** @type {Record<string, Record<string, (...numbers: number[]) => void>>} */
export const imports = {
  env: system,
  wasi_snapshot_preview1: system,
  host: {
    measure_line: (_, line, metrics) => host.measureLine(line, metrics),
    draw_line: (_, line, x, y, scale) => host.drawLine(line, x, y, scale),
  },
};

/** @param {WebAssembly.Instance} instance */
export function start({ exports }) {
  memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  core = /** @type {typeof core} */ (exports);
  core._initialize();
  result = core.malloc(largestResult);
}

function library() {
  if (!core) throw new BrazierError("the core has not loaded yet; await ready first");
  return core;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

// Views of the core's memory. Any call may move it, so a view is good only until the next.
/** @param {number} address @param {number} [count] */
export const bytesAt = (address, count) => new Uint8Array(memory.buffer, address, count);
/** Ints, sizes and pointers alike. @param {number} address @param {number} count */
export const wordsAt = (address, count) => new Int32Array(memory.buffer, address, count);
/** @param {number} address @param {number} count */
export const floatsAt = (address, count) => new Float32Array(memory.buffer, address, count);
/** @param {number} address @param {number} count */
export const doublesAt = (address, count) => new Float64Array(memory.buffer, address, count);

/** @param {number} address */
export function textAt(address) {
  const bytes = bytesAt(address);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** Frees the string that a call gave, and returns it. @param {number} address of its result */
export function takeText(address) {
  const [string] = wordsAt(address, 1);
  const text = textAt(string);
  core.brazier_string_free(string);
  return text;
}

/** @param {number} address */
export const takeJson = (address) => JSON.parse(takeText(address));

export const version = () => textAt(library().brazier_version());

/** @typedef {(contents: number | string | Uint8Array | Uint8ClampedArray) => number} Lend */

/**
 * Gives `work` a function that puts a string, some bytes, or so many blank bytes in the core's memory until it returns.
 * @template T
 * @param {(lend: Lend) => T} work
 */
export function borrowing(work) {
  const { malloc, free } = library();
  /** @type {number[]} */
  const loans = [];
  try {
    return work((contents) => {
      if (typeof contents === "string") {
        if (contents.includes("\0")) throw new BrazierError("a text holds a zero character; expected UTF-8 with none");
        contents = encoder.encode(`${contents}\0`);
      }
      const address = malloc(typeof contents === "number" ? contents : contents.length);
      if (address === 0) throw new BrazierError("out of memory; a smaller size or fuel needs less");
      loans.push(address);
      if (typeof contents !== "number") bytesAt(address).set(contents);
      return address;
    });
  } finally {
    for (const address of loans) free(address);
  }
}

function lastError() {
  // The library's advice names a function that only C++ has.
  const message = textAt(core.brazier_error_message())
    .replace("read it with load_scene(), or list", "a page cannot read it, so list")
    .replace("load_scene()", "loadFuel()");
  return new BrazierError(message, textAt(core.brazier_error_key()), core.brazier_error_line());
}

/**
 * Calls brazier_NAME, and throws if it fails. Returns the address of its result, which lasts until the next call.
 * @param {string} name
 * @param {...(number | string)} args
 */
export function call(name, ...args) {
  return borrowing((lend) => {
    const numbers = args.map((argument) => (typeof argument === "string" ? lend(argument) : argument));
    if (core[`brazier_${name}`](...numbers, result)) throw lastError();
    return result;
  });
}

/** @type {FinalizationRegistry<{kind: string, address: number}>} */
const forgotten = new FinalizationRegistry(({ kind, address }) => call(`${kind}_free`, address));

/** An object in the core's memory, which is freed on dispose() or else when the handle is collected. */
export class Handle {
  #kind;
  #address;

  /**
   * @param {"recipe" | "fire" | "matte"} kind
   * @param {number} made what call() returned when it made the object
   */
  constructor(kind, made) {
    this.#kind = kind;
    [this.#address] = wordsAt(made, 1);
    forgotten.register(this, { kind, address: this.#address }, this);
  }

  get address() {
    if (this.#address === 0) throw new BrazierError(`this ${this.#kind} has been disposed of`);
    return this.#address;
  }

  /**
   * @param {string} method
   * @param {...(number | string)} args
   */
  call(method, ...args) {
    return call(`${this.#kind}_${method}`, this.address, ...args);
  }

  dispose() {
    if (forgotten.unregister(this)) this.call("free");
    this.#address = 0;
  }
}
