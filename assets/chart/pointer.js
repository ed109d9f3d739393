// Hovering, picking and panning. Plotly's own hover would read a manuscript's words as HTML.

import { create } from "./page.js";

const PAN_PIXELS = 4;

export function followPointer(chart) {
  const { plot, stage } = chart;
  const cursor = Object.assign(create(stage, "div", "chart-cursor"), { hidden: true });
  const tip = Object.assign(create(stage, "div", "chart-tip"), { hidden: true, role: "tooltip" });
  let press = null;

  const placeOf = (event) => {
    const place = chart.frame?.placeAt(event.clientX - stage.getBoundingClientRect().left) ?? null;
    return place !== null && place < chart.spec.length ? place : null;
  };
  const hover = (place) => {
    cursor.hidden = tip.hidden = place === null;
    chart.handlers.onHover?.(place);
    if (place === null) return;
    const x = chart.frame.xOf(place);
    describe(tip, chart.spec, place);
    cursor.style.left = `${x}px`;
    tip.style.left = `${x < chart.frame.width / 2 ? x + 12 : x - 12 - tip.offsetWidth}px`;
  };
  const pan = (view, pixels) => {
    const shift = (pixels / chart.frame.curveWidth) * (view[1] - view[0]);
    chart.show(view[0] + shift, view[1] + shift);
    hover(null);
  };

  plot.onpointerdown = (event) => {
    if (event.button || !chart.frame) return;
    press = { x: event.clientX, view: chart.view, panning: false };
    plot.setPointerCapture(event.pointerId);
  };
  plot.onpointermove = (event) => {
    if (press) press.panning ||= Math.abs(event.clientX - press.x) > PAN_PIXELS;
    if (press?.panning) pan(press.view, press.x - event.clientX);
    else hover(placeOf(event));
  };
  plot.onpointerup = (event) => {
    if (press && !press.panning && placeOf(event) !== null) chart.handlers.onPick?.(placeOf(event));
  };
  plot.onlostpointercapture = () => (press = null);
  plot.onpointerleave = () => hover(null);
  plot.onwheel = (event) => {
    if (!chart.frame || Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    pan(chart.view, event.deltaX);
  };
}

function describe(tip, { labels, curve, area, notes }, place) {
  tip.replaceChildren();
  create(tip, "div", "chart-text", labels?.[place] ?? place + 1).dir = "auto";
  for (const { name, values } of [curve, area].filter(Boolean)) {
    create(tip, "div", "", `${name}: ${values[place]?.toFixed(2) ?? "none"}`);
  }
  if (notes) {
    const note = create(tip, "div", "", `${notes.name}: `);
    create(note, "bdi", "chart-text", notes.texts[notes.at[place]] ?? "none");
  }
}
