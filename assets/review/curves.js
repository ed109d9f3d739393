// The chart above the text. A click on it goes to the word, and it follows the text in view.

import { drawChart, showRange } from "../chart.js";
import { el, oneAtATime } from "../desk/dom.js";
import { firstWhere } from "../desk/ranges.js";

const HEIGHT = 112;
const HIDDEN = "urai-chart-hidden";

export class Curves {
  #chart = el("div", {});
  element = el("div.curves", { hidden: Boolean(localStorage.getItem(HIDDEN)) }, this.#chart);
  #spec = { starts: [] };
  #whole = true;

  constructor(desk) {
    this.desk = desk;
  }

  /** On a small screen the text needs the room more. The choice lasts in this browser. */
  toggle() {
    this.element.hidden = !this.element.hidden;
    localStorage.setItem(HIDDEN, this.element.hidden || "");
  }

  /** `whole` says that the text or the model has changed, not only the decisions. */
  refresh(whole) {
    this.#whole ||= whole;
    this.#fetch();
  }

  follow({ start, end }) {
    if (!this.#spec.starts.length || end <= start) return;
    const range = [this.#wordAt(start), this.#wordAt(end - 1) + 1];
    if (range.join() !== this.range) showRange(this.#chart, ...range);
    this.range = range.join();
  }

  /** What the chart knows of the word at an offset. */
  at(offset) {
    const [{ area, curve, notes }, word] = [this.#spec, this.#wordAt(offset)];
    const scd = notes?.texts[notes.at[word]];
    return { probability: area?.values[word], similarity: curve?.values[word], scd };
  }

  #wordAt(offset) {
    const { starts } = this.#spec;
    return Math.max(firstWhere(starts.length, (i) => starts[i] > offset) - 1, 0);
  }

  #fetch = oneAtATime(async () => {
    const { desk } = this;
    const whole = this.#whole;
    this.#whole = false;
    const spec = await desk.sitting.ask("curves", { model: desk.suggestions.number, whole }, true);
    if (!spec) return void (this.#whole ||= whole);
    Object.assign(this.#spec, spec);
    const unitOf = (word) => desk.text.unitNear(this.#spec.starts[word] ?? 0);
    const onPick = (word) => {
      desk.selection.set(unitOf(word));
      desk.focus();
    };
    const onHover = (word) => desk.highlight("linked", word === null ? [] : [unitOf(word)]);
    await drawChart(this.#chart, { ...spec, height: HEIGHT }, { onPick, onHover });
    this.follow(desk.view.visible());
  });
}
