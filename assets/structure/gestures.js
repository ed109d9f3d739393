// What each gesture decides: a range, and the only cuts in it. Null means there is nothing to do.

/** The gap before a word, or the point before a letter, as the offsets that a cut there may have. */
export const gapAt = (text, offset) => {
  const { start } = text.trimmed({ start: offset, end: text.length });
  return { start: text.withGaps({ start, end: start }).start, end: start + 1 };
};

/** The words of the segment that holds an offset. */
export function segmentAt(text, cuts, offset) {
  const index = cuts.before(offset + 1);
  return text.trimmed({
    start: cuts.starts[index - 1] ?? 0,
    end: cuts.starts[index] ?? text.length,
  });
}

const isInner = (text, offset) => offset > text.starts[0] && offset < text.ends.at(-1);

/** From the gap before `start` to that after `end`, with cuts before the words at `starts`. */
function decision(text, { start, end }, starts) {
  const cuts = starts.filter((at) => isInner(text, at)).map((at) => gapAt(text, at).end - 1);
  const last = isInner(text, end) ? gapAt(text, end).end : text.length;
  return { start: gapAt(text, start).start, end: last, cuts };
}

export function split(text, cuts, { start }) {
  return isInner(text, start) ? { ...gapAt(text, start), cuts: [start] } : null;
}

/** Removes the cuts inside the selection or, if it has none, the next one. */
export function merge(text, cuts, { start, end }) {
  const inside = cuts.within(start + 1, end);
  const removed = inside.length ? inside : cuts.within(start + 1, Infinity).slice(0, 1);
  if (!removed.length) return null;
  return { start: gapAt(text, removed[0]).start, end: gapAt(text, removed.at(-1)).end, cuts: [] };
}

export const markAsOne = (text, cuts, range) => decision(text, range, [range.start, range.end]);

/** Moves a cut to before the word at `to`. Those that it passes go. */
export function move(text, from, to) {
  if (!isInner(text, from)) return null;
  return decision(text, { start: Math.min(from, to), end: Math.max(from, to) }, [to]);
}

/** Confirms the cuts as they are shown, from one edge of the range to the other. */
export function accept(text, cuts, range) {
  const { start, end } = decision(text, range, []);
  return { start, end, cuts: cuts.within(start, end) };
}
