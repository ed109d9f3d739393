// While the editor reads the first page, fetch what the desks and their charts need.

import { loadPlotly } from "./chart/page.js";

const READING_MILLISECONDS = 1000;

export default function () {
  import("./review.js");
  import("./structure.js");
  // Starting plotly holds up the page for half a second.
  setTimeout(loadPlotly, READING_MILLISECONDS);
}
