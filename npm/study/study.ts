import { fromMatrix } from '../data/matrix.js';
import { toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { Dataset, StudyOptions, StudyResult, Trial, TrialComparison } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { type RunOptions, splitOptions } from '../runtime/job.js';
import { runUnits } from '../runtime/scheduler.js';
import { version } from '../runtime/version.js';
import { publishedBeside } from './published.js';
import type { Study, StudyEntry, StudyTest } from './types.js';

/** The core's input is the largest size of pattern, 0 for the bag of actions, or -1 for the intervals themselves. */
function featuresName(input: number): string {
  if (input <= 0) return input === 0 ? 'bag-of-actions' : 'sequence';
  return `{${Array.from({ length: input }, (_, index) => index + 1).join(',')}}-patterns`;
}

const entryOf = ({ model, input }: Trial): StudyEntry => ({ name: model, features: featuresName(input) });

const testOf = ({ first, second, ...test }: TrialComparison): StudyTest => ({
  first: entryOf(first),
  second: entryOf(second),
  ...test,
});

function studyOf(result: StudyResult, dataset: Dataset): Study {
  const { options, recordings, intervals, actions, inputs, summary } = result;
  const study: Study = {
    version,
    seed: options.seed as number,
    options,
    data: { recordings, intervals, actions, unlabelled: dataset.recordings.length - recordings },
    labels: dataset.labels,
    folds: { count: result.folds, grouped: result.grouped },
    featureSets: [...new Set(inputs.map(({ input }) => input))].map((input) => {
      const folds = inputs.filter((fold) => fold.input === input);
      return {
        features: featuresName(input),
        counts: folds.map(({ featureCount }) => featureCount),
        thresholds: folds.flatMap(({ thresholds }) => thresholds ?? []),
      };
    }),
    models: [],
    featureTests: summary.featureTests.map(testOf),
    modelTests: summary.modelTests.map(testOf),
    sequenceTests: summary.sequenceTests.map(testOf),
    reference: featuresName(result.referenceSize),
    confusion: summary.confusion.map((row) => Array.from(row)),
    relatedness: fromMatrix(result.relatedness),
    sweeps: [],
    actionErrors: [],
    toleratedErrors: result.toleratedErrors,
    published: publishedBeside(dataset),
  };
  for (const { trial, foldAccuracy, ...scores } of summary.trials) {
    const { variation, value, tolerant } = trial;
    const { accuracy, interval } = scores;
    if (variation === 'none') {
      study.models.push({ ...entryOf(trial), ...scores, foldAccuracy: Array.from(foldAccuracy) });
    } else if (variation === 'gamma' || variation === 'lambda' || variation === 'theta') {
      study.sweeps.push({ parameter: variation, value, accuracy, interval });
    } else {
      study.actionErrors.push({ kind: variation, rate: value, tolerant, accuracy, interval });
    }
  }
  study.sweeps.sort((a, b) => a.value - b.value);
  return study;
}

/**
 * Runs the experiments of Liu et al. (2015, section 5) on labelled recordings: every model on every feature set over
 * the same folds, with paired t-tests, relatedness, sweeps of the penalties and accuracy under action errors.
 * `studyReport` in `tempolearn/report` turns the result into a page.
 */
export async function study(data: DataInput, options: StudyOptions & RunOptions = {}): Promise<Study> {
  const [run, settings] = splitOptions(options);
  const core = await loadCore();
  const dataset = await toDataset(core, data);
  return runUnits(
    core,
    {
      create: 'createStudyPlan',
      parameters: [dataset, settings],
      start: 'runStudyUnit',
      count: (plan) => core.countStudyUnits(plan),
      merge: (plan, units) => studyOf(core.mergeStudyUnits(plan, units), dataset),
    },
    run,
  );
}
