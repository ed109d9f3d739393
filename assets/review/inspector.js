// Beside the text: the span at the cursor, why its word has its voice, and the greatest doubts.

import { button, debounced, el, fill } from "../desk/dom.js";
import { toRange } from "../desk/ranges.js";
import { describe } from "./gestures.js";
import { COMMENTARY } from "./voices.js";

const WHO = {
  model: "suggested",
  editor: "decided by you",
  markup: "from the file",
  bulk: "accepted in bulk",
};
const LONGEST_QUOTATION = 90;

// Once asked for, the reasons follow the cursor from one document to the next.
let showsReasons = false;

export class Inspector {
  #heading = el("h4", {});
  #lemma = el("p.quoted", {});
  #kinds = el("datalist", { id: "urai-kinds" });
  #kind = this.#field("kind", "Kind");
  #remark = this.#field("remark", "Remark");
  #notes = el("div", {});
  #reasons = el("div.reasons", { hidden: !showsReasons });
  #doubts = el("section.doubts", {});
  /** The gloss whose lemma is being chosen. */
  #choosing = null;

  constructor(desk) {
    this.desk = desk;
    this.#kind.setAttribute("list", this.#kinds.id);
    // A long remark is saved while it is typed, not only when the field is left.
    this.#remark.oninput = debounced(
      () => this.#remark.matches(":focus") && this.#remark.onchange(),
      1000,
    );
    const plain = { className: "plain" };
    this.details = el(
      "div.details",
      {},
      el(
        "div.row",
        {},
        el("span.faint.grow", {}, "Lemma"),
        button("Change", () => this.changeLemma(), "L", plain),
        button("Clear", () => this.clearLemma(), null, plain),
      ),
      this.#lemma,
      el("div.fields", {}, this.#kind, this.#remark, this.#kinds),
    );
    const asking = [
      button("Why?", () => this.why(), "W"),
      button("Analyse", () => this.analyse(), "G"),
    ];
    const span = el(
      "section",
      {},
      this.#heading,
      this.details,
      this.#notes,
      el("div.row", {}, asking),
      this.#reasons,
    );
    this.element = el("div.inspector", {}, span, this.#doubts);
  }

  load({ kinds, notes }) {
    Object.assign(this, { kinds, notes });
    fill(
      this.#kinds,
      kinds.map((value) => el("option", { value })),
    );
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
    for (const field of [this.#kind, this.#remark]) {
      if (document.activeElement !== field) field.value = run?.[field.name] ?? "";
    }
    const notes = (this.notes ?? []).filter(
      ([start, end]) => start < selection.end && selection.start <= end,
    );
    fill(
      this.#notes,
      notes.map(([, , text]) => el("p.quoted.note", {}, text)),
    );
    this.#later();
  }

  async lemmaOf({ start, end, lemma }) {
    const request = { gloss: [start, end], model: this.desk.suggestions.number };
    const found = lemma ?? (await this.desk.sitting.ask("lemma", request, true))?.lemma;
    return found && toRange(found);
  }

  giveKind(index) {
    const kind = this.kinds[index];
    this.#describe("Set a kind", (gloss) => ({ kind: gloss.kind === kind ? "" : kind }));
  }

  focus() {
    if (this.#gloss()) this.#kind.focus();
  }

  changeLemma() {
    const [{ desk }, gloss] = [this, this.#choosing];
    if (gloss) {
      this.#choosing = null;
      const lemma = [desk.selection.start, desk.selection.end];
      const now = desk.voices.glossAt(gloss);
      if (now) desk.decide("Change a lemma", describe(now, { lemma }));
      return desk.selection.set(desk.text.unitNear(gloss.start));
    }
    this.#choosing = this.#gloss();
    if (this.#choosing)
      desk.say("Select the words that it explains, then press L again. Esc cancels.");
  }

  clearLemma() {
    this.#describe("Clear a lemma", ({ start }) => ({ lemma: [start, start] }));
  }

  /** As in கெடு|மறிவு, where the consonant of the later range's first letter ends the earlier. */
  share() {
    const { desk } = this;
    const run = desk.voices.runAt(desk.selection.start);
    if (
      !run?.start ||
      !/^[\p{L}\p{M}]\p{L}$/u.test(desk.text.slice(run.start - 1, run.start + 1))
    ) {
      return desk.say("Only a span that starts inside a word can share its first letter.");
    }
    desk.decide("Share a letter", describe(run, { shared: !run.shared }));
    desk.say(
      run.shared
        ? "The first letter is no longer shared."
        : "The first letter's consonant now goes to the words before.",
    );
  }

  cancel() {
    this.#choosing = null;
    this.desk.say("");
  }

  why() {
    showsReasons = !showsReasons;
    this.#reasons.hidden = !showsReasons;
    this.#explain();
  }

  async analyse() {
    await this.desk.sitting.outbox.emptied();
    this.desk.wish({ for: "word", ...this.desk.selection.range });
  }

  #gloss() {
    const gloss = this.desk.voices.glossAt(this.desk.selection.range);
    if (!gloss) this.desk.say("Put the cursor in a span of commentary first.");
    return gloss;
  }

  #describe(label, detailsFor, gloss = this.#gloss()) {
    const details = gloss && detailsFor(gloss);
    if (gloss) this.desk.decide(label, describe(gloss, details), { kind: details.kind });
  }

  #field(name, placeholder) {
    const field = el("input", {
      name,
      placeholder,
      ariaLabel: placeholder,
      dir: "auto",
      autocomplete: "off",
    });
    // A click in the text moves the selection, and the field then still belongs to this gloss.
    field.onfocus = () => (field.gloss = this.#gloss());
    field.onchange = () => {
      const gloss = field.gloss && this.desk.voices.glossAt(field.gloss);
      if (!gloss || (gloss[name] ?? "") === field.value.trim()) return;
      this.#describe(`Set a ${name}`, () => ({ [name]: field.value.trim() }), gloss);
    };
    field.onblur = () => this.show();
    field.onkeydown = ({ key, isComposing }) => {
      if (key === "Escape") field.value = field.gloss?.[name] ?? "";
      if (!isComposing && (key === "Enter" || key === "Escape")) this.desk.focus();
    };
    return field;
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
    this.#explain();
    const gloss = desk.voices.glossAt(desk.selection.range);
    const lemma = gloss && (await this.lemmaOf(gloss));
    if (lemma && gloss.start === desk.voices.glossAt(desk.selection.range)?.start) {
      fill(this.#lemma, this.#quote(lemma) || "none");
    }
  }, 120);

  async #explain() {
    const { sitting, selection, suggestions } = this.desk;
    const at = selection.start;
    const answer = showsReasons && (await sitting.ask("why", { at, model: suggestions.number }));
    if (!answer || at !== selection.start) return;
    const reason = ([heading, statement, quotation]) =>
      el(
        "p",
        {},
        el("b", {}, `${heading}. `),
        statement,
        quotation && el("span.quoted", {}, quotation),
      );
    fill(this.#reasons, answer.reasons.map(reason));
  }
}
