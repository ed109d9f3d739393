// A text of any length on screen. Only the blocks near the window have elements.

import { el } from "./dom.js";
import { firstWhere, indexAt } from "./ranges.js";

// A block ends with the first line end after so many units, and at the latest after so many.
const [FEWEST_UNITS, MOST_UNITS] = [60, 320];
const CHARACTERS_A_LINE = 70;

export class TextView {
  /** `marks(start, end)` gives the `{start, end, name}` to paint there; a name is CSS classes. */
  constructor(marks, onScroll = () => {}) {
    this.marks = marks;
    this.page = el("div.page", {});
    this.overlay = el("div.overlay", {});
    const properties = { tabIndex: 0, ariaLabel: "The text", role: "application" };
    this.element = el("div.text", { ...properties, onscroll: onScroll }, this.overlay, this.page);
    this.near = new Set();
    this.watcher = new IntersectionObserver((entries) => this.#scrolled(entries, onScroll), {
      root: this.element,
      rootMargin: "400px",
    });
  }

  show(text) {
    const top = this.text && this.visible().start;
    this.text = text;
    this.watcher.disconnect();
    this.near.clear();
    this.blocks = blocksOf(text);
    this.page.replaceChildren(...this.blocks.map((block) => block.element));
    for (const block of this.blocks) this.watcher.observe(block.element);
    this.reveal(top || 0, 0.04);
  }

  paint() {
    for (const block of this.near) this.#paint(block);
  }

  /** Scrolls `offset` into view if it is not; given `height`, always to that share of the window. */
  reveal(offset, height) {
    const index = Math.min(indexAt(this.blocks, offset), this.blocks.length - 1);
    for (const block of this.blocks.slice(Math.max(index - 1, 0), index + 2)) {
      if (!this.near.has(block)) this.#paint(block);
    }
    const [box, frame] = [this.box(offset), this.element.getBoundingClientRect()];
    if (!box || (!height && box.top > frame.top + 20 && box.bottom < frame.bottom - 20)) return;
    this.element.scrollTop += box.top - frame.top - frame.height * (height ?? 0.4);
  }

  /** Where the letter at `offset` is in the window, if it has an element. */
  box(offset) {
    const { start, end } = this.text.letter(offset);
    const pieces = this.blocks[indexAt(this.blocks, start)]?.element.children ?? [];
    const piece = pieces[firstWhere(pieces.length, (i) => pieces[i].end > start)];
    if (!piece) return null;
    const range = new Range();
    range.setStart(piece.firstChild, this.text.slice(piece.start, start).length);
    range.setEnd(piece.firstChild, this.text.slice(piece.start, Math.min(end, piece.end)).length);
    return range.getBoundingClientRect();
  }

  /** The unit, or the letter, nearest to a point of the window. */
  hit(x, y, byLetter = false) {
    const caret = document.caretPositionFromPoint?.(x, y) ?? document.caretRangeFromPoint?.(x, y);
    const node = caret?.offsetNode ?? caret?.startContainer;
    if (node?.nodeType !== Node.TEXT_NODE || !this.page.contains(node)) return null;
    const piece = node.parentElement;
    const offset = piece.start + [...node.data.slice(0, caret.offset ?? caret.startOffset)].length;
    const box = this.box(offset);
    const isOver = box && box.left <= x && x < box.right && Math.abs(y - box.top) < 2 * box.height;
    const at = isOver ? offset : Math.max(offset - 1, 0);
    return byLetter ? this.text.letter(at) : this.text.unitNear(at);
  }

  /** The part of the text that is on screen. */
  visible() {
    const frame = this.element.getBoundingClientRect();
    const blocks = [...this.near].sort((one, other) => one.start - other.start);
    const pieces = blocks.flatMap((block) => [...block.element.children]);
    const from = (test) =>
      firstWhere(pieces.length, (i) => test(pieces[i].getBoundingClientRect()));
    const first = pieces[from((box) => box.bottom > frame.top)];
    const last = pieces[from((box) => box.top >= frame.bottom) - 1];
    return first && last?.end > first.start
      ? { start: first.start, end: last.end }
      : { start: 0, end: 0 };
  }

  isRightToLeft(offset) {
    const around = this.text.slice(this.text.unitNear(offset).start, offset + 8);
    return /^\P{L}*[\u0590-\u08ff\ufb1d-\ufefc]/u.test(around);
  }

  /** Puts an element of the overlay at a point of the window, from where it scrolls with the text. */
  place(element, x, y) {
    const origin = this.overlay.getBoundingClientRect();
    Object.assign(element.style, { left: `${x - origin.left}px`, top: `${y - origin.top}px` });
  }

  #scrolled(entries, onScroll) {
    for (const { target, isIntersecting, boundingClientRect } of entries) {
      if (isIntersecting) this.#paint(target.block);
      else if (boundingClientRect.height && this.near.delete(target.block)) {
        target.style.height = `${boundingClientRect.height}px`;
        target.replaceChildren();
        target.block.cut = null;
      }
    }
    onScroll();
  }

  #paint(block) {
    const { starts, ends } = this.text;
    const marks = this.marks(block.start, block.end);
    const [first, stop] = [this.text.index(block.start), this.text.index(block.end)];
    const all = [block.start, block.end, ...starts.slice(first, stop), ...ends.slice(first, stop)];
    for (const { start, end } of marks) all.push(start, end);
    const edges = [...new Set(all)].filter((at) => block.start <= at && at <= block.end);
    edges.sort((one, other) => one - other);
    // Most changes move no edge, and then the browser need not lay the text out again.
    if (block.cut !== edges.join()) this.#cut(block, edges);
    const names = edges.map(() => "");
    for (const { start, end, name } of marks) {
      let i = firstWhere(edges.length, (i) => edges[i] >= start);
      for (; edges[i] < end; i++) names[i] += ` ${name}`;
    }
    [...block.element.children].forEach((piece, i) => {
      if (piece.className !== names[i]) piece.className = names[i];
    });
    this.near.add(block);
  }

  #cut(block, edges) {
    const pieces = edges.slice(1).map((end, i) => {
      const start = edges[i];
      return el("span", { start, end, textContent: this.text.slice(start, end) });
    });
    block.element.replaceChildren(...pieces);
    block.element.style.height = "";
    block.cut = edges.join();
  }
}

function blocksOf(text) {
  const blocks = [];
  let [start, first] = [0, 0];
  const close = (end) => {
    const block = { start, end, element: el("div", {}) };
    block.element.block = block;
    block.element.style.height = `${Math.ceil((end - start) / CHARACTERS_A_LINE)}lh`;
    blocks.push(block);
    start = end;
  };
  for (let i = FEWEST_UNITS; i < text.count - FEWEST_UNITS; i++) {
    const gap = text.slice(text.ends[i - 1], text.starts[i]);
    const line = gap.lastIndexOf("\n");
    if (line < 0 && i - first < MOST_UNITS) continue;
    close(text.starts[i] - (line < 0 ? 0 : [...gap.slice(line + 1)].length));
    first = i;
    i += FEWEST_UNITS - 1;
  }
  close(text.length);
  return blocks;
}
