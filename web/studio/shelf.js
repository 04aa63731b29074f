// What the browser keeps over a reload: small things by name, and the user's files by a hash of their contents. Its
// storage may be full or refused, and the page goes on all the same.

/**
 * Gives undefined where the browser will not.
 * @template Result
 * @param {() => Result} use of its storage
 */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @returns {Value}
 */
export const recall = (name, fallback) =>
  ifAllowed(() => JSON.parse(localStorage.getItem(`brazier.${name}`) ?? "null")) ?? fallback;

/** @param {string} name @param {unknown} value */
export const remember = (name, value) =>
  ifAllowed(() => localStorage.setItem(`brazier.${name}`, JSON.stringify(value)));

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * Settles when the whole transaction has: a full disk shows only then.
 * @template Result
 * @param {(files: IDBObjectStore) => IDBRequest<Result>} use
 * @param {IDBTransactionMode} mode
 * @returns {Promise<Result>}
 */
async function withFiles(use, mode = "readwrite") {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("brazier");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction("files", mode);
  const request = use(transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Another tab may tidy the database, so those in use here are held too. @type {Map<string, Blob>} */
const held = new Map();
/** The ids of those that are only held. @type {Set<string>} */
const unstored = new Set();
/** @type {((id: string) => Promise<Blob>) | undefined} */
let fetchElsewhere;

/** @param {Uint8Array} bytes */
const hexOf = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
export const newId = () => hexOf(crypto.getRandomValues(new Uint8Array(16)));

/** @param {typeof fetchElsewhere} source of the files of works that another browser made */
export const restockFrom = (source) => void (fetchElsewhere = source);

/** @param {string} id */
async function store(id) {
  const file = /** @type {Blob} */ (held.get(id));
  const bytes = await file.arrayBuffer();
  await withFiles((files) => files.put({ bytes, type: file.type, time: Date.now() }, id));
  unstored.delete(id);
}

/**
 * Keeps a copy, which stays the same when the file on disk does not.
 * @param {Blob} file
 * @returns its id
 */
export async function putOnShelf(file) {
  const bytes = await file.arrayBuffer();
  // A page that comes over plain HTTP may not hash.
  const id = crypto.subtle ? hexOf(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))) : newId();
  held.set(id, new Blob([bytes], { type: file.type }));
  await store(id).catch(() => unstored.add(id));
  return id;
}

/** Is rejected unless all of them will outlive the page. @param {string[]} ids */
export const makeLasting = (ids) => Promise.all(ids.filter((id) => unstored.has(id)).map(store));

/** @param {string} id */
export async function takeFromShelf(id) {
  let file = held.get(id);
  if (file) return file;
  const kept = await withFiles((files) => files.get(id), "readonly").catch(() => null);
  file = kept ? new Blob([kept.bytes], { type: kept.type }) : await fetchElsewhere?.(id).catch(() => undefined);
  if (!file) throw new Error("one of the recipe's files has been lost; drop it on the page again");
  held.set(id, file);
  return file;
}

/** @param {string[]} wanted the ids to keep */
export async function tidyShelf(wanted) {
  // A new file may be for a work that another tab is about to write.
  const anHourAgo = Date.now() - 3_600_000;
  const kept = new Set([...wanted, ...held.keys()]);
  for (const id of await withFiles((files) => files.getAllKeys(), "readonly")) {
    if (kept.has(String(id))) continue;
    await withFiles((files) => {
      const found = files.get(id);
      found.onsuccess = () => found.result?.time > anHourAgo || files.delete(id);
      return found;
    });
  }
}
