// Commands by key. A command is {keys, label, group, run}; one that `moves` may repeat.

import { button, dialog, el } from "./dom.js";

const SIGNS = { BracketLeft: "[", BracketRight: "]", Comma: ",", Period: ".", Slash: "/" };
const SHOWN = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };
const TYPING = "input, textarea, select, [contenteditable], [role=listbox], [role=slider]";

/** Under a layout such as Tamil, a key is known by what a US keyboard has in its place. */
function nameOf({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
  const placed =
    shiftKey && code === "Slash" ? "?" : (SIGNS[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1]);
  const name = /^[!-~]$/.test(key) ? key.toUpperCase() : (placed ?? key);
  const command = (ctrlKey || metaKey) && !altKey;
  return `${command ? "Ctrl+" : ""}${shiftKey && /^[A-Z]$/.test(name) ? "Shift+" : ""}${name}`;
}

/** Takes keys from the whole page, except while something else there has use for them. */
export function listen(root, commands, signal) {
  const byKey = new Map(commands.flatMap((command) => command.keys.map((key) => [key, command])));
  const onKey = (event) => {
    if (!root.isConnected || event.target.closest(TYPING)) return;
    if (document.querySelector("dialog[open], [role=dialog]")) return;
    if (event.key === "Enter" && event.target.closest("button, a, summary")) return;
    const command = byKey.get(nameOf(event));
    if (!command || (event.altKey && !event.ctrlKey && /^Key/.test(event.code))) return;
    event.preventDefault();
    event.stopPropagation();
    if (command.moves || !event.repeat) command.run(event);
  };
  addEventListener("keydown", onKey, { capture: true, signal });
}

export const shownKey = (key) => SHOWN[key] ?? key;

export function showKeys(root, commands) {
  const row = ({ keys, label }) =>
    el(
      "div.key",
      {},
      el("span", {}, label),
      keys.map((key) => el("kbd", {}, shownKey(key))),
    );
  const groups = [...new Set(commands.map(({ group }) => group))].map((name) =>
    el("section", {}, el("h4", {}, name), commands.filter(({ group }) => group === name).map(row)),
  );
  const close = button("Close", () => help.close(), "Esc");
  const help = dialog(root, "Keys", el("div.keys", { tabIndex: 0 }, groups), close);
}
