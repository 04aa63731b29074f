// Editing a TOML text in place: each function changes only what it is asked to, however that is spelt, and comments
// stay. The page does this itself so that an edit is in the document at once, and even when the program has stopped.

import { statementsOf } from "./toml-reader.js";
/** @import {Statement} from "./toml-reader.js" */

/** A value as TOML. @param {unknown} value @returns {string} */
export function written(value) {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
}

/** @param {string} toml */
export const newlineOf = (toml) => (toml.includes("\r\n") ? "\r\n" : "\n");

/** @param {string} toml */
export const withLastLineEnded = (toml) => (toml === "" || toml.endsWith("\n") ? toml : toml + newlineOf(toml));

/**
 * @param {string} toml
 * @param {number} begin
 * @param {number} end
 */
const spliced = (toml, begin, end, text = "") => toml.slice(0, begin) + text + toml.slice(end);

/** @param {string} toml @param {number} at */
const lineStart = (toml, at) => toml.slice(0, at).lastIndexOf("\n") + 1;
/** @param {string} toml @param {number} at */
const nextLine = (toml, at) => toml.indexOf("\n", at) + 1 || toml.length;

/**
 * The comments inside a value that has gone are put on lines of their own, above where it was.
 * @param {string} edited
 * @param {Statement} statement
 */
function withCommentsOf(edited, { begin, comments }, at = lineStart(edited, begin)) {
  return spliced(edited, at, at, comments.map((comment) => comment + newlineOf(edited)).join(""));
}

/** @param {string} toml @param {Statement} statement */
function withoutStatement(toml, statement) {
  const { begin, end, isInline } = statement;
  const start = lineStart(toml, begin);
  const [after] = /** @type {string[]} */ (/^[ \t]*,?[ \t]*/.exec(toml.slice(end)));
  let edited;
  if (isInline && !after.includes(",")) edited = spliced(toml, toml.slice(0, begin).search(/[ \t]*,?[ \t]*$/), end);
  else if (isInline || toml[end + after.length] === "#") edited = spliced(toml, begin, end + after.length);
  else edited = spliced(toml, start, nextLine(toml, end));
  return withCommentsOf(edited, statement, start);
}

/**
 * A table that has just lost its last key goes too, unless it holds a comment.
 * @param {string} toml
 * @param {string} table
 * @returns {string}
 */
function withoutEmptyTable(toml, table) {
  const statements = statementsOf(toml);
  const index = statements.findIndex(({ path, kind }) => `${path}.` === table && kind !== "value");
  const holder = statements[index];
  if (holder?.kind === "inline table")
    return holder.value.length > 0 ? toml : withoutEmptyTable(withoutStatement(toml, holder), holder.table);
  const next = statements[index + 1];
  if (!holder || (next && next.kind !== "header") || toml.slice(holder.end, next?.begin).trim() !== "") return toml;
  const start = lineStart(toml, holder.begin);
  const blankLine = /(?<=^|\n)\r?\n$/.exec(toml.slice(0, start))?.[0] ?? "";
  return spliced(toml, start - blankLine.length, nextLine(toml, holder.end));
}

/**
 * @param {string} toml that ends its last line
 * @param {string} path
 * @param {string} value
 */
function withStatement(toml, path, value) {
  const statements = statementsOf(toml);
  const newline = newlineOf(toml);
  const holders = statements.filter((one) => one.kind !== "value" && path.startsWith(`${one.path}.`));
  const holder = holders.toSorted((a, b) => a.path.length - b.path.length).at(-1);
  const table = holder ? `${holder.path}.` : "";
  const assignment = `${path.slice(table.length)} = ${value}`;
  if (holder?.kind === "inline table") {
    const at = toml.slice(0, holder.end - 1).trimEnd().length;
    return spliced(toml, at, at, `${holder.value.length > 0 ? ", " : ""}${assignment}`);
  }
  // A table that dotted keys have begun may not get a header.
  const group = table || path.slice(0, path.indexOf(".") + 1);
  const inTable = statements.filter((one) => !one.isInline && one.table === table && `${one.path}.`.startsWith(group));
  const last = inTable.findLast((one) => one.path.startsWith(path.replace(/[^.]*$/, ""))) ?? inTable.at(-1);
  if (last) return spliced(toml, nextLine(toml, last.end), nextLine(toml, last.end), assignment + newline);
  const [, header, key] = /^(layer\.[^.]+|[^.]+)\.(.+)/.exec(path) ?? [];
  if (header) return toml + ["", `[${header}]`, `${key} = ${value}`, ""].join(newline);
  if (statements.length === 0) return toml + assignment + newline;
  return spliced(toml, statements[0].begin, statements[0].begin, assignment + newline + newline);
}

/**
 * @param {string} toml
 * @param {string} path
 * @param {string} [value] as TOML; with none, the key is taken out
 */
export function withValue(toml, path, value) {
  const statements = statementsOf(toml);
  const old = statements.find((one) => one.kind !== "header" && one.path === path);
  // A key that follows sound is a table, which may have a header or dotted keys.
  if (!old && statements.some((one) => one.path === `${path}.sound`)) toml = withoutTable(toml, path);
  if (!old) return value === undefined ? toml : withStatement(withLastLineEnded(toml), path, value);
  if (value === undefined) return withoutEmptyTable(withoutStatement(toml, old), old.table);
  if (written(old.value ?? null) === value) return toml;
  return withCommentsOf(spliced(toml, old.valueBegin, old.end, value), old);
}

/** @param {string} path @param {string} table */
const isWithin = (path, table) => `${path}.`.startsWith(`${table}.`);

/** @param {string} toml @param {string} table such as "layer.smoke" */
export function withoutTable(toml, table) {
  for (let statement; (statement = statementsOf(toml).findLast(({ path }) => isWithin(path, table)));) {
    const tidied = statement.kind === "header" ? withoutEmptyTable(toml, statement.table) : toml;
    toml = tidied === toml ? withoutStatement(toml, statement) : tidied;
  }
  return toml;
}

/**
 * @param {string} toml
 * @param {string} from such as "layer.smoke"
 * @param {string} to a table beside it
 */
export function withTableRenamed(toml, from, to) {
  for (const { kind, path, table, begin, valueBegin } of statementsOf(toml).toReversed()) {
    const renamed = to + path.slice(from.length);
    if (!isWithin(path, from)) continue;
    if (kind === "header") toml = spliced(toml, begin, valueBegin, `[${renamed}]`);
    else if (table.length <= from.length) toml = spliced(toml, begin, valueBegin, `${renamed.slice(table.length)} = `);
  }
  return toml;
}

/**
 * Moves keys into a new table, each with the comment on its line.
 * @param {string} toml
 * @param {string} table such as "layer.smoke"
 * @param {(path: string) => boolean} moves is asked of the top level's keys and of whole tables
 */
export function withKeysMovedInto(toml, table, moves) {
  toml = withLastLineEnded(toml);
  const statements = statementsOf(toml).filter((one) => moves(one.path));
  let lines = "";
  for (const { kind, path, table: own, isInline, begin, end } of statements.toReversed()) {
    if (kind === "header") toml = spliced(toml, begin, end, `[${table}.${path}]`);
    if (kind === "header" || own !== "" || isInline) continue;
    lines = toml.slice(begin, nextLine(toml, end)) + lines;
    toml = spliced(toml, lineStart(toml, begin), nextLine(toml, end));
  }
  if (lines === "") return toml;
  const last = statementsOf(toml).findLast((one) => one.table === "");
  const at = last ? nextLine(toml, last.end) : lineStart(toml, statementsOf(toml)[0]?.begin ?? toml.length);
  return spliced(toml, at, at, ["", `[${table}]`, lines].join(newlineOf(toml)));
}
