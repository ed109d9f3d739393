// Where the parts of the desk of cuts go.

import { button, el, fill } from "../desk/dom.js";
import { legend, toolbar } from "../desk/tools.js";

const MEANINGS = {
  "cut suggested": "suggested",
  "cut decided": "decided",
  read: "accepted",
  doubt: "in doubt",
  commentary: "commentary",
};

export function layOut(desk) {
  const split = () => desk.text && desk.split([desk.selection.start]);
  const title =
    "The word at the cursor begins a new document. All spans are kept, and it can be undone.";
  const { sitting } = desk;
  desk.view.overlay.append(...desk.handles);
  fill(
    desk.root,
    el(
      "header.row",
      {},
      desk.title,
      desk.progress,
      el("span.grow", {}),
      sitting.badge,
      desk.splitAll,
      button("Split into documents here", split, null, { title }),
    ),
    sitting.banner,
    desk.curve.element,
    toolbar(
      desk,
      ["Cut", "Merge", "Mark as one"],
      ["Accept", "Accept the screen", "Next doubt"],
      ["Undo", "Redo"],
      ["Keys"],
    ),
    desk.view.element,
    el("footer.row", {}, legend(MEANINGS), desk.message),
  );
}
