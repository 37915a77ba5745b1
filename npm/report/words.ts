import { countText as count } from '../data/words.js';
import type { ConfidenceInterval, ModelName } from '../generated/bindings.js';
import type { StudyEntry } from '../study/types.js';

export { count };

export const modelTitles: Record<ModelName, string> = {
  amtl: 'aMTL',
  svm: 'SVM',
  knn: 'kNN',
  lasso: 'Lasso',
  mtl: 'MTL',
  gl: 'GL',
  hmm: 'HMM',
  crf: 'CRF',
  itbn: 'ITBN',
};

export const entryTitle = ({ name, features }: StudyEntry) =>
  features === 'sequence' ? modelTitles[name] : `${modelTitles[name]} on ${features}`;

const hundredths = (share: number) => (share * 100).toFixed(1);

export const percent = (share: number) => `${hundredths(share)}%`;

export const percentRange = ({ low, high }: ConfidenceInterval) => `${hundredths(low)}–${hundredths(high)}`;

/** A difference of shares, in percentage points. */
export function points(difference: number): string {
  const size = hundredths(Math.abs(difference));
  return Number(size) === 0 ? size : `${difference < 0 ? '−' : '+'}${size}`;
}

export const pValue = (p: number) => (p < 0.001 ? '< 0.001' : p.toFixed(3));

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** "3", or "3 to 5" if the values differ. */
export function spread(values: number[], write: (value: number) => string = count): string {
  const [low, high] = [Math.min(...values), Math.max(...values)].map((value) => write(value));
  return low === high ? low : `${low} to ${high}`;
}
