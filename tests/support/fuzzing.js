// Seeded mutations, for the targets in tests/fuzz that are JavaScript.

let state = 1;
export const below = (count) => (state = (state * 48271) % 2147483647) % count;
export const oneOf = (list) => list[below(list.length)];

/** Returns what edits a text: each edit puts one of the pieces, part of a seed or nothing in place of a few letters. */
export const mutator =
  (seeds, pieces) =>
  (text, edits = 1) => {
    for (; edits > 0; --edits) {
      const at = below(text.length + 1);
      const other = oneOf(seeds);
      const piece = oneOf([oneOf(pieces), "", other.slice(below(other.length)).slice(0, 30)]);
      text = text.slice(0, at) + piece + text.slice(at + below(4));
    }
    return text;
  };

/** Checks new inputs for as many seconds of processor time as the command line says, and prints one that fails. */
export function fuzz(newInput, check) {
  let runs = 0;
  for (; process.cpuUsage().user / 1e6 < Number(process.argv[2]); ++runs) {
    const input = newInput();
    try {
      check(input);
    } catch (error) {
      console.error(JSON.stringify(input));
      throw error;
    }
  }
  console.log(`${runs} runs`);
}
