// What train, recognize and evaluate print for people.
import { listed } from '../data/words.js';
import type {
  Data,
  Evaluation,
  Explanation,
  FoldResult,
  Recognized,
  Recognizer,
  SeriesData,
  SignalEncoder,
  WeighedPattern,
} from '../index.js';
import { spread } from '../report/words.js';
import { percent, table } from './output.js';

/** Wider tables of class by class would wrap. */
const MOST_MATRIX_CLASSES = 15;
const PATTERNS_FOR_EACH_CLASS = 3;
const STATISTICS_NAMED = 3;

type Fit = Pick<FoldResult, 'thresholds' | 'multiTask'>;

const rangeText = (values: number[]) => spread(values, String);

/** What someone should know before they quote the result of these fits. */
function caveats(fits: Fit[]): string[] {
  const thresholds = fits.flatMap((fit) => fit.thresholds ?? []);
  const gaps = fits.flatMap(({ multiTask }) => (multiTask && !multiTask.solver.converged ? multiTask.solver.gap : []));
  const notes: string[] = [];
  if (thresholds.some(({ raised }) => raised)) {
    notes.push(
      `To fit --max-patterns, the thresholds were raised: --min-recordings ${rangeText(thresholds.map((each) => each.minRecordings))}, --min-support ${rangeText(thresholds.map((each) => each.minSupport))}.`,
    );
  }
  if (gaps.length > 0) {
    notes.push(
      `The solver stopped up to ${percent(Math.max(...gaps))} short of the optimum. Raise --max-iterations to go on.`,
    );
  }
  return notes;
}

function classMatrix(title: string, classes: readonly string[], cells: (string | number)[][]): string | false {
  const rows = cells.map((row, at) => [`${at + 1} ${classes[at]}`, ...row]);
  return classes.length <= MOST_MATRIX_CLASSES && table([title, ...classes.map((_, at) => `${at + 1}`)], rows);
}

export function evaluationText(result: Evaluation): (string | false)[] {
  const { accuracy, interval, folds, predictions, perClass } = result;
  const scores = perClass.map(({ label, count, precision, recall, f1 }) => [
    label,
    count,
    ...[precision, recall, f1].map(percent),
  ]);
  return [
    [
      `Accuracy ${percent(accuracy)} (95% interval ${percent(interval.low)} to ${percent(interval.high)}) on ${predictions.length} recordings, in ${folds.length} folds${result.grouped ? ' that keep groups together' : ''}.`,
      `By fold: ${folds.map((fold) => percent(fold.accuracy)).join(' ')}`,
      `Balanced accuracy ${percent(result.balancedAccuracy)}, macro F1 ${percent(result.macroF1)}, calibration error ${percent(result.calibrationError)}.`,
      ...caveats(folds),
    ].join('\n'),
    table(['class', 'recordings', 'precision', 'recall', 'F1'], scores),
    classMatrix('true \\ predicted', result.classes, result.confusion),
  ];
}

/** The shared patterns, and then those of each class. */
export function tellingPatterns(recognizer: Recognizer): WeighedPattern[] {
  if (!recognizer.weighsPatterns) return [];
  return [
    ...recognizer.sharedPatterns(PATTERNS_FOR_EACH_CLASS),
    ...recognizer.classes.flatMap((label) => recognizer.specificPatterns(label, PATTERNS_FOR_EACH_CLASS)),
  ];
}

function cuttingText({ series }: SignalEncoder): string {
  const [{ smoothing, standardize }] = series;
  const steps = [
    ...(smoothing ? [`smoothed over ${smoothing}`] : []),
    ...(standardize ? ['centred and scaled in each recording'] : []),
    `cut into ${rangeText(series.map(({ levels }) => levels.length + 1))} levels${series.some(({ slopes }) => slopes.length > 0) ? ' and trends' : ''}`,
  ];
  return `Its signals (${series.map(({ name }) => name).join(', ')}) are ${steps.join(', then ')}.`;
}

export function trainingText(recognizer: Recognizer, patterns: WeighedPattern[], path: string): (string | false)[] {
  const { model, classes, summary, relatedness, signals } = recognizer;
  const rows = patterns.map((pattern) => [pattern.classes.join(', '), pattern.text]);
  const related = relatedness?.map((row) => row.map((value) => value.toFixed(2)));
  return [
    [
      `Trained ${model} on ${summary.recordings} recordings of ${classes.length} classes, and saved it to ${path}.`,
      ...(summary.thresholds ? [`It uses ${summary.patterns} of ${summary.minedPatterns} frequent patterns.`] : []),
      ...(summary.statistics.length > 0
        ? [`It also uses ${listed(summary.statistics, String, STATISTICS_NAMED)}.`]
        : []),
      ...(signals ? [cuttingText(signals)] : []),
      ...caveats([summary]),
    ].join('\n'),
    rows.length > 0 && table(['speaks for', 'pattern'], rows),
    related !== undefined && classMatrix('relatedness', classes, related),
  ];
}

const UNFAMILIAR = 'not like the training recordings, so the label is a guess';

export function answersText(answers: Recognized[], data: Data | SeriesData): (string | false)[] {
  const rows = answers.map(({ recording, label, probability, familiar }) => [
    recording,
    label,
    percent(probability),
    familiar ? 'yes' : 'no',
  ]);
  const strangers = answers.filter(({ familiar }) => !familiar).length;
  const named = 'series' in data ? data.series : [...data.intervals, ...(data.recordings ?? [])];
  const truth = new Map(
    named.flatMap(({ recording = '', label }) => (label ? [[String(recording), String(label)]] : [])),
  );
  const right = answers.filter(({ recording, label }) => truth.get(recording) === label).length;
  return [
    table(['recording', 'label', 'probability', 'familiar'], rows),
    strangers > 0 && `${strangers} of ${answers.length} ${strangers === 1 ? 'is' : 'are'} ${UNFAMILIAR}.`,
    truth.size > 0 &&
      `${right} of ${truth.size} (${percent(right / truth.size)}) have the label that the file gives them.`,
  ];
}

export function explanationText(explanation: Explanation): (string | false)[] {
  const { recording, label, probability, familiar, rival, margin, baseline, reasons, objections } = explanation;
  const signed = (value: number) => `${value > 0 ? '+' : ''}${value.toFixed(3)}`;
  const rows = [...reasons, ...objections].map(({ contribution, text }) => [signed(contribution), text]);
  const rest = [...reasons, ...objections].reduce((left, { contribution }) => left - contribution, margin - baseline);
  const name = recording || 'The recording';
  return [
    `${name} is ${label} (${percent(probability)}), ahead of ${rival} by ${margin.toFixed(3)}.`,
    !familiar && `It is ${UNFAMILIAR}.`,
    table(
      ['adds', 'reason'],
      [...rows, [signed(rest), 'all smaller reasons together'], [signed(baseline), 'the typical recording']],
    ),
  ];
}
