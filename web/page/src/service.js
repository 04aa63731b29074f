// In a service's worker: calls wasm/entry.cpp, and is called by wasm/browser.cpp.

import { systemCalls } from "./system.js";
/** @import {Answer} from "./types.js" */

/**
 * Bytes are the service's own memory, and good only until the call returns.
 * @typedef {object} Listener
 * @property {(question: string, file: Uint8Array) => Answer | undefined} ask
 * @property {(head: string, body: Uint8Array) => boolean} tell with no head, only asks whether to go on
 */

/** @param {WebAssembly.Module} module @param {Listener} listener */
export async function startService(module, listener) {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  /** @param {number} address @param {number} [length] */
  const bytesAt = (address, length) => new Uint8Array(memory.buffer, address, length);
  /** @param {number} address @param {number} length */
  const textAt = (address, length) => decoder.decode(bytesAt(address, length));

  let answer = new Uint8Array();
  /** @type {Uint8Array | undefined} */
  let pixels;
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const worker = {
    ask(question, length, file, fileLength) {
      const given = listener.ask(textAt(question, length), bytesAt(file, fileLength));
      pixels = given?.pixels;
      return (answer = encoder.encode(given ? JSON.stringify({ ...given, pixels: undefined }) : "")).length;
    },
    copy_answer: (to) => bytesAt(to).set(answer),
    copy_pixels: (to) => bytesAt(to).set(pixels ?? []),
    tell: (head, length, body, bodyLength) => listener.tell(textAt(head, length), bytesAt(body, bodyLength)),
  };

  const system = systemCalls(() => new DataView(memory.buffer));
  const { exports } = await WebAssembly.instantiate(module, { worker, env: system, wasi_snapshot_preview1: system });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const wasm = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
  wasm._initialize();

  /** @param {string} name @param {(string | Uint8Array)[]} given */
  const call = (name, ...given) => {
    for (const [index, argument] of given.entries()) {
      const bytes = typeof argument === "string" ? encoder.encode(argument) : argument;
      bytesAt(wasm.argument(index, bytes.length)).set(bytes);
    }
    wasm[name]();
  };
  return {
    keepFile: (/** @type {string} */ id, /** @type {Uint8Array} */ bytes) => call("keep_file", id, bytes),
    start: (/** @type {string} */ route, /** @type {string} */ request) => call("start", route, request),
    /** Returns whether there is another. */
    step: () => Boolean(wasm.step()),
    stop: wasm.stop,
    /** It never shrinks. */
    memoryBytes: () => memory.buffer.byteLength,
  };
}
