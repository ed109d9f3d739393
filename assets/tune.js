// The Tune page's chart, above the passages that it plots. Each leads to the other.

import { drawChart, showRange } from "./chart.js";
import { create } from "./chart/page.js";

const views = new WeakMap();

export default function ({ parentElement, data, setTriggerValue }) {
  if (!views.has(parentElement)) views.set(parentElement, new View(parentElement));
  const view = views.get(parentElement);
  view.highlight(data);
  drawChart(view.chart, data.chart, {
    onHover: (place) => view.point(place),
    onPick: (place) => view.scrollTo(place),
    onDrag: (line, value) => setTriggerValue("dragged", { line, value }),
  });
}

class View {
  words = [];

  constructor(parent) {
    this.chart = create(parent, "div");
    const key = create(parent, "div", "tune-key");
    create(key, "span", "found", "Found as commentary");
    create(key, "span", "wrong", "Differs from your review");
    this.text = create(parent, "div", "tune-text");
    this.text.onclick = ({ target }) => {
      const place = this.words.indexOf(target);
      if (place >= 0) showRange(this.chart, place - 60, place + 60);
    };
  }

  highlight({ texts, found, truth }) {
    const written = JSON.stringify(texts);
    if (written !== this.written) this.#write(texts);
    this.written = written;
    this.words.forEach((word, place) => {
      word.classList.toggle("found", found[place] === 1);
      word.classList.toggle("wrong", found[place] !== truth[place]);
    });
  }

  point(place) {
    this.pointed?.classList.remove("pointed");
    this.pointed = this.words[place];
    this.pointed?.classList.add("pointed");
  }

  scrollTo(place) {
    this.text.scrollTop = this.words[place].offsetTop - this.text.clientHeight / 3;
  }

  /** Each text is a gap, a word, a gap and so on. */
  #write(texts) {
    this.text.replaceChildren();
    this.text.scrollTop = 0;
    this.words = [];
    for (const pieces of texts) {
      const paragraph = Object.assign(create(this.text, "p"), { dir: "auto" });
      pieces.forEach((piece, at) => {
        if (at % 2) this.words.push(create(paragraph, "span", "", piece));
        else paragraph.append(piece);
      });
    }
  }
}
