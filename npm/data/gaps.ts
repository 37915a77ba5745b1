import type { Dataset } from '../generated/bindings.js';

/** A gap counts as a tool's step only if the median interval is this many times longer. */
const STEPS_IN_AN_INTERVAL = 10;
const FEWEST_GAPS = 5;

/**
 * Some tools end a state one frame or millisecond before the next starts, so that "meets" comes out as "before". If
 * most intervals end the same short time before a start, this gives a sentence that suggests it as the tolerance.
 */
export function toleranceHint({ start, end, offsets }: Dataset): string | undefined {
  const counts = new Map<number, number>();
  const lengths = end.map((time, row) => time - start[row]).filter((length) => length > 0);
  const shortGap = lengths.sort()[lengths.length >> 1] / STEPS_IN_AN_INTERVAL;
  for (let recording = 0; recording + 1 < offsets.length; recording++) {
    const [first, last] = [offsets[recording], offsets[recording + 1]];
    let next = first;
    for (const time of end.slice(first, last).sort()) {
      while (next < last && start[next] < time) next++;
      if (next === last || start[next] === time || start[next] - time > 2 * shortGap) continue;
      const gap = Number((start[next] - time).toPrecision(3));
      if (gap <= shortGap) counts.set(gap, (counts.get(gap) ?? 0) + 1);
    }
  }
  const [gap, count] = [...counts].find(([, times]) => times >= Math.max(FEWEST_GAPS, lengths.length / 2)) ?? [];
  if (gap === undefined) return undefined;
  return (
    `${count} of ${start.length} intervals end exactly ${gap} before the next starts, which counts as "before". If ` +
    `they are meant to meet, set tolerance to ${gap}.`
  );
}
