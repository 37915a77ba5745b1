import type { Matrix, Recognition } from '../generated/bindings.js';
import { TempolearnError } from '../runtime/error.js';
import type { Recognized } from './types.js';

export const rowOf = ({ columns, values }: Matrix, row: number) => values.subarray(row * columns, (row + 1) * columns);

/** Unlike assignment, `fromEntries` keeps a class called __proto__. */
export const byClass = (classes: readonly string[], values: ArrayLike<number>): Record<string, number> =>
  Object.fromEntries(classes.map((name, at) => [name, values[at]]));

export function classIndex(classes: readonly string[], label: string): number {
  const index = classes.indexOf(String(label));
  if (index >= 0) return index;
  throw new TempolearnError(
    'invalid-option',
    `The label "${label}" is not one of the model's ${classes.length} classes, such as "${classes[0]}".`,
  );
}

export function recognizedAt(
  found: Recognition,
  classes: readonly string[],
  row: number,
  recording: string,
): Recognized {
  const probabilities = rowOf(found.probabilities, row);
  return {
    recording,
    label: classes[found.labels[row]],
    probability: probabilities[found.labels[row]],
    familiar: found.familiar[row] === 1,
    probabilities: byClass(classes, probabilities),
    scores: byClass(classes, rowOf(found.scores, row)),
    unknownIntervals: found.unknownIntervals[row],
  };
}
