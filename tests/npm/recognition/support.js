import { expect } from 'vitest';
import { randomNumbers } from '../../../demo-data/random.js';

export { randomNumbers };

/**
 * Recordings whose classes have the same actions, equally long: "ab" is a and then b, "ba" the reverse, and in "both"
 * they overlap. `sizes` has the number of each. A `length` of 0 makes instants, and `wrong` is a share of false labels.
 */
export function orderedRecordings(sizes, { seed = 1, length = 4, wrong = 0 } = {}) {
  const random = randomNumbers(seed);
  const labels = Object.keys(sizes);
  const starts = { ab: [0, 6], ba: [6, 0], both: [2, 4] };
  return labels.flatMap((kind) =>
    Array.from({ length: sizes[kind] }, (_, index) => {
      const recording = `${kind}-${index}`;
      const label = random() < wrong ? labels[Math.floor(random() * labels.length)] : kind;
      const times = { a: starts[kind][0] + random(), b: starts[kind][1] + random(), c: 10 * random() };
      return Object.entries(times).map(([action, start]) => ({ recording, label, action, start, end: start + length }));
    }).flat(),
  );
}

/** The same rows, with the labels dealt out again among the recordings. */
export function withShuffledLabels(rows, seed) {
  const random = randomNumbers(seed);
  const labelOf = new Map(rows.map(({ recording, label }) => [recording, label]));
  const deck = [...labelOf.values()];
  for (const recording of labelOf.keys()) labelOf.set(recording, deck.splice(random() * deck.length, 1)[0]);
  return rows.map((row) => ({ ...row, label: labelOf.get(row.recording) }));
}

export async function accuracyOn(recognizer, rows) {
  const labelOf = new Map(rows.map(({ recording, label }) => [recording, label]));
  const answers = await recognizer.recognize(rows);
  return answers.filter(({ recording, label }) => label === labelOf.get(recording)).length / answers.length;
}

export const expectRefusal = (promise, code, message) =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
