/** Something that the user can mend, or should know. */
export class Problem extends Error {
  /** @param {{message: string, cause?: string, key?: string, line?: number}} details */
  constructor({ message, cause = message, key = "", line = 0 }) {
    super(message);
    /** The message without the line and the key that it starts with. */
    this.cause = cause;
    this.key = key;
    this.line = line;
  }
}

export class Stopped extends Problem {
  constructor() {
    super({ message: "The studio has stopped." });
  }
}

/** @param {unknown} thrown */
export const asProblem = (thrown) =>
  thrown instanceof Problem
    ? thrown
    : new Problem({ message: String(thrown instanceof Error ? thrown.message : thrown) });
