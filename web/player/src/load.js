// Unpacks and starts the WebAssembly that the script carries.
import packed from "core.wasm.gz";
import { BrazierError, imports, start } from "./core.js";
import { isSimulatorWorker } from "./simulator.js";
import { nextTask } from "./tasks.js";
import { through } from "./streams.js";

async function load() {
  await nextTask();
  try {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
    const wasm = await new Response(through(new DecompressionStream("gzip"), bytes)).arrayBuffer();
    const { module, instance } = await WebAssembly.instantiate(wasm, imports);
    start(instance);
    return module;
  } catch (error) {
    throw new BrazierError(`this page cannot run the fire's WebAssembly: ${/** @type {Error} */ (error).message}`);
  }
}

/** Our own workers are sent the page's. @type {Promise<WebAssembly.Module>} */
export const compiled = isSimulatorWorker ? new Promise(() => {}) : load();
export const ready = compiled.then(() => {});
// Each element reports the failure, so a page need not await it.
ready.catch(() => {});
