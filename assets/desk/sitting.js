// One document open at a desk: loading it, saving edits to it, and saying whether they are saved.

import { call, reasonOf } from "./api.js";
import { button, counted, el, fill, pause } from "./dom.js";
import { RETRY_MILLISECONDS, outboxFor } from "./outbox.js";
import { Text } from "./text.js";

export class Sitting {
  badge = el("span.saving", { role: "status" });
  banner = el("div.banner", { role: "alert", hidden: true });

  /**
   * `desk` names the actions on the server, and `place` is {project, document}. The listener has
   * `load(state, unsaved)` for the whole document, `saved(receipt)` and `say(message)`.
   */
  constructor(desk, place, listener, signal) {
    Object.assign(this, { desk, place, listener, signal });
  }

  /** An answer about this document, or null, with the reason shown, if there is none. */
  async ask(action, request = {}, quietly = false) {
    try {
      const answer = await call(`${this.desk}/${action}`, { ...this.place, ...request });
      return this.signal.aborted ? null : answer;
    } catch (error) {
      if (!quietly && !this.signal.aborted) this.listener.say(reasonOf(error));
      return null;
    }
  }

  async open() {
    const outbox = await outboxFor(`${this.desk}/save`, this.place);
    this.outbox = outbox;
    outbox.onChange = () => this.#report();
    outbox.onSaved = (receipt) => this.signal.aborted || this.#saved(receipt);
    await outbox.send();
    while (!(await this.reload()) && !this.signal.aborted) await pause(RETRY_MILLISECONDS);
    this.#report();
  }

  /** Shows the document as it is on disk, unless the editor has got ahead of that meanwhile. */
  async reload() {
    const { outbox } = this;
    const before = [outbox.sequence, outbox.edits.length].join();
    const state = await this.ask("open", { checksum: this.text?.checksum });
    if (!state || (this.text && before !== [outbox.sequence, outbox.edits.length].join()))
      return null;
    if (!outbox.edits.length) outbox.revision = state.revision;
    this.#load(state);
    return state;
  }

  /** Offsets mean something only in the text that they were taken from, so each edit names it. */
  send(edit) {
    this.outbox.add({ ...edit, checksum: this.text.checksum });
  }

  #load(state) {
    if ("text" in state) this.text = new Text(state);
    const unsaved = this.outbox.edits.filter(({ checksum }) => checksum === this.text.checksum);
    this.listener.load(state, unsaved);
  }

  #saved(receipt) {
    if (!this.text) return;
    if (receipt.state) this.#load(receipt.state);
    this.listener.saved(receipt);
    if (receipt.remarks.length) this.listener.say(receipt.remarks.join(" "));
  }

  #report() {
    const { edits, trouble, stale } = this.outbox;
    const unsaved = `${counted(edits.length, "edit")} not saved`;
    this.badge.textContent = !edits.length ? "Saved" : trouble ? unsaved : "Not saved yet";
    this.badge.dataset.state = !edits.length ? "saved" : trouble ? "failing" : "saving";
    this.banner.hidden = !trouble;
    if (!stale)
      return fill(this.banner, `${unsaved}: ${trouble}. This tab keeps them and tries again.`);
    // An undo sent now would take back the other tab's work, not this one's.
    const ownWork = (edit) => !["undo", "redo"].includes(edit.type);
    fill(
      this.banner,
      el("span", {}, `${unsaved}: this document has been changed elsewhere, as in another tab.`),
      button("Lay my edits over it", () => this.#settle(ownWork)),
      button("Discard my edits", () => this.#settle(() => false)),
    );
  }

  async #settle(keep) {
    const state = await this.ask("open");
    if (!state) return;
    this.outbox.settle(state.revision, keep);
    this.#load(state);
  }
}
