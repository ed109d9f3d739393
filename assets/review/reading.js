// The cleaned text, in place of the editor.

import { Text } from "../desk/text.js";
import { TextView } from "../desk/view.js";

export class Reading {
  #view = new TextView(() => []);
  element = Object.assign(this.#view.element, { hidden: true, ariaLabel: "The cleaned text" });

  constructor(desk) {
    this.desk = desk;
  }

  get isOpen() {
    return !this.element.hidden;
  }

  async toggle() {
    const { desk } = this;
    if (this.isOpen) {
      this.element.hidden = true;
      desk.say("");
      return desk.focus();
    }
    await desk.sitting.outbox.emptied();
    const answer = await desk.sitting.ask("reading", { model: desk.suggestions.number });
    if (!answer) return;
    const text = Text.plain(answer.text);
    this.element.hidden = false;
    this.#view.show(text);
    this.#view.reveal(
      Math.floor((text.length * desk.view.visible().start) / (desk.text.length || 1)),
      0.04,
    );
    this.element.focus({ preventScroll: true });
    desk.say("The cleaned text. R or Esc goes back.");
  }

  /** An editing key while this is shown: the arrows scroll, and the rest only remind. */
  pass({ key } = {}) {
    const distance = { ArrowUp: -60, ArrowDown: 60, Home: -1e9, End: 1e9 }[key];
    if (distance) this.element.scrollTop += distance;
    else this.desk.say("Go back with R or Esc to edit.");
  }
}
