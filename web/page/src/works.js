// Each tab's work, in the browser's database. What a work holds, and which to keep, is ../../studio/works.js's affair.

/** Of the database's layout. A later one converts this in `onupgradeneeded`; an older page then refuses to open it. */
const version = 1;

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @returns {Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("brazier.works", version);
    // Summaries are apart, so that listing the works does not read every history.
    request.onupgradeneeded = () => ["summaries", "texts"].forEach((name) => request.result.createObjectStore(name));
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onversionchange = database.onclose = () => {
        database.close();
        opened = undefined;
      };
      resolve(database);
    };
  });

/**
 * Settles when all of the work is stored, or none of it.
 * @param {IDBTransactionMode} mode
 * @param {(summaries: IDBObjectStore, texts: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>} the result of the request that `work` returns
 */
async function transact(mode, work) {
  try {
    const transaction = (await (opened ??= open())).transaction(["summaries", "texts"], mode);
    const request = work(transaction.objectStore("summaries"), transaction.objectStore("texts"));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (cause) {
    opened = undefined;
    throw cause;
  }
}

/** @type {import("../../studio/types.js").Keeper} */
export const works = {
  summaries: () => transact("readonly", (summaries) => summaries.getAll()),
  async read(id) {
    const text = await transact("readonly", (_, texts) => texts.get(id));
    if (text === undefined) throw new Error("the browser no longer has that work");
    return text;
  },
  write: (id, text) =>
    transact("readwrite", (summaries, texts) => {
      summaries.put(text.split("\n", 1)[0], id);
      return texts.put(text, id);
    }),
  forget: (id) =>
    transact("readwrite", (summaries, texts) => {
      summaries.delete(id);
      return texts.delete(id);
    }),
};
