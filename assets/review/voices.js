// The editor's decisions laid over a model's suggestions, as scd_core.text does it.

import { clipped, difference, indexAt, layOver, overlapping } from "../desk/ranges.js";

export const [BASE, COMMENTARY] = [0, 1];

export const toSpan = ([start, end, voice, by, probability, shared, kind, remark, lemma]) => ({
  start,
  end,
  voice,
  by,
  probability,
  shared,
  kind,
  remark,
  lemma,
});

export function toRow({ start, end, voice, by = "editor", shared, kind, remark, lemma }) {
  const details = [null, Boolean(shared), kind ?? "", remark ?? "", lemma ?? null];
  return [start, end, voice, by, ...(shared || kind || remark || lemma ? details : [])];
}

export const isRead = ({ by }) => by === "editor" || by === "markup";

export class Voices {
  constructor(text, decisions, suggestions) {
    Object.assign(this, { text, decisions });
    this.suggest(suggestions);
  }

  /** Returns the passages that now have the other voice. */
  suggest(suggestions) {
    const before = this.glosses;
    const unjudged = { start: 0, end: this.text.length, voice: BASE, by: "model" };
    this.suggestions = layOver(this.text.length ? [unjudged] : [], suggestions);
    this.#join();
    return before && difference(before, this.glosses).filter((range) => this.text.unitsIn(range));
  }

  /** Takes an edit as the outbox holds it. */
  apply(edit) {
    if (edit.type === "decide") this.decisions = layOver(this.decisions, edit.spans.map(toSpan));
    if (edit.type === "withdraw") {
      const hole = { start: edit.start, end: edit.end };
      this.decisions = layOver(this.decisions, [hole]).filter((span) => span !== hole);
    }
    this.#join();
  }

  runAt(offset) {
    return this.runs[Math.min(indexAt(this.runs, offset), this.runs.length - 1)];
  }

  glossAt({ start, end }) {
    return overlapping(this.glosses, start, end)[0];
  }

  piecesIn({ start, end }) {
    return overlapping(this.pieces, start, end).map((piece) => clipped(piece, start, end));
  }

  /** What an editor sees as one span is a run: pieces of one voice, unless they were split. */
  #join() {
    this.pieces = layOver(this.suggestions, this.decisions);
    this.runs = [];
    let before;
    for (const piece of this.pieces) {
      const isSplit = piece.voice === COMMENTARY && piece.by === before?.by && piece.by !== "model";
      if (piece.voice === before?.voice && !isSplit) this.runs.push(joined(this.runs.pop(), piece));
      else this.runs.push(piece);
      before = piece;
    }
    this.glosses = this.runs.filter(({ voice }) => voice === COMMENTARY);
  }
}

/** One span from the start of `first` to the end of `second`, with what was noted on either. */
export function joined(first, second) {
  const remarks = new Set([first.remark, second.remark].filter(Boolean));
  return {
    ...first,
    end: second.end,
    by: isRead(first) ? second.by : first.by,
    kind: first.kind || second.kind,
    remark: [...remarks].join(" "),
    lemma: first.lemma ?? second.lemma,
  };
}
