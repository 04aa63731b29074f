// What the C library asks of an operating system, in WASI's terms. The service opens no files and prints nothing.

const [success, badFile] = [0, 8];

/** @param {() => DataView} memory */
export function systemCalls(memory) {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  const calls = {
    // The entries of a zip are dated.
    clock_time_get(_clock, _precision, to) {
      memory().setBigUint64(to, BigInt(Date.now()) * 1_000_000n, true);
      return success;
    },
    environ_sizes_get(count, bytes) {
      for (const to of [count, bytes]) memory().setUint32(to, 0, true);
      return success;
    },
    environ_get: () => success,
    proc_exit() {
      throw new Error("it has aborted");
    },
    emscripten_notify_memory_growth: () => success,
  };
  return new Proxy(calls, { get: (_, name) => calls[String(name)] ?? (() => badFile) });
}
