// Keeps the elements' fires, and paints, packs and unpacks their frames. It runs in a worker, or else on the page's own
// thread.
import { checksumOf } from "./checksum.js";
import { imports, start } from "./core.js";
import { light, obey } from "./plan.js";
import { pack, unpack } from "./streams.js";

/** @import { Fire } from "./api.js" */
/** @import { Command, Plan } from "./plan.js" */
/** @import { Pixels } from "./streams.js" */

/**
 * A plan lights the fire of this id, a command changes it, and neither puts it out.
 * @typedef {object} Request
 * @property {number} id
 * @property {Plan} [plan]
 * @property {Command} [command]
 * @property {Pixels} [rgba] asks for the picture, and is painted again if it is of the right size
 * @property {boolean} [packs] asks for the picture packed too
 * @property {boolean} [sums] and for its checksum
 * @property {ArrayBuffer} [packed] is unpacked into `rgba`, with no fire
 */
/**
 * @typedef {object} Answer
 * @property {number} [width]
 * @property {Pixels} [rgba]
 * @property {ArrayBuffer} [packed]
 * @property {number} [checksum]
 * @property {number} [milliseconds]
 * @property {string[]} [warnings] of a fire that has just been lit
 * @property {{message: string, key?: string, line?: number}} [failure]
 */

/** @type {Map<number, Fire>} */
export const fires = new Map();

/** @param {unknown} error */
function failed(error) {
  const { message, key, line } = /** @type {NonNullable<Answer["failure"]>} */ (error);
  return { failure: { message, key, line } };
}

/**
 * @param {Request} request
 * @returns {Answer}
 */
export function simulate({ id, plan, command, rgba }) {
  const began = performance.now();
  try {
    if (!command) {
      fires.get(id)?.dispose();
      fires.delete(id);
    }
    if (plan) fires.set(id, light(plan));
    const fire = fires.get(id);
    if (command && fire) obey(fire, command);
    if (!fire || !rgba) return {};
    const { width, height } = fire.size;
    if (rgba.length !== 4 * width * height) rgba = new Uint8ClampedArray(4 * width * height);
    fire.paint(rgba);
    return { width, rgba, milliseconds: performance.now() - began, warnings: plan && fire.warnings };
  } catch (error) {
    return failed(error);
  }
}

/**
 * @param {Request} request
 * @returns {Promise<Answer>}
 */
async function answer(request) {
  const { packed, rgba, packs, sums } = request;
  if (packed && rgba) return unpack(packed, rgba).then(() => ({ rgba }));
  const picture = simulate(request);
  if (picture.rgba && sums) picture.checksum = checksumOf(picture.rgba);
  if (picture.rgba && packs) picture.packed = await pack(picture.rgba);
  return picture;
}

/** What is moved between threads, rather than copied. @param {{rgba?: Pixels}[]} messages */
export const buffersOf = (messages) => messages.flatMap(({ rgba }) => rgba?.buffer ?? []);

export const workerName = "brazier-fire";
export const isSimulatorWorker = !globalThis.document && Reflect.get(globalThis, "name") === workerName;

/** In a worker: takes the compiled core if it will need one, and then answers each list of requests with a list, in order. */
export function serve() {
  let last = Promise.resolve();
  /** @param {MessageEvent<Request[]>} message */
  const onRequests = ({ data }) => {
    last = last.then(async () => {
      const answers = await Promise.all(data.map((request) => answer(request).catch(failed)));
      self.postMessage(answers, { transfer: buffersOf(/** @type {Answer[]} */ (answers)) });
    });
  };
  self.onmessage = async (/** @type {MessageEvent<WebAssembly.Module | null>} */ { data }) => {
    const instance = data && (await WebAssembly.instantiate(data, imports).catch(() => null));
    if (instance) start(instance);
    self.onmessage = onRequests;
    self.postMessage(!data || instance !== null);
  };
}
