// Bytes through the browser's compressors.

/** @typedef {Uint8ClampedArray<ArrayBuffer>} Pixels */

/**
 * A Blob would do, but its bytes may go by way of another process.
 * @param {CompressionStream | DecompressionStream} stream
 * @param {BufferSource} bytes
 * @returns {ReadableStream<Uint8Array>}
 */
export function through({ readable, writable }, bytes) {
  const writer = writable.getWriter();
  // The reader is told of a failure.
  Promise.allSettled([writer.write(bytes), writer.close()]);
  return readable;
}

/** @param {Pixels} rgba */
export const pack = (rgba) => new Response(through(new CompressionStream("deflate-raw"), rgba)).arrayBuffer();

/**
 * @param {ArrayBuffer} packed
 * @param {Pixels} rgba is filled
 */
export async function unpack(packed, rgba) {
  const reader = through(new DecompressionStream("deflate-raw"), new Uint8Array(packed)).getReader();
  for (let filled = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return;
    rgba.set(value, filled);
    filled += value.length;
  }
}
