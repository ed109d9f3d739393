// The cursor and the selection. They snap to units, or to letters while Alt is held.

export class Selection {
  /** `onChange(how)` hears "key", "drag", or "mouse" when the button is let go. */
  constructor(view, onChange) {
    Object.assign(this, { view, onChange });
    this.anchor = this.head = { start: 0, end: 0 };
    view.page.onmousedown = (event) => this.#press(event);
  }

  get start() {
    return Math.min(this.anchor.start, this.head.start);
  }

  get end() {
    return Math.max(this.anchor.end, this.head.end);
  }

  get range() {
    return { start: this.start, end: this.end };
  }

  set(range, how = "key", extend = false) {
    this.head = { start: range.start, end: range.end };
    if (!extend) this.anchor = this.head;
    if (how === "key") this.view.reveal(range.start);
    this.onChange(how);
  }

  /** Commands for `listen` in keys.js. */
  get commands() {
    const text = () => this.view.text;
    const jump = (index) => (event) => this.set(text().unit(index), "key", event.shiftKey);
    return [
      { keys: ["ArrowLeft"], label: "Previous word", run: (event) => this.#step(-1, event) },
      { keys: ["ArrowRight"], label: "Next word", run: (event) => this.#step(1, event) },
      { keys: ["ArrowUp"], label: "Line above", run: (event) => this.#line(-1, event) },
      { keys: ["ArrowDown"], label: "Line below", run: (event) => this.#line(1, event) },
      { keys: ["Home"], label: "First word", run: jump(0) },
      { keys: ["End"], label: "Last word", run: jump(Infinity) },
      {
        keys: ["Ctrl+A"],
        label: "Select all",
        run: () => this.set({ start: 0, end: text().length }),
      },
      { keys: ["Ctrl+C"], label: "Copy", run: () => this.#copy() },
    ].map((command) => ({
      ...command,
      group: "Move (Shift selects, Alt goes by letters)",
      moves: true,
    }));
  }

  #copy() {
    const elsewhere = getSelection().toString();
    navigator.clipboard.writeText(elsewhere || this.view.text.slice(this.start, this.end));
  }

  #step(toRight, { shiftKey, altKey }) {
    const { text } = this.view;
    const { start, end } = this.head;
    const forward = toRight > 0 !== this.view.isRightToLeft(start);
    let next = text.unit(forward ? text.index(end) : text.index(start) - 1);
    if (altKey) {
      const isLetter = text.letter(start).end === end;
      next = text.letter(isLetter ? (forward ? end : start - 1) : forward ? start : end - 1);
      if (!isLetter && shiftKey && this.anchor === this.head) this.anchor = text.letter(start);
    }
    this.set(next, "key", shiftKey);
  }

  #line(direction, { shiftKey, altKey }) {
    if (!this.view.text.length) return;
    this.view.reveal(this.head.start);
    const height = parseFloat(getComputedStyle(this.view.page).lineHeight);
    for (let lines = 1; lines < 6; lines++) {
      const distance = direction * lines * height;
      const middle = () => this.view.box(this.head.start).top + height / 3 + distance;
      const frame = this.view.element.getBoundingClientRect();
      if (middle() < frame.top || middle() > frame.bottom) this.view.element.scrollTop += distance;
      const next = this.view.hit(this.view.box(this.head.start).left + 2, middle(), altKey);
      if (next && (next.start - this.head.start) * direction > 0) {
        return this.set(next, "key", shiftKey);
      }
    }
  }

  #press(event) {
    if (event.button) return;
    const follow = (range, extend) => range && this.set(range, "drag", extend);
    follow(this.view.hit(event.clientX, event.clientY, event.altKey), event.shiftKey);
    drag(
      this.view,
      event,
      (range) => follow(range, true),
      () => this.onChange("mouse"),
    );
  }
}

/** Follows the mouse over the text until its button is let go, scrolling at the edges. */
export function drag(view, press, onMove, onDrop) {
  press.preventDefault();
  getSelection().removeAllRanges();
  view.element.focus({ preventScroll: true });
  view.element.classList.add("dragging");
  const ended = new AbortController();
  const move = ({ clientX, clientY, altKey }) => {
    const { top, bottom } = view.element.getBoundingClientRect();
    const y = Math.min(Math.max(clientY, top + 8), bottom - 8);
    view.element.scrollTop += clientY - y;
    const range = view.hit(clientX, y, altKey);
    if (range) onMove(range);
  };
  const drop = () => {
    ended.abort();
    view.element.classList.remove("dragging");
    onDrop();
  };
  addEventListener("mousemove", move, { signal: ended.signal });
  addEventListener("mouseup", drop, { signal: ended.signal });
}
