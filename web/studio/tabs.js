import { choices, el } from "./dom.js";
import { recall, remember } from "./shelf.js";

/**
 * Pages of which one shows at a time. The choice outlives a reload.
 * @param {string} label
 * @param {Record<string, HTMLElement>} pages by title
 */
export function tabs(label, pages) {
  const titles = Object.keys(pages);
  const scroller = el("div", { class: "scroller" }, ...Object.values(pages));
  const show = (/** @type {string} */ title) => {
    remember(`tab.${label}`, title);
    bar.show(title);
    for (const other of titles) pages[other].hidden = other !== title;
    scroller.scrollTop = 0;
  };
  const bar = choices(label, Object.fromEntries(titles.map((title) => [title, title])), show, "tabs");
  const last = recall(`tab.${label}`, "");
  show(titles.includes(last) ? last : titles[0]);
  return { elements: [bar.element, scroller], show };
}
