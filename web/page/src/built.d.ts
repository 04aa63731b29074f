// What scripts/build-web makes, and bundles into the page.

/** In base 64. */
declare module "service.wasm.gz" {
  const packed: string;
  export default packed;
}

/** A worker's script. */
declare module "*-worker.txt" {
  const script: string;
  export default script;
}

/** Only workers have it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
