// A text by code points, as the server counts, and the units that selections snap to.

import { firstWhere } from "./ranges.js";

const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;
const CLINGS = /[\p{M}\p{Emoji_Modifier}\u200c\u200d]/u;

export class Text {
  /** `starts` and `ends` are those of the words or, in a text without spaces, of the letters. */
  constructor({ text, starts, ends, checksum }) {
    Object.assign(this, { string: text, starts, ends, checksum });
    this.astral = Array.from(text.matchAll(ASTRAL), (match, before) => match.index - before);
    this.length = text.length - this.astral.length;
    this.count = starts.length;
  }

  /** A text that is only shown. Its units serve to cut it into blocks. */
  static plain(text) {
    const [starts, ends] = [[], []];
    let reached = 0;
    for (const [, gap, unit] of text.matchAll(/(\s*)(\S{1,40}\p{M}*)/gu)) {
      starts.push((reached += gap.length));
      ends.push((reached += [...unit].length));
    }
    return new Text({ text, starts, ends });
  }

  slice(start, end) {
    const inUtf16 = (at) => at + firstWhere(this.astral.length, (i) => this.astral[i] >= at);
    return this.string.slice(inUtf16(Math.max(start, 0)), inUtf16(end));
  }

  /** How many units end at or before `offset`: the index of the one there, or of the next. */
  index(offset) {
    return firstWhere(this.count, (i) => this.ends[i] > offset);
  }

  unit(index) {
    if (!this.count) return { start: 0, end: this.length };
    const within = Math.min(Math.max(index, 0), this.count - 1);
    return { start: this.starts[within], end: this.ends[within] };
  }

  unitNear(offset) {
    const index = this.index(offset);
    const [before, after] = [this.unit(index - 1), this.unit(index)];
    return offset - before.end < after.start - offset ? before : after;
  }

  unitsIn({ start, end }) {
    return firstWhere(this.count, (i) => this.starts[i] >= end) - this.index(start);
  }

  /** The character at `offset` with its marks. */
  letter(offset) {
    let start = Math.max(Math.min(offset, this.length - 1), 0);
    while (start > 0 && this.#clings(start)) start--;
    let end = Math.min(start + 1, this.length);
    while (end < this.length && this.#clings(end)) end++;
    return { start, end };
  }

  /** The range with the spaces and punctuation on either side of it. */
  withGaps({ start, end }) {
    const [first, following] = [this.index(start), this.index(end)];
    return {
      start: this.starts[first] < start ? start : (this.ends[first - 1] ?? 0),
      end: Math.max(this.starts[following] ?? this.length, end),
    };
  }

  /** The range without them. */
  trimmed({ start, end }) {
    const first = this.index(start);
    const last = first + this.unitsIn({ start, end }) - 1;
    if (last < first) return { start, end };
    return { start: Math.max(this.starts[first], start), end: Math.min(this.ends[last], end) };
  }

  #clings(offset) {
    const [before, here] = this.slice(offset - 1, offset + 1);
    if (before === "\u200d" && /\p{Extended_Pictographic}/u.test(here)) return true;
    return CLINGS.test(here) || before + here === "\r\n";
  }
}
