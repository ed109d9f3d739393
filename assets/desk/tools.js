// Commands, and the buttons that are made from them.

import { button, el } from "./dom.js";

/** `keys` are parted by spaces. A command with a `button` name can be put in a toolbar. */
export const command = (keys, label, run, button) => ({
  keys: keys.split(" "),
  label,
  run,
  button,
});

export const grouped = (group, commands) => commands.map((one) => ({ ...one, group }));

export function tool(desk, name, className = "plain") {
  const { label, keys, run } = desk.commands.find((one) => one.button === name);
  const hint = /^([A-Z?]|Enter)$/.test(keys[0]) ? keys[0] : null;
  const title = `${label} (${keys.join(" or ")})`;
  return button(name, (event) => desk.text && run(event), hint, { className, title });
}

/** Each group is a list of button names. */
export function toolbar(desk, ...groups) {
  const tools = (names) =>
    el(
      "div.tools",
      {},
      names.map((name) => tool(desk, name)),
    );
  return el("div.row", { role: "toolbar" }, groups.map(tools));
}

/** `meanings` says in words what each CSS class shows. */
export function legend(meanings) {
  const sample = ([className, meaning]) => el("span", { className }, meaning);
  return el("span.legend", {}, Object.entries(meanings).map(sample));
}
