import { bars, heatMap, palette } from '../charts/index.js';
import type { Evaluation } from '../recognition/cross-validate.js';
import { FULL_WIDTH, fitInMatrix } from './layout.js';
import { card, cards, html, savableFigure, table, warningLines } from './markup.js';
import { methodsSection } from './methods.js';
import { page, type TrainingReportOptions } from './page.js';
import { count, percent, percentRange, sum } from './words.js';

const MOST_FOLDS_DRAWN = 30;
const MOST_MISTAKES = 20;

function labelSection({ classes, perClass, confusion }: Evaluation) {
  const drawn = fitInMatrix(confusion);
  const cells = drawn.flatMap((row) =>
    drawn.map((column) => ({ row: classes[row], column: classes[column], value: confusion[row][column] || undefined })),
  );
  return {
    title: 'Label by label',
    body: [
      drawn.length < classes.length &&
        html`<p>Only the ${drawn.length} commonest of the ${classes.length} labels are drawn.</p>`,
      savableFigure('True label (row) and recognised label (column)', (title) =>
        heatMap(cells, { ...FULL_WIDTH, title }),
      ),
      table(
        'Recall is the share of a label’s recordings that were recognised, and precision the share of its answers that were right',
        ['Label', 'Recordings', 'Recall', 'Precision', 'F1'],
        perClass.map(({ label, recall, precision, f1 }, at) => [
          label,
          count(sum(confusion[at])),
          ...[recall, precision, f1].map(percent),
        ]),
      ),
    ],
  };
}

function mistakeSection({ predictions }: Evaluation) {
  const mistakes = predictions
    .filter(({ label, predicted }) => label !== predicted)
    .sort((a, b) => b.probability - a.probability);
  return (
    mistakes.length > 0 && {
      title: 'The mistakes',
      body: [
        html`<p>A confident mistake is worth a look: the recording may have the wrong label.</p>`,
        table(
          `${mistakes.length > MOST_MISTAKES ? `${MOST_MISTAKES} of ${count(mistakes.length)}` : 'All of them'}, the most confident first`,
          ['Recording', 'Label', 'Recognised as', 'Probability'],
          mistakes
            .slice(0, MOST_MISTAKES)
            .map(({ recording, label, predicted, probability }) => [recording, label, predicted, percent(probability)]),
        ),
      ],
    }
  );
}

/** The result of `crossValidate` as the text of one HTML page, which holds no script and loads nothing. */
export function evaluationReport(
  result: Evaluation,
  { title = 'How well the labels are recognised', settings = {} }: TrainingReportOptions = {},
): string {
  const { accuracy, interval, balancedAccuracy, calibrationError, classes, confusion, folds, grouped, predictions } =
    result;
  const commonest = Math.max(...confusion.map(sum)) / predictions.length;
  const lead = html`<p>${count(predictions.length)} recordings with ${classes.length} labels were each recognised by a
model that had not seen them. Always answering with the commonest label would score ${percent(commonest)}.
${interval.low <= commonest && 'The accuracy is not shown to be better than that.'}</p>
${cards([
  card(percent(accuracy), 'accuracy', `95% interval: ${percentRange(interval)}%`),
  card(percent(balancedAccuracy), 'balanced accuracy', 'Every label counts alike'),
  card(
    `${(100 * calibrationError).toFixed(1)} points`,
    'calibration error',
    'How far its confidence is from how often it is right',
  ),
])}${warningLines(result.warnings)}`;
  const rows = [
    { name: 'All folds', value: accuracy, ...interval },
    ...folds
      .slice(0, MOST_FOLDS_DRAWN)
      .map((fold, at) => ({ name: `Fold ${at + 1} (${fold.tested})`, value: fold.accuracy, color: palette[8] })),
  ];
  const method = `The recogniser, which weighs temporal patterns (after Liu et al., 2015), was tested by ${folds.length}-fold
cross-validation, with the labels spread evenly over the folds${grouped ? ' and each group kept in one fold' : ''}. Each fold
found its patterns and chose its settings from its training recordings alone. The interval is Wilson’s (1927), which
treats the recordings as independent.${grouped ? '' : ' The folds did not keep people apart: if one person made several recordings, the accuracy for a new person may be lower.'}`;
  const sections = [
    {
      title: 'Fold by fold',
      body: savableFigure('Accuracy, with the number of recordings tested', (title) =>
        bars(rows, { ...FULL_WIDTH, title, xDomain: [0, 1], format: 'percent' }),
      ),
    },
    labelSection(result),
    mistakeSection(result),
    methodsSection({ paragraphs: [method], settings, isSeeded: true, references: ['liu', 'wilson'] }),
  ];
  return page({ command: 'evaluate', title, lead, sections });
}
