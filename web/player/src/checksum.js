/** FNV-1a, to tell whether two frames or two fuels are the same. @param {Uint8Array | Uint8ClampedArray} bytes */
export function checksumOf(bytes) {
  let sum = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) sum = Math.imul(sum ^ bytes[i], 0x01000193);
  return sum;
}
