// Beside the text: the span at the cursor, why its word has its voice, and the greatest doubts.

import { button, debounced, el, fill } from "../desk/dom.js";
import { COMMENTARY } from "./voices.js";

const WHO = {
  model: "suggested",
  editor: "decided by you",
  markup: "from the file",
  bulk: "accepted in bulk",
};
const LONGEST_QUOTATION = 90;

export class Inspector {
  #heading = el("h4", {});
  #lemma = el("p.quoted", {});
  #notes = el("div", {});
  #doubts = el("section.doubts", {});

  constructor(desk) {
    this.desk = desk;
    const plain = { className: "plain" };
    this.details = el(
      "div.details",
      {},
      el(
        "div.row",
        {},
        el("span.faint.grow", {}, "Lemma"),
        button("Change", () => desk.describing.changeLemma(), "L", plain),
        button("Clear", () => desk.describing.clearLemma(), null, plain),
      ),
      this.#lemma,
      desk.describing.fields,
    );
    const asking = [
      button("Why?", () => desk.reasons.toggle(), "W"),
      button("Analyse", () => this.analyse(), "G"),
    ];
    const span = el(
      "section",
      {},
      this.#heading,
      this.details,
      this.#notes,
      el("div.row", {}, asking),
      desk.reasons.element,
    );
    this.element = el("div.inspector", {}, span, this.#doubts);
  }

  load({ kinds, notes }) {
    this.notes = notes;
    this.desk.describing.offer(kinds);
  }

  show() {
    const { voices, selection } = this.desk;
    const run = voices.runAt(selection.start);
    const [piece = run] = voices.piecesIn(selection.range);
    const isGloss = run?.voice === COMMENTARY;
    fill(
      this.#heading,
      run ? `${isGloss ? "Commentary" : "Base text"}, ${WHO[piece.by]}` : "No text",
    );
    this.details.hidden = !isGloss;
    this.desk.describing.show(run);
    const notes = (this.notes ?? []).filter(
      ([start, end]) => start < selection.end && selection.start <= end,
    );
    fill(
      this.#notes,
      notes.map(([, , text]) => el("p.quoted.note", {}, text)),
    );
    this.#later();
  }

  async analyse() {
    await this.desk.sitting.outbox.emptied();
    this.desk.wish({ for: "word", ...this.desk.selection.range });
  }

  #quote({ start, end }) {
    const { text } = this.desk;
    const cut = Math.min(end, text.letter(start + LONGEST_QUOTATION).end);
    return text.slice(start, cut) + (cut < end ? "…" : "");
  }

  #later = debounced(async () => {
    const { desk } = this;
    const doubts = desk.suggestions.worst(4).map((range) =>
      button(this.#quote(range), () => desk.selection.set(range), null, {
        className: "plain quoted",
      }),
    );
    fill(this.#doubts, doubts.length > 0 && el("h4", {}, "Most in doubt"), doubts);
    desk.reasons.show();
    const gloss = desk.voices.glossAt(desk.selection.range);
    const lemma = gloss && (await desk.describing.lemmaOf(gloss));
    if (lemma && gloss.start === desk.voices.glossAt(desk.selection.range)?.start) {
      fill(this.#lemma, this.#quote(lemma) || "none");
    }
  }, 120);
}
