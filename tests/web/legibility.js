// What a reader would trip over on a page: faint text, and text or controls that are cut off or lie on one another.

/** Runs in the page. With a dialog open it looks only at that. Returns a line for each fault. */
export function faultsInView() {
  const leastContrast = 4.5; // WCAG 2, level AA
  const slack = 1.5;
  const clear = "rgba(0, 0, 0, 0)";
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = new Set();
  const styles = new Map();
  const style = (element) => {
    if (!styles.has(element)) {
      const { color, backgroundColor, opacity, fontSize, overflowX, overflowY, textOverflow, position } =
        getComputedStyle(element);
      styles.set(element, { color, backgroundColor, opacity, fontSize, overflowX, overflowY, textOverflow, position });
    }
    return styles.get(element);
  };
  const lineages = new Map([[null, []]]);
  const lineage = (element) => {
    if (!lineages.has(element)) lineages.set(element, [element, ...lineage(element.parentElement)]);
    return lineages.get(element);
  };

  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  /** Lays an element's ancestors' backgrounds, and then perhaps its text's colour, on one pixel. */
  const luminanceOf = (element, isText) => {
    pen.reset();
    for (const layer of lineage(element).toReversed()) {
      pen.globalAlpha *= Number(style(layer).opacity);
      if (style(layer).backgroundColor === clear) continue;
      pen.fillStyle = style(layer).backgroundColor;
      pen.fillRect(0, 0, 1, 1);
    }
    pen.fillStyle = style(element).color;
    if (isText) pen.fillRect(0, 0, 1, 1);
    const linear = (value) => (value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };

  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const hasInk = (element) => style(element).color !== clear && parseFloat(style(element).fontSize) > 0;
  const items = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const element = node.parentElement;
    if (!node.data.trim() || !isSeen(element) || !hasInk(element)) continue;
    const range = new Range();
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    items.push({
      element,
      name: `"${node.data.trim().slice(0, 40)}"`,
      boxes: [...range.getClientRects()],
      isText: true,
    });
  }
  for (const element of root.querySelectorAll("button, select, textarea, input:not([type=radio])")) {
    if (!isSeen(element) || (element.matches("textarea") && !hasInk(element))) continue;
    const name = `[${element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.textContent.trim()}]`;
    const isText = element.matches("select, textarea, [type=text]");
    items.push({ element, name, boxes: [element.getBoundingClientRect()], isText });
    if (element.matches(".number") && element.scrollWidth > element.clientWidth + 1) faults.add(`${name} is cut off`);
  }

  const axes = [
    ["left", "right", "overflowX"],
    ["top", "bottom", "overflowY"],
  ];
  for (const item of items) {
    const { element, name } = item;
    if (item.isText && !element.closest(":disabled")) {
      const [dark, light] = [luminanceOf(element, true), luminanceOf(element, false)].sort((a, b) => a - b);
      const contrast = (light + 0.05) / (dark + 0.05);
      if (contrast < leastContrast) faults.add(`${name} has a contrast of ${contrast.toFixed(1)}`);
    }
    item.boxes = item.boxes.map((box) => box.toJSON());
    item.inView = item.boxes.map((box) => ({ ...box }));
    for (const [low, high, overflow] of axes) {
      let canBeReached = false;
      for (const holder of lineage(element).filter((one) => one !== document.body)) {
        const isPage = holder === document.documentElement;
        const way = isPage ? (low === "left" ? "hidden" : "auto") : style(holder)[overflow];
        if (way === "visible" && !(low === "left" && holder.matches("button, label, aside, main"))) continue;
        const frame = isPage ? new DOMRect(0, 0, holder.clientWidth, innerHeight) : holder.getBoundingClientRect();
        const isElided = style(holder).textOverflow === "ellipsis";
        canBeReached ||= way === "auto" || isElided;
        if (!canBeReached && item.boxes.some((box) => box[low] < frame[low] - slack || box[high] > frame[high] + slack))
          faults.add(`${name} is cut off, or spills out`);
        for (const box of isElided ? [...item.boxes, ...item.inView] : item.inView)
          Object.assign(box, { [low]: Math.max(box[low], frame[low]), [high]: Math.min(box[high], frame[high]) });
      }
    }
    item.scroller = lineage(element).find((one) => style(one).overflowY === "auto" || style(one).position === "sticky");
  }

  const meet = (a, b) =>
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2 * slack &&
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 * slack;
  const floats = ({ scroller }) => scroller && style(scroller).position === "sticky";
  items.forEach((a, index) => {
    for (const b of items.slice(0, index)) {
      // What scrolls together is judged wherever it has scrolled to. The rest is judged as it is seen.
      const kind = a.scroller === b.scroller ? "boxes" : "inView";
      if (!a[kind].some((one) => b[kind].some((other) => meet(one, other)))) continue;
      if (kind === "inView" && (floats(a) || floats(b))) continue;
      const isPartOf = (inner, outer) =>
        outer.element.matches("button, select") && outer.element.contains(inner.element);
      if (!isPartOf(a, b) && !isPartOf(b, a)) faults.add(`${a.name} lies on ${b.name}`);
    }
  });

  // The caret is the text area's, and the letters are its coloured copy's: colour must not move them.
  for (const line of root.querySelectorAll("#toml-copy > div:has(span)")) {
    const endOf = (element) => {
      const range = new Range();
      range.selectNodeContents(element);
      return [...range.getClientRects()].at(-1)?.right;
    };
    const [parts, coloured] = [[...line.childNodes], endOf(line)];
    line.replaceChildren(line.textContent);
    if (Math.abs(endOf(line) - coloured) > 1) faults.add(`the caret is off in "${line.textContent}"`);
    line.replaceChildren(...parts);
  }
  return [...faults];
}
