import { el } from "./dom.js";
import { clamp } from "./numbers.js";
import { numberField } from "./slider.js";
/** @import {Control} from "./control.js" */

const [rows, columns] = [3, 7];
const middle = (columns - 1) / 2;

/** Without the outer columns and last rows that are all 0. @param {string[][]} cells */
function trimmed(cells) {
  const isZero = (/** @type {string} */ cell) => cell === "0";
  let table = cells;
  while (table.length > 1 && table[table.length - 1].every(isZero)) table = table.slice(0, -1);
  while (table[0].length > 1 && table.every((row) => isZero(row[0]) && isZero(row[row.length - 1])))
    table = table.map((row) => row.slice(1, -1));
  return table;
}

/** @param {number} down @param {number} across */
function placeOf(down, across) {
  const parts = [down > 0 && `${down} down`, across !== 0 && `${Math.abs(across)} ${across < 0 ? "left" : "right"}`];
  return parts.filter(Boolean).join(", ") || "of the cell itself";
}

/** The heat stencil, on the largest grid that it may have. @param {Control} control */
export function weightsEditor(control) {
  const send = () => {
    const table = trimmed(cells.map((row) => row.map((cell) => cell.value.trim() || "0")));
    control.commit([{ key: control.key.name, value: `[${table.map((row) => `[${row}]`)}]` }]);
  };
  const cellAt = (/** @type {number} */ down, /** @type {number} */ column) => {
    const cell = numberField(`Weight ${placeOf(down, column - middle)}`, send);
    cell.placeholder = "·";
    cell.onkeydown = (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      cell.value = String(clamp(Number(cell.value) + (event.key === "ArrowUp" ? 1 : -1), 0, control.key.max));
      send();
    };
    return cell;
  };
  const cells = Array.from({ length: rows }, (_, down) =>
    Array.from({ length: columns }, (_, column) => cellAt(down, column)),
  );
  Object.assign(cells[0][middle], { id: control.id, title: "The cell being written" }).classList.add("anchor");

  const total = el("p", { class: "hint" });
  const show = () => {
    /** @type {number[][]} */
    const table = control.value;
    const margin = (columns - table[0].length) / 2;
    const heaviest = Math.max(1, ...table.flat());
    cells.forEach((row, down) =>
      row.forEach((cell, column) => {
        const weight = table[down]?.[column - margin] ?? 0;
        cell.value = weight > 0 ? String(weight) : "";
        cell.style.setProperty("--weight", String(weight / heaviest));
      }),
    );
    total.textContent = `The ringed cell takes their mean. Total: ${table.flat().reduce((a, b) => a + b)}.`;
  };
  return control.build("stack", show, el("div", { class: "weights" }, ...cells.flat()), total);
}
