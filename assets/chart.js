// A curve over the places of a text, such as its words. scd_core/ui/chart.py describes the spec.

import { Frame, figure } from "./chart/figure.js";
import { placeLines } from "./chart/lines.js";
import { create, loadPlotly } from "./chart/page.js";
import { followPointer } from "./chart/pointer.js";

const FIRST_VIEW = 160;
const NARROWEST_VIEW = 12;
const charts = new WeakMap();

/**
 * Draw into `element`, or update what is there: parts that `spec` lacks stay as they were.
 * Handlers: `onPick(place)`, `onHover(place or null)`, `onDrag(lineId, value)`.
 */
export async function drawChart(element, spec, handlers = {}) {
  const chart = chartIn(element);
  Object.assign(chart.handlers, handlers);
  chart.update(spec);
  await chart.draw();
}

/** Show the places `from` up to `to`. */
export function showRange(element, from, to) {
  chartIn(element).show(from, to);
}

export default function ({ parentElement, data, setTriggerValue }) {
  const element = parentElement.querySelector(".urai-chart") ?? create(parentElement, "div");
  drawChart(element, data, { onPick: (place) => setTriggerValue("picked", { place }) });
}

function chartIn(element) {
  if (!charts.has(element)) charts.set(element, new Chart(element));
  return charts.get(element);
}

class Chart {
  spec = { length: 0, height: 170 };
  handlers = {};
  #wanted = null;
  #pending = null;

  constructor(element) {
    this.element = element;
    element.classList.add("urai-chart");
    element.dir = "ltr";
    const top = create(element, "div", "chart-top");
    this.legend = create(top, "div", "chart-legend");
    this.#zoomButton(top, "−", "Show more of the text", 2.5);
    this.#zoomButton(top, "+", "Show less of the text", 0.4);
    this.stage = create(element, "div", "chart-stage");
    this.plot = create(this.stage, "div", "chart-plot");
    followPointer(this);
    new ResizeObserver(() => this.draw()).observe(element);
  }

  update(spec) {
    if (this.spec.subject !== undefined && spec.subject && spec.subject !== this.spec.subject) {
      this.#wanted = null;
    }
    Object.assign(this.spec, spec);
    this.stage.style.height = `${this.spec.height}px`;
  }

  /** The places in view, as `[from, to]`. */
  get view() {
    const length = Math.max(this.spec.length, 1);
    const [from, to] = this.#wanted ?? [0, this.spec.first_view ?? FIRST_VIEW];
    const width = Math.min(Math.max(to - from, NARROWEST_VIEW), length);
    const start = Math.min(Math.max((from + to - width) / 2, 0), length - width);
    return [start, start + width];
  }

  show(from, to) {
    this.#wanted = [from, to];
    this.draw();
  }

  /** Draws once, however often it is asked before the next frame. */
  draw() {
    this.#pending ??= loadPlotly().then(
      async (Plotly) => {
        await new Promise(requestAnimationFrame);
        this.#pending = null;
        if (this.stage.clientWidth) await this.#paint(Plotly);
      },
      // The server is away, which the page says by itself. The next drawing tries again.
      () => void (this.#pending = null),
    );
    return this.#pending;
  }

  async #paint(Plotly) {
    this.frame = new Frame(this.spec, this.view, this.stage.clientWidth);
    const { traces, layout, legend } = figure(this.spec, this.frame);
    this.legend.replaceChildren();
    for (const [kind, name] of legend) create(this.legend, "span", `chart-key ${kind}`, name);
    placeLines(this);
    // A static plot has no tool bar, and so no button that would upload the chart.
    await Plotly.react(this.plot, traces, layout, { staticPlot: true });
    this.element.dataset.view = this.view.map(Math.round).join("-");
  }

  #zoomButton(parent, sign, purpose, factor) {
    const button = create(parent, "button", "chart-zoom", sign);
    button.title = button.ariaLabel = purpose;
    button.onclick = () => {
      const [from, to] = this.view;
      const [middle, half] = [(from + to) / 2, ((to - from) * factor) / 2];
      this.show(middle - half, middle + half);
    };
  }
}
