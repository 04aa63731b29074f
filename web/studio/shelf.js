// What the browser keeps over a reload: small things by name, and the user's files by a hash of their contents.

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @returns {Value}
 */
export const recall = (name, fallback) => JSON.parse(localStorage.getItem(`brazier.${name}`) ?? "null") ?? fallback;

/** @param {string} name @param {unknown} value */
export const remember = (name, value) => localStorage.setItem(`brazier.${name}`, JSON.stringify(value));

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const opening = indexedDB.open("brazier");
opening.onupgradeneeded = () => opening.result.createObjectStore("files");
const database = resultOf(opening);
const files = async () => (await database).transaction("files", "readwrite").objectStore("files");

/**
 * Keeps a copy, which stays the same when the file on disk does not.
 * @param {Blob} file
 * @returns its id
 */
export async function putOnShelf(file) {
  const bytes = await file.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const id = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  await resultOf((await files()).put({ bytes, type: file.type }, id));
  return id;
}

/** @param {string} id */
export async function takeFromShelf(id) {
  const kept = await resultOf((await files()).get(id));
  if (!kept) throw new Error("the browser no longer has one of the recipe's files; drop it on the page again");
  return new Blob([kept.bytes], { type: kept.type });
}

/** @param {string[]} wanted the ids to keep */
export async function tidyShelf(wanted) {
  const store = await files();
  for (const id of await resultOf(store.getAllKeys())) if (!wanted.includes(String(id))) store.delete(id);
}
