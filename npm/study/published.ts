// The accuracies that Liu et al. (2015) state in section 5.2 and Table 4. Their Figure 1 has no numbers.
import type { Dataset } from '../generated/bindings.js';
import type { PublishedAccuracy, Study } from './types.js';

const ACCURACIES: readonly PublishedAccuracy[] = [
  { name: 'svm', features: 'bag-of-actions', accuracy: 0.8 },
  { name: 'knn', features: 'bag-of-actions', accuracy: 0.798 },
  { name: 'lasso', features: 'bag-of-actions', accuracy: 0.908 },
  { name: 'mtl', features: 'bag-of-actions', accuracy: 0.916 },
  { name: 'gl', features: 'bag-of-actions', accuracy: 0.915 },
  { name: 'amtl', features: 'bag-of-actions', accuracy: 0.933 },
  { name: 'hmm', features: 'sequence', accuracy: 0.54 },
  { name: 'crf', features: 'sequence', accuracy: 0.95 },
  { name: 'itbn', features: 'sequence', accuracy: 0.88 },
  { name: 'amtl', features: '{1,2}-patterns', accuracy: 0.98 },
  { name: 'amtl', features: '{1,2,3}-patterns', accuracy: 0.992 },
];

/** As the reader of that format names them. The simulated kitchen has other names. */
const isOpportunity = ({ labels, actions }: Dataset) =>
  String(labels) === 'Cleanup,Coffee time,Early morning,Relaxing,Sandwich time' &&
  actions.every((action) => /^(Locomotion|Left arm|Right arm): /.test(action));

export const publishedBeside = (dataset: Dataset): Study['published'] => ({
  isSameData: isOpportunity(dataset),
  accuracies: ACCURACIES.map((entry) => ({ ...entry })),
});
