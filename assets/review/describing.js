// What an editor can say about a span: its kind, a remark, its lemma, and a shared first letter.

import { debounced, el, fill } from "../desk/dom.js";
import { toRange } from "../desk/ranges.js";
import { describe } from "./gestures.js";

export class Describing {
  #kinds = el("datalist", { id: "urai-kinds" });
  #kind = this.#field("kind", "Kind");
  #remark = this.#field("remark", "Remark");
  fields = el("div.fields", {}, this.#kind, this.#remark, this.#kinds);
  /** The gloss whose lemma is being chosen. */
  #choosing = null;

  constructor(desk) {
    this.desk = desk;
    this.#kind.setAttribute("list", this.#kinds.id);
    // A long remark is saved while it is typed, not only when the field is left.
    const save = () => this.#remark.matches(":focus") && this.#remark.onchange();
    this.#remark.oninput = debounced(save, 1000);
  }

  offer(kinds) {
    this.kinds = kinds;
    fill(
      this.#kinds,
      kinds.map((value) => el("option", { value })),
    );
  }

  show(run) {
    for (const field of [this.#kind, this.#remark]) {
      if (document.activeElement !== field) field.value = run?.[field.name] ?? "";
    }
  }

  async lemmaOf({ start, end, lemma }) {
    const request = { gloss: [start, end], model: this.desk.suggestions.number };
    const found = lemma ?? (await this.desk.sitting.ask("lemma", request, true))?.lemma;
    return found && toRange(found);
  }

  giveKind(index) {
    const kind = this.kinds[index];
    this.#describe("Set a kind", (gloss) => ({ kind: gloss.kind === kind ? "" : kind }));
  }

  focus() {
    if (this.#gloss()) this.#kind.focus();
  }

  changeLemma() {
    const [{ desk }, gloss] = [this, this.#choosing];
    if (gloss) {
      this.#choosing = null;
      const lemma = [desk.selection.start, desk.selection.end];
      const now = desk.voices.glossAt(gloss);
      if (now) desk.decide("Change a lemma", describe(now, { lemma }));
      return desk.selection.set(desk.text.unitNear(gloss.start));
    }
    this.#choosing = this.#gloss();
    if (this.#choosing)
      desk.say("Select the words that it explains, then press L again. Esc cancels.");
  }

  clearLemma() {
    this.#describe("Clear a lemma", ({ start }) => ({ lemma: [start, start] }));
  }

  /** As in கெடு|மறிவு, where the consonant of the later range's first letter ends the earlier. */
  share() {
    const { desk } = this;
    const run = desk.voices.runAt(desk.selection.start);
    if (
      !run?.start ||
      !/^[\p{L}\p{M}]\p{L}$/u.test(desk.text.slice(run.start - 1, run.start + 1))
    ) {
      return desk.say("Only a span that starts inside a word can share its first letter.");
    }
    desk.decide("Share a letter", describe(run, { shared: !run.shared }));
    desk.say(
      run.shared
        ? "The first letter is no longer shared."
        : "The first letter's consonant now goes to the words before.",
    );
  }

  cancel() {
    this.#choosing = null;
    this.desk.say("");
  }

  #gloss() {
    const gloss = this.desk.voices.glossAt(this.desk.selection.range);
    if (!gloss) this.desk.say("Put the cursor in a span of commentary first.");
    return gloss;
  }

  #describe(label, detailsFor, gloss = this.#gloss()) {
    const details = gloss && detailsFor(gloss);
    if (gloss) this.desk.decide(label, describe(gloss, details), { kind: details.kind });
  }

  #field(name, placeholder) {
    const field = el("input", {
      name,
      placeholder,
      ariaLabel: placeholder,
      dir: "auto",
      autocomplete: "off",
    });
    // A click in the text moves the selection, and the field then still belongs to this gloss.
    field.onfocus = () => (field.gloss = this.#gloss());
    field.onchange = () => {
      const gloss = field.gloss && this.desk.voices.glossAt(field.gloss);
      if (!gloss || (gloss[name] ?? "") === field.value.trim()) return;
      this.#describe(`Set a ${name}`, () => ({ [name]: field.value.trim() }), gloss);
    };
    field.onblur = () => this.desk.inspector.show();
    field.onkeydown = ({ key, isComposing }) => {
      if (key === "Escape") field.value = field.gloss?.[name] ?? "";
      if (!isComposing && (key === "Enter" || key === "Escape")) this.desk.focus();
    };
    return field;
  }
}
