// Correcting a typo in the selection.

import { button, dialog, el } from "../desk/dom.js";

export function retype(desk) {
  const { start, end } = desk.selection;
  const typed = desk.text.slice(start, end);
  const field = el("textarea", {
    value: typed,
    rows: 3,
    dir: "auto",
    ariaLabel: "The corrected text",
  });
  // A text field turns every line end into a line feed.
  const lineEnd = typed.match(/\r\n?/)?.[0] ?? "\n";
  const shown = field.value;
  const save = () => {
    box.close();
    if (field.value === shown) return;
    const change = differing([...typed], [...field.value.toWellFormed().replaceAll("\n", lineEnd)]);
    const range = { start: start + change.before, end: end - change.after };
    desk.edit({
      type: "retype",
      label: "Correct the text",
      ...range,
      text: change.text,
      reloads: true,
    });
  };
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    save();
  };
  const buttons = [
    button("Correct", save, "Enter", { className: "primary" }),
    button("Cancel", () => box.close(), "Esc"),
  ];
  const hint = el("p.faint", {}, "Spans follow the change. Shift+Enter starts a new line.");
  const box = dialog(desk.root, "Correct the text", field, hint, el("div.row", {}, buttons));
  field.select();
}

/** Only what differs is replaced, so that boundaries elsewhere in the selection stay. */
function differing(old, now) {
  let [before, after] = [0, 0];
  const most = Math.min(old.length, now.length);
  while (before < most && old[before] === now[before]) before++;
  while (before + after < most && old.at(-1 - after) === now.at(-1 - after)) after++;
  return { before, after, text: now.slice(before, now.length - after).join("") };
}
