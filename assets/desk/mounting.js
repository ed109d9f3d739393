// A desk as a Streamlit component.

/**
 * Streamlit calls the result again whenever its data changes. A `Desk` is made for each
 * `data.place`; it has `root`, `hear(data)`, `open()` and `close()`, and is given `wish(wish)`.
 */
export function deskComponent(Desk) {
  let desk, name;
  // While the server is away a desk keeps the edits and says so. Streamlit's dialog about that
  // would swallow the editor's keys.
  new MutationObserver(() => {
    const dialog = desk?.root.isConnected && document.querySelector("[role=dialog]");
    if (dialog?.textContent?.includes("Connection error"))
      dialog.querySelector("[aria-label=Close]")?.click();
  }).observe(document.body, { childList: true, subtree: true });

  return ({ parentElement, data, setTriggerValue }) => {
    const isNew = name !== JSON.stringify(data.place) || desk.root.parentNode !== parentElement;
    if (isNew) {
      desk?.close();
      [desk, name] = [new Desk(data.place), JSON.stringify(data.place)];
      parentElement.append(desk.root);
    }
    desk.wish = (wish) => setTriggerValue("wish", { ...wish, document: data.place.document });
    desk.hear(data);
    if (isNew) desk.open();
  };
}
