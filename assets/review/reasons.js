// "Why?": the evidence on the word at the cursor.

import { el, fill } from "../desk/dom.js";

// Once asked for, the reasons follow the cursor, also from one document to the next.
let isWanted = false;

export class Reasons {
  element = el("div.reasons", { hidden: !isWanted });

  constructor(desk) {
    this.desk = desk;
  }

  toggle() {
    isWanted = !isWanted;
    this.element.hidden = !isWanted;
    this.show();
  }

  async show() {
    const { sitting, selection, suggestions } = this.desk;
    const at = selection.start;
    const answer = isWanted && (await sitting.ask("why", { at, model: suggestions.number }));
    if (answer && at === selection.start) fill(this.element, answer.reasons.map(paragraph));
  }
}

function paragraph([heading, statement, quotation]) {
  const quoted = quotation && el("span.quoted", {}, quotation);
  return el("p", {}, el("b", {}, `${heading}. `), statement, quoted);
}
