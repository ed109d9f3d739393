// One document with its cuts: the desk's parts, and how a change in one reaches the others.

import { button, counted, debounced, el, fill } from "../desk/dom.js";
import { listen } from "../desk/keys.js";
import { overlapping, toRange } from "../desk/ranges.js";
import { Selection, drag } from "../desk/selection.js";
import { Sitting } from "../desk/sitting.js";
import { TextView } from "../desk/view.js";
import { commandsFor } from "./commands.js";
import { Curve } from "./curve.js";
import { Cuts } from "./cuts.js";
import { move, segmentAt } from "./gestures.js";
import { layOut } from "./layout.js";

const NOUNS = { sentences: "sentence", topics: "section" };

export class CutDesk {
  root = el("div.desk.structure", {});
  title = el("h2.quoted", {});
  progress = el("span.faint.count", {});
  message = el("p.message.grow", { role: "status" });
  splitAll = button("Split at every section", () => this.split(this.cuts.starts));
  handles = ["start", "end"].map((side) => {
    const onmousedown = (event) => this.#dragCut(side, event);
    return el(`div.handle.${side}`, {
      side,
      title: "Drag to move this cut",
      onmousedown,
      hidden: true,
    });
  });
  #closed = new AbortController();

  constructor(place) {
    this.sitting = new Sitting("structure", place, this, this.#closed.signal);
    this.view = new TextView(
      (start, end) => this.#marks(start, end),
      () => this.#scrolled(),
    );
    this.selection = new Selection(this.view, () => this.#paint());
    this.curve = new Curve(this);
    this.commands = commandsFor(this);
    this.view.page.ondblclick = () => this.selection.set(this.segment, "mouse");
    new ResizeObserver(() => this.layers && this.#paint()).observe(this.view.element);
    layOut(this);
  }

  get text() {
    return this.sitting.text;
  }

  get cuts() {
    return this.layers[this.data.layer];
  }

  get segment() {
    return segmentAt(this.text, this.cuts, this.selection.start);
  }

  get doubts() {
    return (this.data.doubts ?? this.curve.doubts).filter((at) => !this.cuts.isSettled(at));
  }

  async open() {
    await this.sitting.open();
    if (!this.text || this.#closed.signal.aborted) return;
    this.goTo(0);
    listen(this.root, this.commands, this.#closed.signal);
    this.root.dataset.document = this.sitting.place.document;
  }

  close() {
    this.#closed.abort();
    this.root.remove();
  }

  /** What the page has to show: the layer, the model's evidence, and the revision on disk. */
  hear(data) {
    this.data = data;
    this.root.dataset.layer = data.layer;
    if (!this.layers) return;
    const { edits, revision } = this.sitting.outbox;
    if (!edits.length && data.revision > revision) return void this.sitting.reload();
    this.curve.show(data.curve);
    this.#changed();
  }

  say(message) {
    this.message.textContent = message;
  }

  load(state, unsaved) {
    this.layers = { sentences: new Cuts(state.sentences), topics: new Cuts(state.topics) };
    for (const edit of unsaved) this.layers[edit.layer].apply(edit);
    this.shades = { sign: state.signs.map(toRange), commentary: state.commentary.map(toRange) };
    fill(this.title, state.name);
    if (this.view.text !== this.text) {
      this.view.show(this.text);
      this.selection.set(this.text.unitNear(this.selection.start), "quiet");
    }
    this.curve.show(this.data.curve);
    this.#changed();
  }

  /** Edits go past Streamlit, which must still hear of them to name the step that it can undo. */
  saved = debounced(() => this.#closed.signal.aborted || this.wish({ for: "news", canWait: true }) || this.saved(), 700);

  edit(edit) {
    this.cuts.apply(edit);
    this.sitting.send({ ...edit, layer: this.data.layer });
    this.say("");
    this.#changed();
  }

  decide(label, decision) {
    if (decision) this.edit({ type: "decide", label, ...decision });
    return Boolean(decision);
  }

  goTo(offset, height) {
    const unit = this.text.unit(this.text.index(offset));
    if (height) this.view.reveal(unit.start, height);
    this.selection.set(unit);
    this.view.element.focus({ preventScroll: true });
  }

  async split(starts) {
    if (!(starts.at(-1) > this.text.starts[0])) {
      return this.say("Put the cursor on the word that is to begin the second document.");
    }
    const { outbox } = this.sitting;
    await outbox.emptied();
    this.wish({ for: "split", starts, revision: outbox.revision });
  }

  #changed() {
    const { starts, made } = this.cuts;
    const noun = NOUNS[this.data.layer];
    const suggested = starts.length - made.length;
    const tally = `${counted(starts.length + 1, noun)}: ${made.length} of ${counted(starts.length, "cut")} decided`;
    fill(
      this.progress,
      suggested + made.length ? tally : `No ${noun}s yet: press Suggest, or cut with S`,
    );
    this.splitAll.hidden = this.data.layer !== "topics" || !starts.length;
    this.doubtful = this.doubts.map((at) => this.text.unit(this.text.index(at)));
    this.curve.mark(starts);
    this.#paint();
  }

  #paint() {
    const { view, text, segment } = this;
    view.paint();
    for (const handle of this.handles) {
      const isStart = handle.side === "start";
      const offset = isStart ? segment.start : segment.end - 1;
      const isCut = isStart ? segment.start > text.starts[0] : segment.end < text.ends.at(-1);
      const box = isCut && view.box(offset);
      handle.hidden = !box;
      if (box)
        view.place(
          handle,
          isStart !== view.isRightToLeft(offset) ? box.left : box.right,
          box.top + box.height / 2,
        );
    }
  }

  #dragCut(side, press) {
    const from = this.segment[side];
    let decision = null;
    const preview = (range) => {
      decision = move(this.text, from, range[side]);
      this.selection.set(range, "drag");
    };
    drag(this.view, press, preview, () => this.decide("Move a cut", decision));
  }

  #scrolled() {
    if (!this.layers) return;
    const { start, end } = this.view.visible();
    if (end > start && start !== this.top) this.curve.follow((this.top = start));
  }

  #marks(start, end) {
    const marks = [{ ...this.selection.range, name: "selected" }];
    for (const [layer, cuts] of Object.entries(this.layers)) {
      for (const at of cuts.within(start, end)) {
        const state = cuts.isSettled(at) ? "decided" : "suggested";
        marks.push({
          ...this.text.letter(at),
          name: layer === this.data.layer ? `cut ${state}` : layer,
        });
      }
    }
    // A settled range takes in the first offset of the next word, which is not all of its letter.
    const read = overlapping(this.cuts.settled, start, end).map((range) => ({
      ...range,
      end: range.end < this.text.length ? this.text.letter(range.end - 1).start : range.end,
    }));
    const shades = { ...this.shades, read, doubt: this.doubtful ?? [] };
    for (const [name, ranges] of Object.entries(shades)) {
      for (const range of overlapping(ranges, start, end)) marks.push({ ...range, name });
    }
    return marks;
  }
}
