// Finding words in either script, and marking every occurrence after a look at them.

import { button, counted, debounced, el, fill } from "../desk/dom.js";
import { indexAt, toRange } from "../desk/ranges.js";
import { markEach } from "./gestures.js";
import { BASE, COMMENTARY } from "./voices.js";

const MOST_LISTED = 300;
const CONTEXT = 2;

export class Finder {
  #query = el("input", {
    type: "search",
    placeholder: "In either script",
    ariaLabel: "Find",
    dir: "auto",
  });
  #whole = el("input", { type: "checkbox", checked: true, onchange: () => this.search() });
  #preview = el("div.preview", {});
  #actions = el("div.row", {});
  #found = [];
  #spared = new Set();

  constructor(desk) {
    this.desk = desk;
    const heading = el(
      "div.row",
      {},
      el("h4.grow", {}, "Find"),
      el("label.faint", {}, this.#whole, " Whole words"),
      button("Close", () => this.close(), null, { className: "plain" }),
    );
    const everywhere = button("In all documents…", () => this.#everywhere(), null, {
      className: "plain",
    });
    this.element = el(
      "section.finder",
      { hidden: true },
      heading,
      this.#query,
      this.#actions,
      this.#preview,
      everywhere,
    );
    this.#query.oninput = debounced(() => this.search(), 150);
    this.#query.onkeydown = ({ key, shiftKey, isComposing }) => {
      if (key === "Enter" && !isComposing) this.#step(shiftKey);
    };
    this.element.onkeydown = ({ key }) => key === "Escape" && this.close();
  }

  open() {
    const { text, selection } = this.desk;
    this.element.hidden = false;
    if (selection.end - selection.start < 200)
      this.#query.value = text.slice(selection.start, selection.end);
    this.#query.focus();
    this.#query.select();
    this.search();
  }

  close() {
    this.element.hidden = true;
    this.desk.highlight("found", []);
    this.desk.focus();
  }

  async search() {
    if (this.element.hidden) return;
    const { desk } = this;
    const request = this.#request;
    fill(this.#actions, "");
    const answer = await desk.sitting.ask("find", request);
    if (!answer || JSON.stringify(request) !== JSON.stringify(this.#request) || this.element.hidden)
      return;
    [this.#found, this.#spared] = [answer.found.map(toRange), new Set()];
    desk.highlight("found", this.#found);
    const unlisted = this.#found.length - MOST_LISTED;
    const rest = unlisted > 0 && el("p.faint", {}, `and ${unlisted} more, framed in the text`);
    fill(
      this.#preview,
      this.#found.slice(0, MOST_LISTED).map((range) => this.#line(range)),
      rest,
    );
    this.#offer();
  }

  get #request() {
    return { query: this.#query.value, whole: this.#whole.checked };
  }

  async #everywhere() {
    await this.desk.sitting.outbox.emptied();
    this.desk.wish({ for: "occurrences", ...this.#request });
    this.close();
  }

  #line(range) {
    const { text, selection } = this.desk;
    const onchange = ({ target }) => {
      this.#spared[target.checked ? "delete" : "add"](range);
      this.#offer();
    };
    const before = text.unit(text.index(range.start) - CONTEXT).start;
    const after = text.unit(text.index(range.end) + CONTEXT - 1).end;
    const context = el(
      "span.quoted",
      { onclick: () => selection.set(range) },
      text.slice(before, range.start),
      el("b", {}, text.slice(range.start, range.end)),
      text.slice(range.end, after),
    );
    return el(
      "div",
      {},
      el("input", { type: "checkbox", checked: true, ariaLabel: "Include", onchange }),
      context,
    );
  }

  #offer() {
    const { desk } = this;
    const chosen = this.#found.filter((range) => !this.#spared.has(range));
    if (!chosen.length)
      return fill(
        this.#actions,
        el("span.faint", {}, this.#found.length ? "None is ticked." : "Not found."),
      );
    const mark = (name, voice) => {
      const label = `Mark ${counted(chosen.length, "occurrence")} as ${name}`;
      const onclick = () => {
        desk.decide(label, markEach(desk.voices, chosen, voice));
        this.close();
      };
      return button(name, onclick, null, { ariaLabel: label });
    };
    fill(
      this.#actions,
      `Mark ${chosen.length} as`,
      mark("commentary", COMMENTARY),
      mark("base text", BASE),
    );
  }

  #step(back) {
    const { selection } = this.desk;
    const index = back
      ? indexAt(this.#found, selection.start) - 1
      : indexAt(this.#found, selection.end);
    if (this.#found.length) selection.set(this.#found.at(index % this.#found.length));
  }
}
