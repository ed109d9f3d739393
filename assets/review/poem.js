// The known poem beside the text, its words linked to those that match them.

import { button, el, fill } from "../desk/dom.js";
import { overlapping, toRange } from "../desk/ranges.js";
import { Text } from "../desk/text.js";
import { TextView } from "../desk/view.js";

const FIT = {
  partial: "It fits only a part of this text.",
  wrong: "It does not fit this text, and is not used.",
};

export class Poem {
  element = el("section.poem", {});
  #fit = el("p.faint", {});
  #view = new TextView((start, end) => this.#marks(start, end));
  /** Each has the range in the text, and that in the poem as `poem`. */
  #links = [];
  #inPoemOrder = [];
  #linked = [];

  constructor(desk) {
    this.desk = desk;
    const { page, element } = this.#view;
    element.ariaLabel = "The known poem";
    const linkAt = ({ target }) =>
      overlapping(this.#inPoemOrder, target.start, target.end)[0]?.link;
    page.onmousemove = (event) => this.#link([linkAt(event)].filter(Boolean), true);
    page.onmouseleave = () => this.#link([], true);
    page.onclick = (event) => {
      if (linkAt(event)) desk.selection.set(linkAt(event));
      desk.focus();
    };
  }

  async load(text, isNewText) {
    if (text === this.text && !isNewText) return;
    this.text = text;
    const change = button(text ? "Change" : "Paste or choose", () => this.choose(), "O", {
      className: "plain",
    });
    const heading = el("div.row", {}, el("h4.grow", {}, "Known poem"), change);
    fill(this.element, heading, text && [this.#view.element, this.#fit]);
    [this.#links, this.#inPoemOrder, this.#linked] = [[], [], []];
    if (!text) return;
    this.#view.show(Text.plain(text));
    const answer = await this.desk.sitting.ask("links", {}, true);
    if (!answer || text !== this.text) return;
    fill(this.#fit, FIT[answer.fit] ?? "");
    this.#links = answer.links.map(([inText, inPoem]) => ({
      ...toRange(inText),
      poem: toRange(inPoem),
    }));
    this.#inPoemOrder = this.#links.map((link) => ({ ...link.poem, link }));
    this.#inPoemOrder.sort((one, other) => one.start - other.start);
    this.follow(this.desk.selection.range);
  }

  async choose() {
    await this.desk.sitting.outbox.emptied();
    this.desk.wish({ for: "poem" });
  }

  /** Shows what matches this range of the text. */
  follow({ start, end }) {
    if (!this.text) return;
    this.#link(overlapping(this.#links, start, end).slice(0, 200), false);
    if (this.#linked.length) this.#view.reveal(this.#linked[0].poem.start);
  }

  #link(links, alsoInText) {
    this.#linked = links;
    this.#view.paint();
    if (alsoInText) this.desk.highlight("linked", links);
  }

  #marks(start, end) {
    return [
      ...overlapping(this.#inPoemOrder, start, end).map((range) => ({ ...range, name: "matched" })),
      ...this.#linked.map(({ poem }) => ({ ...poem, name: "linked" })),
    ];
  }
}
