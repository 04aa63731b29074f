// Finds what a TOML text sets, and where. A line with a mistake is passed over, so that the others can still be edited.

/**
 * A table's header or a key's assignment.
 * @typedef {object} Statement
 * @property {"header" | "value" | "inline table"} kind
 * @property {string} path in full and in lower case, such as "layer.flame.flow.height"
 * @property {string} table the path of the header or inline table that it is in, with a dot after it; or ""
 * @property {boolean} isInline
 * @property {number} begin
 * @property {number} valueBegin
 * @property {number} end
 * @property {any} value undefined if it has a mistake
 * @property {string[]} comments those within a list that runs over several lines
 */

const keyPart = String.raw`(?:[\w-]+|"[^"\n]*"|'[^'\n]*')`;
const key = String.raw`${keyPart}(?:[ \t]*\.[ \t]*${keyPart})*`;
const patterns = {
  blank: /\s+/y,
  comment: /#[^\r\n]*/y,
  header: new RegExp(String.raw`\[[ \t]*(${key})[ \t]*\](?=[ \t]*(?:[#\r\n]|$))`, "y"),
  // A bracket too few or too many. It starts with a letter, as no line of a list does.
  mistypedHeader: new RegExp(
    String.raw`(?=[[ \t]*[a-z])(?=\[|${key}[ \t]*\])[[ \t]*(${key})(?![^#\n]*[=,])[^#\r\n]*?(?=[ \t]*(?:[#\r\n]|$))`,
    "iy",
  ),
  assignment: new RegExp(String.raw`(${key})[ \t]*=[ \t]*`, "y"),
  basicString: /"{3}(?:\r?\n)?((?:[^\\]|\\[^])*?"{0,2})"{3}|"((?:[^"\\\n]|\\.)*)"/y,
  literalString: /'{3}(?:\r?\n)?([^]*?'{0,2})'{3}|'([^'\n]*)'/y,
  word: /[\w.+-]+/y,
  endOfLine: /(?=[ \t]*(?:[#\r\n]|$))/y,
  upToComment: /[^\r\n]*?(?=[ \t]*(?:[ \t]#|[\r\n]|$))/y,
  restOfLine: /[^\n]*/y,
};
const escape = /\\(?:u([\da-fA-F]{4})|U00((?:0[\da-fA-F]|10)[\da-fA-F]{4})|(\s+)|(.))/g;
const deepest = 8;

/** @param {string} written */
const plainKey = (written) => written.replace(/[\s"']/g, "").toLowerCase();

/** @param {string} text of a string in double quotes */
const unescaped = (text) =>
  text.replace(escape, (_, short, long, space, letter) => {
    if (short ?? long) return String.fromCodePoint(parseInt(short ?? long, 16));
    return space ? "" : ("\b\t\n\f\r"["btnfr".indexOf(letter)] ?? letter);
  });

class Reader {
  /** @type {Statement[]} */
  statements = [];
  #at = 0;
  /** @type {string[]} */
  #comments = [];
  #text;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
    for (let table = ""; this.#skipBlanks(); this.#take("restOfLine")) {
      const begin = this.#at;
      const header = this.#take("header") ?? this.#take("mistypedHeader");
      if (!header) {
        this.#readLine(table);
        continue;
      }
      const path = plainKey(header[1]);
      table = `${path}.`;
      const place = { begin, valueBegin: this.#at, end: this.#at };
      this.statements.push({ kind: "header", path, table, isInline: false, ...place, value: undefined, comments: [] });
    }
  }

  /** @param {keyof typeof patterns} name */
  #take(name) {
    patterns[name].lastIndex = this.#at;
    const match = patterns[name].exec(this.#text);
    this.#at += match?.[0].length ?? 0;
    return match;
  }

  /** @returns the letter after them */
  #skipBlanks() {
    for (let comment; this.#take("blank") || (comment = this.#take("comment")); comment = null)
      if (comment) this.#comments.push(comment[0]);
    return this.#text[this.#at];
  }

  /** A value with a mistake is taken to be the rest of its line. @param {string} table */
  #readLine(table) {
    const count = this.statements.length;
    const statement = this.#readAssignment(table, false, 0);
    if (!statement || (statement.value !== undefined && this.#take("endOfLine"))) return;
    this.#at = statement.valueBegin;
    if (this.#text[this.#at] !== "#") this.#take("upToComment");
    // What was read of an inline table can still be edited.
    const inner = this.statements.splice(count + 1);
    this.statements.push(...inner.filter((one) => one.value !== undefined && one.end <= this.#at));
    Object.assign(statement, { kind: "value", end: this.#at, value: undefined, comments: [] });
  }

  /** @param {string} table @param {boolean} isInline @param {number} depth */
  #readAssignment(table, isInline, depth) {
    const begin = this.#at;
    const written = this.#take("assignment")?.[1];
    if (!written) return;
    const kind = this.#text[this.#at] === "{" ? "inline table" : "value";
    const place = { table, isInline, begin, valueBegin: this.#at, end: 0 };
    /** @type {Statement} */
    const statement = { kind, path: table + plainKey(written), ...place, value: undefined, comments: [] };
    this.statements.push(statement);
    this.#comments = statement.comments;
    statement.value = this.#readValue(statement.path, depth);
    statement.end = this.#at;
    this.#comments = [];
    return statement;
  }

  /** @param {string} path @param {number} depth @returns {unknown} */
  #readValue(path, depth) {
    const closing = { "[": "]", "{": "}" }[this.#text[this.#at]];
    if (!closing || depth > deepest) return this.#readPlainValue();
    const items = [];
    for (++this.#at; this.#skipBlanks() !== closing;) {
      const item =
        closing === "]" ? this.#readValue(path, depth + 1) : this.#readAssignment(`${path}.`, true, depth + 1)?.value;
      const next = this.#skipBlanks();
      if (item === undefined || (next !== "," && next !== closing)) return undefined;
      if (next === ",") ++this.#at;
      items.push(item);
    }
    ++this.#at;
    return items;
  }

  #readPlainValue() {
    const basic = this.#take("basicString");
    if (basic) return unescaped(basic[1] ?? basic[2]);
    const literal = this.#take("literalString");
    if (literal) return literal[1] ?? literal[2];
    const word = this.#take("word")?.[0] ?? "none";
    if (word === "true" || word === "false") return word === "true";
    const number = Number(word.replaceAll("_", ""));
    return Number.isFinite(number) ? number : undefined;
  }
}

/** In the order of the text. @param {string} toml */
export const statementsOf = (toml) => new Reader(toml).statements;
