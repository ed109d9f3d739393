// Where the parts of the desk go.

import { el, fill } from "../desk/dom.js";
import { legend, tool, toolbar } from "../desk/tools.js";

const LEGEND = {
  "commentary suggested": "suggested",
  "commentary decided": "decided",
  "base suggested doubt": "in doubt",
};
const TOOLS = [
  ["Commentary", "Base text", "Split", "Merge"],
  ["Accept", "Accept to here", "Next doubt"],
  ["Undo", "Redo"],
  ["Find", "Correct", "Clean text", "Keys"],
];

export function layOut(desk) {
  const { badge, banner } = desk.sitting;
  const leaving = [tool(desk, "Back"), tool(desk, "Skip"), tool(desk, "Reviewed", "primary")];
  const side = el("aside", {}, desk.finder.element, desk.poem.element, desk.inspector.element);
  fill(
    desk.root,
    el("header.row", {}, desk.title, desk.progress, el("span.grow", {}), badge, leaving),
    banner,
    desk.curves.element,
    toolbar(desk, ...TOOLS),
    el("div.panes", {}, desk.view.element, desk.reading.element, side),
    el("footer.row", {}, legend(LEGEND), desk.message, desk.suggestions.element),
  );
}
