// Where the parts of the desk of cuts go.

import { button, el, fill } from "../desk/dom.js";

const LEGEND = [
  ["cut suggested", "suggested"],
  ["cut decided", "decided"],
  ["read", "accepted"],
  ["doubt", "in doubt"],
  ["commentary", "commentary"],
];

export function layOut(desk) {
  const tool = (name) => {
    const { label, keys, run } = desk.commands.find((command) => command.button === name);
    const properties = { className: "plain", title: `${label} (${keys.join(" or ")})` };
    return button(name, () => desk.layers && run(), keys[0].length === 1 ? keys[0] : null, properties);
  };
  const tools = (...names) => el("div.tools", {}, names.map(tool));
  const splitHere = button("Split into documents here", () => desk.layers && desk.split([desk.selection.start]));
  splitHere.title = "The word at the cursor begins a new document. All spans are kept, and it can be undone.";
  desk.view.overlay.append(...desk.handles);
  fill(
    desk.root,
    el("header.row", {}, desk.title, desk.progress, el("span.grow", {}), desk.sitting.badge, desk.splitAll, splitHere),
    desk.sitting.banner,
    desk.curve.element,
    el(
      "div.row",
      { role: "toolbar" },
      tools("Cut", "Merge", "Mark as one"),
      tools("Accept", "Accept the screen", "Next doubt"),
      tools("Undo", "Redo"),
      tools("Keys"),
    ),
    desk.view.element,
    el("footer.row", {}, el("span.legend", {}, LEGEND.map(([className, name]) => el("span", { className }, name))), desk.message),
  );
}
