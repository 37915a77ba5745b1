import type { Dataset } from '../generated/bindings.js';

/** A gap counts as a tool's step only if the median interval is this many times longer. */
const STEPS_IN_AN_INTERVAL = 10;
const FEWEST_GAPS = 5;
/** Gaps that differ by less than this share differ only by rounding. */
const SAME_GAP = 0.002;

/** From each end to the next start in its recording, or 0 if there is none. */
function gapsOf({ start, end, offsets }: Dataset): Float64Array {
  const gaps = new Float64Array(end.length);
  for (let recording = 0; recording + 1 < offsets.length; recording++) {
    const last = offsets[recording + 1];
    for (let row = offsets[recording]; row < last; row++) {
      let [next, beyond] = [row, last];
      while (next < beyond) {
        const middle = (next + beyond) >> 1;
        if (start[middle] < end[row]) next = middle + 1;
        else beyond = middle;
      }
      gaps[row] = next < last ? start[next] - end[row] : 0;
    }
  }
  return gaps;
}

/**
 * Some tools end a state one frame or millisecond before the next starts, so that "meets" comes out as "before". If
 * most intervals end the same short time before a start, this gives a sentence that suggests it as the tolerance.
 */
export function toleranceHint(dataset: Dataset): string | undefined {
  const { start, end } = dataset;
  const countWhere = (holds: (row: number) => boolean) => {
    let count = 0;
    for (let row = 0; row < end.length; row++) if (holds(row)) count++;
    return count;
  };
  const gaps = gapsOf(dataset);
  const half = countWhere((row) => end[row] > start[row]) / 2;
  // Only intervals that last have a gap, so one that most of them share wins a vote (Boyer and Moore 1981).
  let [leader, lead] = [0, 0];
  const isLike = (gap: number) => Math.abs(gap - leader) <= SAME_GAP * leader;
  for (const gap of gaps) {
    if (gap === 0) continue;
    if (lead === 0) leader = gap;
    lead += isLike(gap) ? 1 : -1;
  }
  const gap = Number(leader.toPrecision(3));
  const count = countWhere((row) => gaps[row] > 0 && isLike(gaps[row]));
  const longEnough = countWhere((row) => end[row] - start[row] >= STEPS_IN_AN_INTERVAL * gap);
  if (count < Math.max(FEWEST_GAPS, half) || longEnough < half) return undefined;
  return (
    `${count} of ${start.length} intervals end exactly ${gap} before the next starts, which counts as "before". If ` +
    `they are meant to meet, set tolerance to ${gap}.`
  );
}
