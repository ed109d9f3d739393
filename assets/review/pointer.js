// For the mouse: buttons at a selection, handles on the ends of a span, and a card on hovering.

import { button, debounced, el, fill } from "../desk/dom.js";
import { drag } from "../desk/selection.js";
import { moveEnd } from "./gestures.js";

const HOVER_MILLISECONDS = 350;

export class Pointer {
  #card = el("div.card", { role: "tooltip", hidden: true });
  #hovered = null;

  constructor(desk) {
    this.desk = desk;
    const run = (name) => () => desk.commands.find((command) => command.button === name).run();
    const choices = ["Commentary", "Base text"].map((name) => button(name, run(name), name[0]));
    this.choices = el("div.choices", { hidden: true }, choices);
    this.handles = ["start", "end"].map((side) => {
      const title = `Drag to move the ${side} of this span`;
      const onmousedown = (event) => this.#drag(side, event);
      return el(`div.handle.${side}`, { side, title, onmousedown, hidden: true });
    });
    const { overlay, page, element } = desk.view;
    overlay.append(...this.handles, this.choices, this.#card);
    page.onmousemove = (event) => this.#hover(event.buttons ? null : event.target);
    page.onmouseleave = () => this.#hover(null);
    page.ondblclick = () =>
      desk.selection.set(desk.text.trimmed(desk.voices.runAt(desk.selection.start)), "mouse");
    new ResizeObserver(() => desk.text && desk.view.text && this.show()).observe(element);
  }

  show(withChoices = false) {
    const { view, voices, selection } = this.desk;
    this.#hover(null);
    const gloss = voices.glossAt(selection.range);
    for (const handle of this.handles) {
      const offset = gloss && (handle.side === "start" ? gloss.start : gloss.end - 1);
      const box = gloss && view.box(offset);
      handle.hidden = !box;
      if (!box) continue;
      const isLeft = (handle.side === "start") !== view.isRightToLeft(offset);
      view.place(handle, isLeft ? box.left : box.right, box.top + box.height / 2);
    }
    const box = withChoices && view.box(selection.head.start);
    this.choices.hidden = !box;
    if (box) this.#beside(this.choices, box, box.bottom + 6);
  }

  #beside(element, box, y) {
    const { view } = this.desk;
    const frame = view.element.getBoundingClientRect();
    const x = Math.min(box.left, frame.right - element.offsetWidth - 20);
    const fits = y + element.offsetHeight < frame.bottom;
    view.place(element, x, fits ? y : box.top - element.offsetHeight - 8);
  }

  #drag(side, press) {
    const { desk } = this;
    const gloss = desk.voices.glossAt(desk.selection.range);
    let spans = [];
    const preview = (range) => {
      const moved = { ...gloss, [side]: range[side] };
      if (moved.start >= moved.end) return;
      spans = moveEnd(desk.voices, gloss, side, range);
      desk.selection.set(moved, "drag");
    };
    drag(desk.view, press, preview, () => desk.decide(`Move the ${side} of a span`, spans));
  }

  #hover(piece) {
    if (piece === this.#hovered) return;
    this.#hovered = piece;
    this.#card.hidden = true;
    if (this.desk.highlights.explained?.length) this.desk.highlight("explained", []);
    this.#dwell(piece);
  }

  #dwell = debounced(async (piece) => {
    const { desk } = this;
    if (!piece?.isConnected || !desk.text.unitsIn(piece) || !this.choices.hidden) return;
    desk.poem.follow(piece);
    const gloss = desk.voices.glossAt(piece);
    const lemma = gloss && (await desk.describing.lemmaOf(gloss));
    if (piece !== this.#hovered) return;
    const { probability, similarity, scd } = desk.curves.at(piece.start);
    const line = (name, text) =>
      text && el("p", {}, el("span.faint", {}, `${name} `), el("span.quoted", {}, text));
    const word = desk.text.unitNear(piece.start);
    fill(
      this.#card,
      el("p.quoted.word", {}, desk.text.slice(word.start, word.end)),
      probability !== undefined &&
        el("p.faint", {}, `${Math.round(100 * probability)}% commentary`),
      lemma && line("Lemma", desk.text.slice(lemma.start, lemma.end) || "none"),
      line("Kind", gloss?.kind),
      line("Remark", gloss?.remark),
      scd && line(`Best SCD (${similarity.toFixed(2)})`, scd),
    );
    this.#card.hidden = false;
    const box = piece.getBoundingClientRect();
    this.#beside(this.#card, box, box.bottom + 8);
    if (lemma) desk.highlight("explained", [lemma]);
  }, HOVER_MILLISECONDS);
}
