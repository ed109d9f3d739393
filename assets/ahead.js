// While the editor reads the first page, fetch what the desks and their charts need.

import { loadPlotly } from "./chart/page.js";

const READING_MILLISECONDS = 1000;

// A failure is left to be met by the page that needs the file.
export default function () {
  Promise.allSettled([import("./review.js"), import("./structure.js")]);
  // Starting plotly holds up the page for half a second.
  setTimeout(() => Promise.allSettled([loadPlotly()]), READING_MILLISECONDS);
}
