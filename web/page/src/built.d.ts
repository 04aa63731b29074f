// What scripts/build-web makes, and bundles into the page.

/** A data: address. */
declare module "service.wasm.gz" {
  const address: string;
  export default address;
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
