// One document on the review desk: its parts, and how a change in one reaches the others.

import { el, fill } from "../desk/dom.js";
import { listen } from "../desk/keys.js";
import { overlapping, toRange } from "../desk/ranges.js";
import { Selection } from "../desk/selection.js";
import { Sitting } from "../desk/sitting.js";
import { TextView } from "../desk/view.js";
import { Accepting } from "./accepting.js";
import { commandsFor } from "./commands.js";
import { Curves } from "./curves.js";
import { Describing } from "./describing.js";
import { Finder } from "./finder.js";
import { Inspector } from "./inspector.js";
import { layOut } from "./layout.js";
import { Poem } from "./poem.js";
import { Pointer } from "./pointer.js";
import { Reading } from "./reading.js";
import { Reasons } from "./reasons.js";
import { Suggestions } from "./suggestions.js";
import { COMMENTARY, Voices, isRead, toRow, toSpan } from "./voices.js";

export class Desk {
  root = el("div.desk.review", {});
  title = el("h2.quoted", {});
  progress = el("span.faint", {});
  message = el("p.message.grow", { role: "status" });
  /** Layers to paint beside the voices, by the name of their CSS class. */
  highlights = {};
  #closed = new AbortController();

  constructor(place) {
    this.signal = this.#closed.signal;
    this.sitting = new Sitting("review", place, this, this.signal);
    this.view = new TextView(
      (start, end) => this.#marks(start, end),
      () => this.#scrolled(),
    );
    this.selection = new Selection(this.view, (how) => this.#selected(how));
    this.suggestions = new Suggestions(this);
    this.accepting = new Accepting(this);
    this.curves = new Curves(this);
    this.finder = new Finder(this);
    this.describing = new Describing(this);
    this.reasons = new Reasons(this);
    this.inspector = new Inspector(this);
    this.poem = new Poem(this);
    this.pointer = new Pointer(this);
    this.reading = new Reading(this);
    this.commands = commandsFor(this);
    layOut(this);
  }

  get text() {
    return this.sitting.text;
  }

  async open() {
    await this.sitting.open();
    if (!this.text || this.signal.aborted) return;
    const unread = this.voices.runs.find((run) => !isRead(run) && this.text.unitsIn(run));
    this.selection.set(this.text.unit(this.text.index(this.at ?? unread?.start ?? 0)));
    this.focus();
    listen(this.root, this.commands, this.signal);
    this.root.dataset.document = this.sitting.place.document;
    this.suggestions.watch();
  }

  close() {
    this.#closed.abort();
    this.root.remove();
  }

  focus() {
    this.view.element.focus({ preventScroll: true });
  }

  /** Of the revision on disk. With edits on their way, it is saving that notices a change. */
  hear({ revision, at }) {
    this.at = at;
    const { outbox } = this.sitting;
    if (!this.text || outbox.edits.length || revision <= outbox.revision) return;
    this.sitting
      .reload()
      .then((state) => state && this.say("Showing the document's latest changes."));
  }

  say(message) {
    this.message.textContent = this.message.title = message;
  }

  load(state, unsaved) {
    const isNewText = this.view.text !== this.text;
    const suggestions = isNewText ? state.suggestions.map(toSpan) : this.voices.suggestions;
    this.voices = new Voices(this.text, state.decisions.map(toSpan), suggestions);
    for (const edit of unsaved) this.voices.apply(edit);
    if (isNewText) this.highlights = {};
    this.highlights.sign = state.signs.map(toRange);
    fill(this.title, state.name);
    if (isNewText) {
      this.view.show(this.text);
      this.accepting.start();
      this.finder.search();
      this.selection.set(this.text.unitNear(this.selection.start), "quiet");
    }
    this.inspector.load(state);
    this.poem.load(state.poem, isNewText);
    this.changed();
    this.suggestions.refresh(isNewText);
  }

  saved() {
    this.suggestions.refresh();
  }

  /** Shows an edit at once, and sends it. */
  edit(edit) {
    this.voices.apply(edit);
    this.sitting.send(edit);
    this.say("");
    this.changed();
  }

  decide(label, spans, more = {}) {
    if (spans.length) this.edit({ type: "decide", label, spans: spans.map(toRow), ...more });
    return spans.length > 0;
  }

  highlight(name, layer) {
    this.highlights[name] = layer;
    this.view.paint();
  }

  changed() {
    const { runs, decisions } = this.voices;
    const read = decisions.reduce(
      (sum, span) => sum + (isRead(span) ? span.end - span.start : 0),
      0,
    );
    const share = Math.floor((100 * read) / (this.text.length || 1));
    const inBulk = runs.every(({ by }) => by !== "model") && "Accepted in bulk";
    fill(this.progress, share === 100 ? "Reviewed" : inBulk || `${share}% reviewed`);
    this.root.classList.toggle("reviewed", share === 100);
    this.view.paint();
    this.inspector.show();
    this.pointer.show();
  }

  #selected(how) {
    this.view.paint();
    this.inspector.show();
    this.pointer.show(how === "mouse");
    this.poem.follow(this.selection.range);
  }

  #scrolled() {
    if (!this.text || !this.view.text) return;
    const visible = this.view.visible();
    this.accepting.see(visible);
    this.curves.follow(visible);
  }

  #marks(start, end) {
    const marks = [{ ...this.selection.range, name: "selected" }];
    for (const piece of overlapping(this.voices.pieces, start, end)) {
      const voice = piece.voice === COMMENTARY ? "commentary" : "base";
      marks.push({ ...piece, name: `${voice} ${isRead(piece) ? "decided" : "suggested"}` });
    }
    for (const gloss of overlapping(this.voices.glosses, start, end)) {
      if (gloss.kind || gloss.remark) marks.push({ ...gloss, name: "annotated" });
    }
    for (const [name, layer] of Object.entries(this.highlights)) {
      for (const range of overlapping(layer, start, end)) marks.push({ ...range, name });
    }
    return marks;
  }
}
