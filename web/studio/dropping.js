// Taking files, and whole folders, that are dropped on the page.

import { reporting } from "./notices.js";
import { Problem } from "./server.js";

const mostFiles = 10_000;

/**
 * Adds what is in a folder, but for what is hidden. Each file is named by its path, from the folder's own name on.
 * @param {FileSystemDirectoryEntry} folder
 * @param {File[]} files
 */
async function addFolder(folder, files) {
  const reader = folder.createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const nextEntries = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries; (entries = await nextEntries()).length > 0;) {
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      if (entry.isDirectory) await addFolder(/** @type {FileSystemDirectoryEntry} */ (entry), files);
      else {
        /** @type {File} */
        const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
        files.push(new File([file], entry.fullPath.slice(1), { type: file.type }));
      }
      if (files.length > mostFiles) throw new Problem({ message: "The folder has more than 10,000 files." });
    }
  }
}

/** @param {DataTransfer} transfer */
async function filesOf(transfer) {
  // It is emptied as soon as the event is over.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {File[]} */
  const files = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await addFolder(/** @type {FileSystemDirectoryEntry} */ (entry), files);
    else if (file) files.push(file);
  }
  if (files.length === 0) throw new Problem({ message: "The folder is empty." });
  return files.sort((a, b) => a.name.localeCompare(b.name));
}

/**
 * The innermost such element under the pointer is lit, and gets the files.
 * @param {HTMLElement} element
 * @param {(files: File[]) => void} onDrop
 */
export function takesDrops(element, onDrop) {
  const light = (/** @type {boolean} */ on) => {
    for (const lit of document.querySelectorAll(".dropping"))
      if (lit !== element || !on) lit.classList.remove("dropping");
    if (on) element.classList.add("dropping");
  };
  const claim = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  };
  element.addEventListener("dragover", (event) => light(claim(event)));
  element.addEventListener("dragleave", (event) => event.relatedTarget ?? light(false));
  element.addEventListener("drop", (event) => {
    light(false);
    const transfer = event.dataTransfer;
    if (!claim(event) || !transfer?.files.length) return;
    const hasFolder = [...transfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (hasFolder) reporting(filesOf(transfer).then(onDrop));
    else onDrop([...transfer.files]);
  });
}
