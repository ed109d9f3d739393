// Accepting what is shown. Only what has been on screen passes as read without a question.

import { button, counted, dialog, el } from "../desk/dom.js";
import { layOver } from "../desk/ranges.js";
import { accept } from "./gestures.js";

// A key pressed this soon after suggestions changed was meant for what was there before.
const REACTION_MILLISECONDS = 400;

export class Accepting {
  #changedAt = performance.now();

  constructor(desk) {
    this.desk = desk;
  }

  /** For a new or corrected text. A typo moves what was seen by too little to matter. */
  start() {
    const before = this.seen ?? [];
    this.seen = new Uint8Array(this.desk.text.length);
    this.seen.set(before.slice(0, this.seen.length));
    this.see(this.desk.view.visible());
  }

  see({ start, end }) {
    this.seen?.fill(1, start, end);
  }

  /** These passages have got other suggestions. */
  forget(passages) {
    for (const { start, end } of passages) this.seen.fill(0, start, end);
    if (passages.length) this.#changedAt = performance.now();
    this.see(this.desk.view.visible());
  }

  span() {
    const { voices, selection, text } = this.desk;
    const [first, last] = [voices.runAt(selection.start), voices.runAt(selection.end - 1)];
    if (!first) return;
    this.desk.decide("Accept a span", accept(voices, { start: first.start, end: last.end }));
    selection.set(text.unit(text.index(last.end)));
  }

  upToHere() {
    const { end } = this.desk.selection;
    this.#accept("Reviewed up to here", end === this.desk.text.ends.at(-1) ? Infinity : end);
  }

  finish() {
    this.#accept("Reviewed", Infinity, () => this.leave("next"));
  }

  /** The queue can choose well only when it has this document's edits. */
  async leave(direction) {
    await this.desk.sitting.outbox.emptied();
    if (!this.desk.signal.aborted) this.desk.wish({ for: direction });
  }

  #accept(label, end, then = () => {}) {
    const { desk } = this;
    if (desk.suggestions.isAwaited) return desk.say("The suggestions are still on their way.");
    if (performance.now() - this.#changedAt < REACTION_MILLISECONDS) {
      return desk.say("What is shown has only just changed. Look, and accept again.");
    }
    this.see(desk.view.visible());
    const range = { start: 0, end };
    const unseen = this.#unseen(range);
    const [asRead, asSeen] = [[], unseen].map((unread) => accept(desk.voices, range, unread));
    const go = (spans) => {
      desk.decide(label, spans, { teaches: true });
      then();
    };
    if (!unseen.length) return go(asRead);
    const choice = (name, act, properties) => {
      const onclick = () => {
        question.close();
        act();
      };
      return button(name, onclick, null, properties);
    };
    const words = unseen.reduce((sum, passage) => sum + desk.text.unitsIn(passage), 0);
    const question = dialog(
      desk.root,
      "Some of this has not been on screen",
      el(
        "p",
        {},
        `You have not yet seen ${counted(words, "word")} as now suggested. Models learn from what is reviewed, but not from what is accepted unread.`,
      ),
      el(
        "div.row",
        {},
        choice(
          "Show me",
          () => desk.selection.set(desk.text.unit(desk.text.index(unseen[0].start))),
          { className: "primary" },
        ),
        choice("Accept those unread", () => go(asSeen)),
        choice("I have read it all", () => go(asRead)),
      ),
    );
  }

  /** The undecided passages with words that have not been on screen. */
  #unseen({ end }) {
    const { seen, desk } = this;
    const passages = [];
    for (let start = seen.indexOf(0); start >= 0 && start < end;) {
      const stop = seen.indexOf(1, start);
      passages.push({ start, end: Math.min(stop < 0 ? seen.length : stop, end) });
      start = stop < 0 ? -1 : seen.indexOf(0, stop);
    }
    const read = desk.voices.decisions.filter(({ by }) => by !== "bulk");
    return layOver(passages, read).filter((range) => !range.by && desk.text.unitsIn(range));
  }
}
