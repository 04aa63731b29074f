// A recipe in a link. It is in the fragment, which a browser sends to no server: JSON, deflated, in base64url.

import { documentFrom } from "./documents.js";
import { baseName } from "./file-names.js";
import { host } from "./host.js";
import { announce, copyText } from "./notices.js";
import { beginAnother } from "./works.js";
/** @import {Store} from "./store.js" */

const mark = "#recipe=";
/** A recipe at its limit, however it is escaped. */
const mostBytes = 2 ** 19;

/** @param {string} text */
async function deflated(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} code */
async function inflated(code) {
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let length = 0;
  const limit = new TransformStream({
    transform: (part, next) =>
      (length += part.length) > mostBytes ? next.error(new RangeError()) : next.enqueue(part),
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}

/** @param {Store} store */
export async function copyLink(store) {
  await store.flush();
  const { name, toml } = store.doc;
  // The program's own address holds the token of this run, and leads nowhere on another machine.
  const link = `${host.linkBase || `${location.origin}/`}${mark}${await deflated(JSON.stringify({ name, toml }))}`;
  const files = Object.keys(store.files).map(baseName);
  const notes = [
    ...(host.linkBase ? [] : ["To open it, paste it on the page of any studio."]),
    ...(files.length > 0 ? [`It does not hold ${files.length > 2 ? "the recipe's files" : files.join(" or ")}.`] : []),
  ];
  await copyText(link, ["Copied a link to the recipe.", ...notes].join(" "), notes.length > 0 ? "important" : "news");
}

/**
 * Only a name and a text are taken from it.
 * @param {Store} store
 * @param {string} link
 * @returns whether it has been opened
 */
async function takeLink(store, link) {
  const code = new RegExp(`${mark}([\\w-]*)`).exec(link)?.[1];
  if (code === undefined) return false;
  const given = await inflated(code)
    .then(JSON.parse)
    .catch(() => null);
  if (typeof given?.toml !== "string" || typeof given.name !== "string") {
    announce("The link is damaged, or was cut short. Ask for it again.", "bad");
    return false;
  }
  beginAnother(store, await documentFrom(store, { name: given.name, toml: given.toml }));
  return true;
}

/** It is taken out of the address, so that a reload goes on with the work. @param {Store} store */
export function takeLinkInAddress(store) {
  const { hash, pathname, search } = location;
  if (hash.startsWith(mark)) history.replaceState(null, "", pathname + search);
  return takeLink(store, hash);
}

/** For one that is followed while the page is open, or pasted on it. @param {Store} store */
export function listenForLinks(store) {
  addEventListener("hashchange", () => store.waitFor(takeLinkInAddress(store)));
  addEventListener("paste", ({ target, clipboardData }) => {
    if (!(target instanceof Element && target.matches("[type=text], textarea")))
      store.waitFor(takeLink(store, clipboardData?.getData("text") ?? ""));
  });
}
