// The chart above the text. A click on it goes to the word, and it follows the text in view.

import { drawChart, showRange } from "../chart.js";
import { el, oneAtATime } from "../desk/dom.js";

const HEIGHT = 112;
const HIDDEN = "urai-chart-hidden";

export class Curves {
  #chart = el("div", {});
  element = el("div.curves", { hidden: Boolean(localStorage.getItem(HIDDEN)) }, this.#chart);
  #spec = {};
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
    if (!this.#spec.length || end <= start) return;
    const range = [this.desk.text.index(start), this.desk.text.index(end)];
    if (range.join() !== this.range) showRange(this.#chart, ...range);
    this.range = range.join();
  }

  /** What the chart knows of the word at an offset. */
  at(offset) {
    const [{ area, curve, notes }, word] = [this.#spec, this.desk.text.index(offset)];
    const scd = notes?.texts[notes.at[word]];
    return { probability: area?.values[word], similarity: curve?.values[word], scd };
  }

  #fetch = oneAtATime(async () => {
    const { desk } = this;
    const whole = this.#whole;
    this.#whole = false;
    const spec = await desk.sitting.ask("curves", { model: desk.suggestions.number, whole }, true);
    if (!spec) return void (this.#whole ||= whole);
    Object.assign(this.#spec, spec);
    const onPick = (word) => {
      desk.selection.set(desk.text.unit(word));
      desk.focus();
    };
    const onHover = (word) => desk.highlight("linked", word === null ? [] : [desk.text.unit(word)]);
    await drawChart(this.#chart, { ...spec, height: HEIGHT }, { onPick, onHover });
    this.follow(desk.view.visible());
  });
}
