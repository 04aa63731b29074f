// Stops a worker in the middle of its work. It hears no message meanwhile, a plain host's page cannot share memory with
// it, and Chromium lets it run on for two seconds after terminate(), which a dragged slider cannot afford. But it can
// look whether the address of a blob still stands, and the page can revoke that at any time.

/** Milliseconds of work between looks. */
const shortestInterval = 20;

export const newToken = () => URL.createObjectURL(new Blob());

/** @param {string} token */
export const revoke = (token) => URL.revokeObjectURL(token);

/** @param {string} token */
function stands(token) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", token, false);
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}

export class TokenWatcher {
  #token;
  #everlasting;
  #nextLook = 0;

  /** @param {string} token @param {string} everlasting is never revoked. Where it cannot be seen, no token counts. */
  constructor(token, everlasting) {
    this.#token = token;
    this.#everlasting = everlasting;
  }

  /** The worker has just heard its messages. */
  rest() {
    this.#nextLook = performance.now() + shortestInterval;
  }

  /** Cheap enough to call at any rate. */
  isRevoked() {
    const start = performance.now();
    if (start < this.#nextLook) return false;
    if (!stands(this.#token) && stands(this.#everlasting)) return true;
    const end = performance.now();
    this.#nextLook = end + Math.max(shortestInterval, 20 * (end - start));
    return false;
  }
}
