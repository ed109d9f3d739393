// What each gesture decides. Each function returns sorted spans; none, if it does not apply.

import { clipped, indexAt, layOver, overlapping } from "../desk/ranges.js";
import { BASE, COMMENTARY, isRead, joined } from "./voices.js";

const byEditor = (span) => ({ ...span, by: "editor" });
const plain = (start, end, voice) => ({ start, end, voice, by: "editor" });

/** Commentary joins the commentary next to it. Base text takes the gaps on either side. */
export function mark(voices, range, voice) {
  const wide = voices.text.withGaps(range);
  if (voice === BASE) return [plain(wide.start, wide.end, BASE)];
  const touched = voices
    .piecesIn({ start: wide.start - 1, end: wide.end + 1 })
    .filter((piece) => piece.voice === COMMENTARY);
  const start = Math.min(range.start, touched[0]?.end ?? Infinity);
  const end = Math.max(range.end, touched.at(-1)?.start ?? 0);
  const decided = overlapping(voices.decisions, start - 1, end + 1).filter(
    (span) => span.voice === COMMENTARY && span.by === "editor",
  );
  const parts = [...decided, plain(start, end, voice)].sort(
    (one, other) => one.start - other.start,
  );
  return [{ ...parts.reduce(joined), end: Math.max(...parts.map((part) => part.end)) }];
}

export function markEach(voices, ranges, voice) {
  const spans = [];
  for (const span of ranges.flatMap((range) => mark(voices, range, voice))) {
    const last = spans.at(-1);
    const touches = last && voices.text.withGaps(last).end >= span.start;
    spans.push(
      touches ? { ...joined(spans.pop(), span), end: Math.max(last.end, span.end) } : span,
    );
  }
  return spans;
}

/** Moves one end of a gloss to `range`, and holds the words on both sides of the new boundary. */
export function moveEnd(voices, gloss, side, range) {
  const { text } = voices;
  const moved = { ...byEditor(gloss), [side]: range[side] };
  if (moved.start >= moved.end) return [];
  if (moved.start !== gloss.start) moved.shared = false;
  const wide = text.withGaps(moved);
  const beyond = side === "start" ? text.letter(wide.start - 1) : text.letter(wide.end);
  const outside = voices.runAt(beyond.start)?.voice === BASE ? text.unitNear(beyond.start) : wide;
  const base =
    side === "start"
      ? plain(Math.min(text.withGaps(gloss).start, wide.start, outside.start), moved.start, BASE)
      : plain(moved.end, Math.max(text.withGaps(gloss).end, wide.end, outside.end), BASE);
  // The other end may still be only a suggestion: then it stays free to move.
  const swept = {
    start: Math.min(range.start, side === "end" ? gloss.end : Infinity),
    end: Math.max(range.end, side === "start" ? gloss.start : 0),
  };
  const held = isRead(gloss) ? [moved] : mark(voices, swept, COMMENTARY);
  const inside = held.map((span) => clipped(span, moved.start, moved.end));
  return layOver(base.start < base.end ? [base] : [], inside);
}

/** The gloss whose start, or end, would most naturally move to `range`. */
export function glossToMove(voices, side, range) {
  const following = indexAt(voices.glosses, range.start);
  return voices.glossAt(range) ?? voices.glosses[side === "start" ? following : following - 1];
}

export function split(voices, range) {
  const gloss = voices.glossAt(range);
  const gap = voices.text.withGaps(range).start;
  if (!gloss || gap <= gloss.start) return [];
  const parts = [
    { ...byEditor(gloss), end: gap },
    plain(gap, range.start, BASE),
    plain(range.start, gloss.end, COMMENTARY),
  ];
  return parts.filter(({ start, end }) => start < end);
}

/** Joins the glosses in the selection; or one with the next; or the two around the cursor. */
export function merge(voices, range) {
  let glosses = overlapping(voices.glosses, range.start, range.end);
  if (glosses.length < 2) {
    const first = indexAt(voices.glosses, range.start) - (glosses.length ? 0 : 1);
    glosses = first < 0 ? [] : voices.glosses.slice(first, first + 2);
  }
  return glosses.length < 2 ? [] : [byEditor(glosses.reduce(joined))];
}

/** Exactly what is shown. Runs that reach into `unread` count as accepted in bulk. */
export function accept(voices, { start, end }, unread = []) {
  return overlapping(voices.runs, start, end)
    .filter((run) => !isRead(run))
    .map((run) => clipped(run, start, end))
    .flatMap((run) => {
      if (!overlapping(unread, run.start, run.end).length) return [byEditor(run)];
      const suggested = voices.piecesIn(run).filter(({ by }) => by === "model");
      return suggested.map((piece) => ({ ...piece, by: "bulk" }));
    });
}

/** To say something about a span is also to accept it. */
export const describe = (run, details) => [{ ...byEditor(run), ...details }];
