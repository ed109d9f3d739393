// Edits wait here, and in the browser's storage, until the server says that they are on disk.

import { call, reasonOf } from "./api.js";
import { oneAtATime } from "./dom.js";

export const RETRY_MILLISECONDS = 1000;
const outboxes = new Map();

addEventListener("beforeunload", (event) => {
  if ([...outboxes.values()].some((outbox) => outbox.edits.length)) event.preventDefault();
});

/** This tab's outbox for a document. It takes over what a tab that was closed left unsent. */
export async function outboxFor(path, place) {
  const prefix = `urai:${JSON.stringify([path, place])}`;
  for (const [other, outbox] of outboxes) {
    if (other !== prefix && !outbox.edits.length) outboxes.delete(other);
  }
  if (!outboxes.has(prefix)) {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    const { held } = keys.length ? await navigator.locks.query() : {};
    const left = keys.find((key) => !held.some(({ name }) => name === key));
    outboxes.set(prefix, new Outbox(path, place, prefix, JSON.parse(localStorage.getItem(left))));
  }
  return outboxes.get(prefix);
}

class Outbox {
  /** Why the edits are not saved, if they have been tried. */
  trouble = null;
  /** The document has been changed elsewhere, and the editor must choose. */
  stale = false;
  onChange = () => {};
  onSaved = () => {};
  #waiting = [];
  #release = null;

  constructor(path, place, prefix, left) {
    Object.assign(this, { path, place, client: crypto.randomUUID(), sequence: 0, edits: [] }, left);
    this.key = prefix + this.client;
  }

  add(edit) {
    this.edits.push({ ...edit, sequence: ++this.sequence });
    this.#keep();
    this.send();
  }

  /** Resolves when all is on disk. */
  emptied() {
    return new Promise((resolve) => (this.edits.length ? this.#waiting.push(resolve) : resolve()));
  }

  /** Go on from the document's present revision, with the edits that `keep` picks. */
  settle(revision, keep) {
    Object.assign(this, { revision, stale: false, trouble: null, edits: this.edits.filter(keep) });
    this.#keep();
    this.send();
  }

  send = oneAtATime(async () => {
    if (!this.edits.length || this.stale) return;
    const { client, revision, edits } = this;
    let receipt;
    try {
      receipt = await call(this.path, { ...this.place, client, revision, edits });
    } catch (error) {
      Object.assign(this, { trouble: reasonOf(error), stale: Boolean(error.stale) });
      setTimeout(this.send, RETRY_MILLISECONDS);
      return this.onChange();
    }
    this.edits = this.edits.filter((edit) => edit.sequence > receipt.sequence);
    Object.assign(this, { revision: receipt.revision, trouble: null });
    this.onSaved(receipt);
    this.#keep();
  });

  #keep() {
    const { client, sequence, revision, edits } = this;
    if (edits.length) {
      // The lock tells other tabs that this one is alive, and will send its own edits.
      if (!this.#release) {
        const released = new Promise((release) => (this.#release = release));
        navigator.locks.request(this.key, () => released);
      }
      try {
        localStorage.setItem(this.key, JSON.stringify({ client, sequence, revision, edits }));
      } catch {
        // The storage is full. The edits are still sent, and closing the tab still asks first.
      }
    } else {
      localStorage.removeItem(this.key);
      this.#release?.();
      this.#release = null;
      for (const resolve of this.#waiting.splice(0)) resolve();
    }
    this.onChange();
  }
}
