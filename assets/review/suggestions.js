// Suggestions and the model that makes them. A newer model is offered, never put in unasked.

import { button, counted, el, fill, oneAtATime, pause } from "../desk/dom.js";
import { layOver } from "../desk/ranges.js";
import { toSpan } from "./voices.js";

const POLL_MILLISECONDS = 1500;
const NOTHING_TO_GO_BY =
  "No suggestions yet. Give the known poem, or mark this document and press Reviewed: Urai learns from it.";

// The choice of detector lasts from one document to the next.
let prefersOther = false;

export class Suggestions {
  element = el("div.row.models", {});
  /** The model on screen, and those that the project offers: the one in use, then the other. */
  model = null;
  isAwaited = true;
  #status = { models: [] };
  #wanted;
  #isFresh = true;

  constructor(desk) {
    this.desk = desk;
  }

  get number() {
    return this.#wanted ?? this.model?.number;
  }

  /** Decode again around the decisions. `isFresh` says that the text is new on screen. */
  refresh(isFresh = false) {
    this.#isFresh ||= isFresh;
    this.#fetch();
  }

  /** What needs a look, in the order of the text. */
  toCheck() {
    const { doubt = [], changed = [] } = this.desk.highlights;
    return layOver(changed, doubt).filter((range) => this.#isUndecided(range));
  }

  worst(count) {
    const doubts = (this.desk.highlights.doubt ?? []).filter((range) => this.#isUndecided(range));
    return doubts.sort((one, other) => other.expected - one.expected).slice(0, count);
  }

  useOther() {
    const other = this.#status.models.find(({ paper }) => paper !== this.model?.paper);
    if (other) this.#use(other);
    else
      this.desk.say("The other detector is trained once a document with commentary is reviewed.");
  }

  useNewer() {
    if (this.#newer) this.#use(this.#newer);
    else this.desk.say("There is no newer model.");
  }

  async watch() {
    const { desk } = this;
    let listed;
    while (desk.root.isConnected) {
      const status = await desk.sitting.ask("status", {}, true);
      if (status) {
        const [before] = [this.#status, (this.#status = status)];
        desk.hear(status);
        if (status.trouble && status.trouble !== before.trouble) desk.say(status.trouble);
        if (before.working && !status.working) desk.curves.refresh(true);
        // The queue is Streamlit's. A rerun would close a dialog, so it waits for the text's focus.
        listed ??= status.working ? 0 : status.project;
        if (!status.working && listed !== status.project && desk.view.element.matches(":focus")) {
          if (desk.wish({ for: "queue", canWait: true })) listed = status.project;
        }
        this.#show();
      }
      await pause(POLL_MILLISECONDS);
    }
    desk.close();
  }

  get #newer() {
    const { number, paper } = this.model ?? {};
    return this.#status.models.find((model) => model.paper === paper && model.number !== number);
  }

  #use(model) {
    prefersOther = model.paper !== this.#status.models[0].paper;
    this.#wanted = model.number;
    this.refresh();
  }

  #isUndecided(range) {
    return this.desk.voices.piecesIn(range).some(({ by }) => by === "model");
  }

  #fetch = oneAtATime(async () => {
    const { desk } = this;
    const model = this.number ?? (prefersOther ? "other" : null);
    const answer = await desk.sitting.ask("suggest", { model });
    this.isAwaited = false;
    if (answer?.checksum !== desk.text.checksum) return;
    const [isFresh, isOther] = [this.#isFresh, answer.model.number !== this.model?.number];
    [this.model, this.#isFresh] = [answer.model, false];
    if (this.#wanted === model) this.#wanted = undefined;
    if (answer.suggestions) this.#take(answer, isFresh, isOther);
    else if (isFresh && !desk.voices.glosses.length) desk.say(NOTHING_TO_GO_BY);
    this.#show();
    desk.curves.refresh(isFresh || isOther);
    desk.root.dataset.suggested = Number(desk.root.dataset.suggested ?? 0) + 1;
  });

  #take({ suggestions, doubts, notices }, isFresh, isOther) {
    const { desk } = this;
    const changed = desk.voices.suggest(suggestions.map(toSpan));
    desk.accepting.forget(changed);
    desk.highlights.doubt = doubts.map(([start, end, expected]) => ({ start, end, expected }));
    desk.highlights.changed = isFresh ? [] : changed.map((range) => desk.text.trimmed(range));
    desk.changed();
    const passages = counted(changed.length, "passage");
    if (isFresh) notices.length && desk.say(notices.join(" "));
    else if (isOther) desk.say(`This model reads ${passages} differently.`);
    else if (changed.length) desk.say(`The suggestions changed in ${passages}.`);
  }

  #show() {
    const { model } = this;
    const { models, working } = this.#status;
    const key = JSON.stringify([model, models, working, this.desk.poem.text]);
    if (!model || key === this.element.shown) return;
    this.element.shown = key;
    const own = model.number ? `model ${model.number}` : this.desk.poem.text && "the known poem";
    const learnt = model.reviewed ? `, from ${counted(model.reviewed, "document")}` : "";
    const choice = (one) => {
      const ariaPressed = String(one.paper === model.paper);
      return button(one.title, () => this.#use(one), null, { className: "plain", ariaPressed });
    };
    fill(
      this.element,
      working && el("span.faint", {}, "Learning…"),
      this.#newer && button("Use the newer model", () => this.useNewer(), "U"),
      el("span.faint", {}, own ? `Suggested by ${own}${learnt}` : "No model yet"),
      models.length > 1 && models.map(choice),
    );
  }
}
