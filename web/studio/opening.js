// What a page shows first.

import { documentFrom } from "./documents.js";
import { shelved } from "./files.js";
import { host } from "./host.js";
import { takeLinkInAddress } from "./links.js";
import { announce } from "./notices.js";
import { withChanges } from "./recipe.js";
import { filesIn, messages } from "./server.js";
import { putOnShelf } from "./shelf.js";
/** @import {Store} from "./store.js" */
/** @import {Summary, Works} from "./works.js" */
/** @import {Opening} from "./types.js" */

const firstPreset = "campfire";

/** @param {Store} store */
async function documentOfCommandLine(store) {
  /** @type {any} */
  let start;
  const given = await filesIn(messages("start"), (head) =>
    head.type === "warning" ? announce(head.message, "bad") : (start = head),
  );
  const zip = given.find(({ name }) => name === "");
  const files = await shelved(given.filter((file) => file !== zip));
  const toml = withChanges(start.toml.replace(/^\uFEFF/, ""), start.changes);
  const doc = await documentFrom(store, { ...start, toml, files });
  return zip ? { ...doc, archive: await putOnShelf(zip) } : doc;
}

/** @param {Store} store */
function documentOfFirstVisit(store) {
  const { name, toml } = store.catalog.presets.find(({ name }) => name === firstPreset) ?? store.catalog.presets[0];
  return documentFrom(store, { name, toml, preset: name });
}

/**
 * A link opens as a new work. A tab that is reloaded goes on with its own work, and a new one with the last. But the
 * first of a run opens what the command line named, if it named anything.
 * @param {Store} store
 * @param {Works} works
 * @param {Opening} opening
 */
export async function openFirst(store, works, { run, isPlain, path, stamp }) {
  const own = await works.gather();
  if (await takeLinkInAddress(store)) return;
  const all = own ? [own, ...works.others] : works.others;
  const resume = async (/** @type {Summary | undefined} */ work) => {
    if (work) await works.resume(work, work === own).catch(() => announce("The last work could not be read.", "bad"));
  };
  await resume(all.find((work) => work.run === run || isPlain));
  if (store.history.peek()) return;

  const doc = await (host.hasCommandLine ? documentOfCommandLine : documentOfFirstVisit)(store);
  // What was last done to the same file, in this tab or by release 0.1 is an undo away.
  const before = all.find((work) => work.doc.origin?.path === path || work === own || work.run === "");
  await resume(before);
  works.stamp = stamp;
  store.begin({ ...doc, origin: path ? { path, name: String(doc.name) } : null });
  works.keep();
  if (before?.doc.origin?.path === path && before.stamp === stamp && before.doc.toml !== doc.toml)
    announce("You left changes to this file unsaved. Undo brings them back.", "important");
}
