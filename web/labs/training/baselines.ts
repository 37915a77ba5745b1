import type { ModelName } from 'tempolearn';
import { connect, type Run } from '../../engine/client.js';
import type { Score } from './engine/evaluation.js';
import type { Query } from './engine/query.js';

const engine = connect('training');

/** The options that each of the paper's baselines reads. The quick ones come first. */
function baselinesFor({ lambda, gamma, theta, ...features }: Query['options']) {
  return Object.entries({
    itbn: {},
    hmm: {},
    mtl: { ...features, lambda, gamma },
    gl: { ...features, gamma, theta },
    knn: features,
    svm: features,
    crf: {},
    lasso: { ...features, gamma, theta },
  }) as [ModelName, Query['options']][];
}

export type BaselineScore = { model: ModelName } & Pick<Score, 'accuracy' | 'interval'>;

/** Cross-validates one baseline after another, and shows each as it comes. */
export async function scoreBaselines({ source, options }: Query, run: Run, show: (scores: BaselineScore[]) => void) {
  const baselines = baselinesFor(options);
  let scores: BaselineScore[] = [];
  for (const [done, [model, own]] of baselines.entries()) {
    show(scores);
    const onProgress: Run['onProgress'] = ({ stage, fraction }) =>
      run.onProgress({ stage, fraction: (done + fraction) / baselines.length });
    scores = [
      ...scores,
      { model, ...(await engine.scoreBaseline({ source, options: own, model }, { ...run, onProgress })) },
    ];
  }
  return scores;
}
