// One layer of cuts as scd_core/text/cuts.py has it, so that an edit shows before it is saved.

import { firstWhere, indexAt, layOver, toRange } from "../desk/ranges.js";

export class Cuts {
  constructor({ made, settled, suggested }) {
    Object.assign(this, { made, settled: settled.map(toRange), suggested });
    this.#merge();
  }

  apply({ type, start, end, cuts = [] }) {
    if (type === "suggest") this.suggested = cuts;
    if (type === "decide" || type === "withdraw") {
      this.made = [...this.made.filter((cut) => cut < start || cut >= end), ...cuts];
      const range = { start, end, withdrawn: type === "withdraw" };
      this.settled = layOver(this.settled, [range]).filter(({ withdrawn }) => !withdrawn);
    }
    this.#merge();
  }

  isSettled(offset) {
    return this.settled[indexAt(this.settled, offset)]?.start <= offset;
  }

  /** The cuts from `start` to before `end`. */
  within(start, end) {
    return this.starts.slice(this.before(start), this.before(end));
  }

  /** How many cuts come before an offset. */
  before(offset) {
    return firstWhere(this.starts.length, (i) => this.starts[i] >= offset);
  }

  #merge() {
    const standing = this.suggested.filter((cut) => !this.isSettled(cut));
    this.starts = [...this.made, ...standing].sort((one, other) => one - other);
  }
}
