// From a spec to plotly's traces and layout. Only what is in view is handed over, a few points to
// a pixel, so that a long text draws as fast as a short one.

// These read on light and dark backgrounds alike; chart.css repeats them in the legend.
const TEAL = "rgb(47, 143, 156)";
const AMBER = "rgb(201, 130, 43)";
const GREY = "rgb(135, 130, 120)";
const faint = (colour, alpha) => colour.replace("rgb", "rgba").replace(")", `, ${alpha})`);

const STRIP_PIXELS = 15;
const MARGIN = { l: 64, r: 8, t: 6, b: 20 };

/** Where places and values lie in pixels. */
export class Frame {
  constructor(spec, [from, to], width) {
    Object.assign(this, { from, to, width, left: MARGIN.l, top: MARGIN.t });
    this.inner = width - MARGIN.l - MARGIN.r;
    this.curveWidth = spec.histograms?.length ? this.inner * 0.8 : this.inner;
    [this.low, this.high] = spec.range ?? [0, 1];
    const strips = (spec.strips?.length ?? 0) * STRIP_PIXELS;
    this.curveHeight = spec.height - MARGIN.t - MARGIN.b - strips - 4;
    this.perPixel = (this.high - this.low) / this.curveHeight;
    this.floor = this.low - (strips + 4) * this.perPixel;
  }

  /** The place drawn at `x` pixels from the left, or null outside the curve. */
  placeAt(x) {
    const share = (x - this.left) / this.curveWidth;
    return share >= 0 && share < 1 ? Math.floor(this.from + share * (this.to - this.from)) : null;
  }

  xOf(place) {
    return this.left + ((place + 0.5 - this.from) / (this.to - this.from)) * this.curveWidth;
  }

  valueAt(y) {
    return this.high - (y - this.top) * this.perPixel;
  }

  yOf(value) {
    return this.top + (this.high - value) / this.perPixel;
  }

  /** The middle of a strip, as a value. */
  stripValue(number) {
    return this.low - (4 + (number + 0.5) * STRIP_PIXELS) * this.perPixel;
  }
}

export function figure(spec, frame) {
  const { area, curve, strips = [], histograms = [] } = spec;
  const traces = [
    area && line(area.values, frame, { color: AMBER, width: 1 }, faint(AMBER, 0.22)),
    curve && line(curve.values, frame, { color: TEAL, width: 1.8 }),
    spec.marks && verticals(spec.marks, frame),
    ...strips.map((strip, number) => bar(strip.runs, frame, number)),
    ...histograms.map((each, number) => histogram(each.shares, frame, number ? AMBER : GREY)),
  ];
  const legend = [
    curve && ["curve", curve.name],
    area && ["area", area.name],
    ...histograms.map((each, number) => [number ? "second" : "first", each.name]),
  ];
  return {
    traces: traces.filter(Boolean),
    layout: layout(spec, frame),
    legend: legend.filter(Boolean),
  };
}

/** Where there are more places than pixels, the least and greatest value in each pixel. */
function line(values, frame, style, fillcolor) {
  const first = Math.max(Math.floor(frame.from) - 1, 0);
  const stop = Math.min(Math.ceil(frame.to) + 1, values.length);
  const step = Math.ceil((stop - first) / frame.curveWidth);
  const [x, y] = [[], []];
  for (let at = first; at < stop; at += step) {
    const near = values.slice(at, at + step);
    for (const value of step > 1 ? [Math.min(...near), Math.max(...near)] : near) {
      x.push(at + 1);
      y.push(value);
    }
  }
  return { x, y, mode: "lines", line: style, fill: fillcolor ? "tozeroy" : "none", fillcolor };
}

function verticals(places, frame) {
  const seen = places.filter((place) => place >= frame.from && place <= frame.to);
  const byPixel = new Map(seen.map((place) => [Math.round(frame.xOf(place)), place + 1]));
  const x = [...byPixel.values()].flatMap((place) => [place, place, null]);
  const y = x.map((_, at) => [frame.low, frame.high, null][at % 3]);
  return { x, y, mode: "lines", line: { color: AMBER, width: 1.5, dash: "dot" } };
}

/** `runs` holds the start and the end of each run in turn. */
function bar(runs, frame, number) {
  const pixel = (frame.to - frame.from) / frame.curveWidth;
  const x = [];
  for (let at = 0; at < runs.length; at += 2) {
    const [start, end] = [runs[at] + 0.5, runs[at + 1] + 0.5];
    if (end < frame.from || start > frame.to + 1) continue;
    if (x.length && start - x.at(-2) < pixel) x[x.length - 2] = end;
    else x.push(start, end, null);
  }
  const y = x.map(() => frame.stripValue(number));
  return { x, y, mode: "lines", line: { color: number ? GREY : AMBER, width: STRIP_PIXELS - 5 } };
}

/** Lying on its side beside the curve, so that one threshold line crosses both. */
function histogram(shares, frame, colour) {
  const edge = (bin) => frame.low + ((frame.high - frame.low) * bin) / shares.length;
  return {
    x: [0, ...shares.flatMap((share) => [share, share]), 0],
    y: [frame.low, ...shares.flatMap((_, bin) => [edge(bin), edge(bin + 1)]), frame.high],
    xaxis: "x2",
    mode: "lines",
    line: { color: colour, width: 1.5, dash: colour === GREY ? "dot" : "solid" },
    fill: "toself",
    fillcolor: faint(colour, 0.2),
  };
}

function layout(spec, frame) {
  const strips = spec.strips ?? [];
  const ticks = [frame.low, (frame.low + frame.high) / 2, frame.high];
  const axis = { showgrid: false, zeroline: false, automargin: false };
  return {
    width: frame.width,
    height: spec.height,
    margin: { ...MARGIN, autoexpand: false },
    showlegend: false,
    paper_bgcolor: "rgba(0, 0, 0, 0)",
    plot_bgcolor: "rgba(0, 0, 0, 0)",
    font: { family: "inherit", size: 11 },
    xaxis: {
      ...axis,
      range: [frame.from + 0.5, frame.to + 0.5],
      domain: [0, frame.curveWidth / frame.inner],
      tickformat: ",d",
      dtick: frame.to - frame.from < 20 ? 1 : undefined,
    },
    xaxis2: { ...axis, domain: [0.83, 1], rangemode: "tozero", tickformat: ".0%", nticks: 4 },
    yaxis: {
      ...axis,
      range: [frame.floor, frame.high],
      tickvals: [...ticks, ...strips.map((_, number) => frame.stripValue(number))],
      ticktext: [...ticks.map((tick) => `${+tick.toFixed(2)}`), ...strips.map(({ name }) => name)],
      ticklabelstandoff: 4,
      ticklabeloverflow: "allow",
    },
    shapes: bands([frame.low, ...(spec.bands ?? []), frame.high]),
  };
}

function bands(edges) {
  return edges.slice(1).map((edge, number) => ({
    type: "rect",
    xref: "paper",
    layer: "below",
    ...{ x0: 0, x1: 1, y0: edges[number], y1: edge },
    line: { width: 0 },
    fillcolor: faint(GREY, number % 2 ? 0.16 : 0.06),
  }));
}
