// The cohesion curve above the text. Its threshold is dragged, and a click goes to the passage.

import { drawChart, showRange } from "../chart.js";
import { el } from "../desk/dom.js";
import { firstWhere } from "../desk/ranges.js";

const HEIGHT = 150;
const LABEL_LENGTH = 60;
const DOUBT = 0.15;
const FIRST_VIEW = 240;

export class Curve {
  #chart = el("div", {});
  element = el("div.cohesion", { hidden: true }, this.#chart);

  constructor(desk) {
    this.desk = desk;
  }

  /** `data` has `offsets`, `series`, `valleys` and `threshold`; without it no curve is shown. */
  show(data) {
    this.data = data?.offsets.length ? data : null;
    this.element.hidden = !this.data;
    if (!this.data) return;
    const { desk } = this;
    const { offsets, series, threshold } = data;
    const spec = {
      subject: `${desk.text.checksum} ${offsets.length}`,
      length: offsets.length,
      height: HEIGHT,
      first_view: FIRST_VIEW,
      curve: series,
      labels: offsets.map((at) => desk.text.slice(at, desk.text.letter(at + LABEL_LENGTH).end)),
      lines: [{ id: "threshold", name: "Cut below", value: threshold, low: 0, high: 1 }],
    };
    const onPick = (place) => desk.goTo(offsets[place]);
    drawChart(this.#chart, spec, { onPick, onDrag: (_, value) => this.#dragged(value) });
  }

  mark(starts) {
    if (this.data) drawChart(this.#chart, { marks: starts.map((at) => this.#placeOf(at)) });
  }

  /** Keeps the text on screen within the part of the curve that is shown. */
  follow(offset) {
    const [from, to] = this.#chart.dataset.view?.split("-").map(Number) ?? [];
    if (!this.data || to === undefined) return;
    const [place, half] = [this.#placeOf(offset), (to - from) / 2];
    if (place < from || place >= to) showRange(this.#chart, place - half, place + half);
  }

  /** The valleys that a slightly different threshold would treat otherwise. */
  get doubts() {
    return this.data ? this.#valleys((value) => Math.abs(value - this.data.threshold) < DOUBT) : [];
  }

  #valleys(test) {
    const { offsets, series, valleys } = this.data;
    return valleys.filter((place) => test(series.values[place])).map((place) => offsets[place]);
  }

  #placeOf(offset) {
    const { offsets } = this.data;
    return firstWhere(offsets.length - 1, (i) => offsets[i] >= offset);
  }

  #dragged(threshold) {
    this.show({ ...this.data, threshold });
    const cuts = this.#valleys((value) => value < threshold);
    this.desk.edit({ type: "suggest", label: "Move the threshold", cuts });
    this.desk.wish({ for: "threshold", value: threshold });
  }
}
