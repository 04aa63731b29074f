/** The core, gzipped, in base 64. scripts/build-web builds it in. */
declare module "core.wasm.gz" {
  const base64: string;
  export default base64;
}

/** worker.js, bundled. */
declare module "worker.txt" {
  const source: string;
  export default source;
}
