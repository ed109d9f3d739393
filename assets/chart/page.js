// What the chart takes from the page and adds to it.

let loading;

/** The plotly package's own copy of plotly.js, and the chart's style sheet. */
export function loadPlotly() {
  loading ??= Promise.all([
    load("script", { src: new URL("../plotly.min.js", import.meta.url) }),
    load("link", { rel: "stylesheet", href: new URL("chart.css", import.meta.url) }),
  ]).then(
    () => window.Plotly,
    (failure) => {
      loading = undefined;
      throw failure;
    },
  );
  return loading;
}

/** A new last child. Its text is never read as HTML. */
export function create(parent, tag, className = "", textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

function load(tag, properties) {
  return new Promise((onload, onerror) => {
    const element = Object.assign(document.createElement(tag), properties, { onload, onerror });
    document.head.append(element);
  });
}
