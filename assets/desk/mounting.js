// A desk as a Streamlit component.

// A later wish takes the place of one that Streamlit has not yet granted.
const GRANTING_MILLISECONDS = 5000;

/**
 * Streamlit calls the result again whenever its data changes. A `Desk` is made for each
 * `data.place`; it has `root`, `hear(data)`, `open()` and `close()`, and is given `wish(wish)`.
 * A wish that `canWait` is declined just after one that cannot.
 */
export function deskComponent(Desk) {
  let desk, name;
  let askedAt = -Infinity;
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
    desk.wish = (wish) => {
      if (wish.canWait && performance.now() - askedAt < GRANTING_MILLISECONDS) return false;
      if (!wish.canWait) askedAt = performance.now();
      setTriggerValue("wish", { ...wish, document: data.place.document });
      return true;
    };
    desk.hear(data);
    if (isNew) desk.open();
  };
}
