// Level lines that can be dragged, or moved with the arrow keys.

import { create } from "./page.js";

const KEY_STEPS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

/** Bring the chart's handles in step with `spec.lines`, keeping the one in the user's hand. */
export function placeLines(chart) {
  const lines = chart.spec.lines ?? [];
  const handles = [...chart.stage.querySelectorAll(".chart-line")];
  handles.slice(lines.length).forEach((handle) => handle.remove());
  lines.forEach((line, number) => {
    const handle = handles[number] ?? newHandle(chart);
    handle.line = line;
    Object.assign(handle, { ariaLabel: line.name, ariaValueMin: line.low, ariaValueMax: line.high });
    handle.title = `${line.name}: drag to change`;
    handle.style.left = `${chart.frame.left}px`;
    handle.style.width = `${chart.frame.inner}px`;
    if (!handle.classList.contains("held")) move(chart, handle, line.value);
  });
}

function newHandle(chart) {
  const handle = Object.assign(create(chart.stage, "div", "chart-line"), { role: "slider" });
  handle.tabIndex = 0;
  create(handle, "span");
  const report = () => {
    if (handle.value !== handle.line.value) chart.handlers.onDrag?.(handle.line.id, handle.value);
  };
  handle.onpointerdown = (event) => {
    handle.setPointerCapture(event.pointerId);
    handle.classList.add("held");
  };
  handle.onpointermove = (event) => {
    const y = event.clientY - chart.stage.getBoundingClientRect().top;
    if (handle.classList.contains("held")) move(chart, handle, chart.frame.valueAt(y));
  };
  handle.onlostpointercapture = () => {
    handle.classList.remove("held");
    report();
  };
  handle.onkeydown = (event) => {
    if (!KEY_STEPS[event.key]) return;
    event.preventDefault();
    move(chart, handle, handle.value + KEY_STEPS[event.key] * 0.01);
    report();
  };
  return handle;
}

function move(chart, handle, value) {
  const { low, high } = handle.line;
  handle.value = handle.ariaValueNow = +Math.min(Math.max(value, low), high).toFixed(2);
  handle.style.top = `${chart.frame.yOf(handle.value)}px`;
  handle.firstChild.textContent = `↕ ${handle.value.toFixed(2)}`;
}
