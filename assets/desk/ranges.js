// Layers: sorted arrays of {start, end} that do not overlap. Offsets count code points.

/** The first index below `length` at which `test` holds, given that it holds from there on. */
export function firstWhere(length, test) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the range that holds `offset`, or else of the next one. */
export const indexAt = (layer, offset) => firstWhere(layer.length, (i) => layer[i].end > offset);

export function overlapping(layer, start, end) {
  const stop = firstWhere(layer.length, (i) => layer[i].start >= end);
  return layer.slice(indexAt(layer, start), stop);
}

export function clipped(range, start, end) {
  if (start <= range.start && range.end <= end) return range;
  const shared = range.shared && start <= range.start;
  return { ...range, start: Math.max(range.start, start), end: Math.min(range.end, end), shared };
}

/** The layer `upper`, with `lower` showing wherever it leaves a gap. */
export function layOver(lower, upper) {
  const layer = [];
  let [next, reached] = [0, 0];
  const showUpTo = (end) => {
    for (; reached < end && next < lower.length && lower[next].start < end; next++) {
      if (lower[next].end > reached) layer.push(clipped(lower[next], reached, end));
      if (lower[next].end > end) break;
    }
  };
  for (const range of upper) {
    showUpTo(range.start);
    layer.push(range);
    reached = range.end;
  }
  showUpTo(Infinity);
  return layer;
}

/** What one of two layers covers and the other does not. */
export function difference(one, other) {
  const edges = Int32Array.from(
    [...one, ...other].flatMap(({ start, end }) => [start, end]),
  ).sort();
  const layer = [];
  for (let i = 0; i < edges.length; i += 2) {
    if (edges[i] < edges[i + 1]) layer.push({ start: edges[i], end: edges[i + 1] });
  }
  return layer;
}

export const toRange = ([start, end]) => ({ start, end });
