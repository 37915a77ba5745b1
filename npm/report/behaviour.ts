// The sections that look inside aMTL on the reference features.
import { heatMap, lines } from '../charts/index.js';
import type { Study, StudyAccuracy } from '../study/types.js';
import { accuracyAxis, FULL_WIDTH, fitInMatrix, HALF_WIDTH, THIRD_WIDTH } from './layout.js';
import { figure, html, type Section, sideBySide } from './markup.js';

const MOST_LABELS_SIDE_BY_SIDE = 7;

const band = ({ accuracy, interval }: StudyAccuracy) => ({ y: accuracy, ...interval });
const axisFor = (points: StudyAccuracy[]) => accuracyAxis(points.map(({ interval }) => interval.low));

export function labelSection({ labels, relatedness, confusion, reference }: Study): Section {
  const drawn = fitInMatrix(confusion);
  const cells = (valueAt: (row: number, column: number) => number | undefined) =>
    drawn.flatMap((row) =>
      drawn.map((column) => ({ row: labels[row], column: labels[column], value: valueAt(row, column) })),
    );
  const isSmall = drawn.length <= MOST_LABELS_SIDE_BY_SIDE;
  const size = isSmall ? HALF_WIDTH : { ...FULL_WIDTH, fontSize: 12 };
  const figures = [
    figure('Relatedness, from −1 (orange) to 1 (blue)', (title) =>
      heatMap(
        cells((row, column) => (row === column ? undefined : relatedness[row][column])),
        { ...size, title, max: 1, format: (value) => value.toFixed(2).replace('-', '−') },
      ),
    ),
    figure('True label (row) and recognised label (column)', (title) =>
      heatMap(
        cells((row, column) => confusion[row][column] || undefined),
        { ...size, title },
      ),
    ),
  ];
  return {
    title: 'How the labels are related',
    inPaper: 'Table 3',
    body: [
      html`<p>Two labels are related above 0 when aMTL weighs the same ${reference} for both, and below 0 when what
speaks for one speaks against the other, as it does for labels that it must work to tell apart.
${drawn.length < labels.length && `Only the ${drawn.length} commonest of the ${labels.length} labels are drawn.`}</p>`,
      isSmall ? sideBySide(figures) : figures,
    ],
  };
}

const penalties = { gamma: 'γ: small weights', lambda: 'λ: relatedness', theta: 'θ: few patterns' } as const;

export function sweepSection({ sweeps, options, reference }: Study): Section | undefined {
  if (sweeps.length === 0) return;
  const chart = (parameter: keyof typeof penalties) =>
    figure(penalties[parameter], (title) =>
      lines(
        sweeps.filter((point) => point.parameter === parameter).map((point) => ({ x: point.value, ...band(point) })),
        {
          ...THIRD_WIDTH,
          ...axisFor(sweeps),
          title,
          xLabel: parameter,
          xScale: 'log',
          cursor: options[parameter] || undefined,
        },
      ),
    );
  return {
    title: 'How much the penalties matter',
    inPaper: 'Figure 2',
    body: [
      html`<p>Accuracy of aMTL on ${reference} as one penalty varies, with 95% intervals. The dashed line is the value
that the rest of the study uses.</p>`,
      sideBySide([chart('gamma'), chart('lambda'), chart('theta')]),
    ],
  };
}

const errorTitles = { dropped: 'Dropped', mislabelled: 'Mislabelled', shifted: 'Shifted in time' } as const;

export function errorSection({ actionErrors, toleratedErrors, reference }: Study): Section | undefined {
  if (actionErrors.length === 0) return;
  const chart = (kind: keyof typeof errorTitles) =>
    figure(errorTitles[kind], (title) =>
      lines(
        actionErrors
          .filter((point) => point.kind === kind)
          .map((point) => ({ x: point.rate * 100, series: point.tolerant ? 'tolerant' : 'plain', ...band(point) })),
        { ...THIRD_WIDTH, ...axisFor(actionErrors), title, xLabel: `% of intervals ${kind}` },
      ),
    );
  return {
    title: 'When the actions have errors',
    body: [
      html`<p>Accuracy of aMTL on ${reference} when simulated errors are put into the test recordings, with 95%
intervals. Tolerant training also learns from copies of its recordings with errors of all three kinds, as
<code>train --action-errors ${toleratedErrors}</code> does.</p>`,
      sideBySide([chart('dropped'), chart('mislabelled'), chart('shifted')]),
    ],
  };
}
