// The sections that compare models and features.
import { bars, lines, palette } from '../charts/index.js';
import type { Study, StudyEntry, StudyModel, StudyTest } from '../study/types.js';
import { accuracyAxis, FULL_WIDTH } from './layout.js';
import { card, figure, html, type Section, table } from './markup.js';
import { entryTitle, modelTitles, percent, percentRange, points, pValue } from './words.js';

const SIGNIFICANCE = 0.05;
const [BLUE, GREY] = [palette[0], palette[8]];

const isSequence = (model: StudyEntry) => model.features === 'sequence';
const isSignificant = (test: StudyTest) => test.adjustedP < SIGNIFICANCE;
const marked = (test: StudyTest, text: string) => (isSignificant(test) ? html`<mark>${text}</mark>` : text);

const testTable = (caption: string, tests: StudyTest[], title: (test: StudyTest) => string) =>
  table(
    caption,
    ['Comparison', 'Difference in points', '95% interval', 'p', 'Adjusted p'],
    tests.map((test) => [
      title(test),
      marked(test, points(test.difference)),
      `${points(test.interval.low)} to ${points(test.interval.high)}`,
      pValue(test.p),
      pValue(test.adjustedP),
    ]),
  );

/** The three numbers to take away. All are fixed in advance or favour the baseline, so none flatters aMTL. */
export function findings(study: Study) {
  const largest = study.sequenceTests[0].first.features;
  const ours = study.models.find(({ name, features }) => name === 'amtl' && features === largest) as StudyModel;
  const lead = (test: StudyTest, rival: string) =>
    card(
      `${points(test.difference)} points`,
      `against ${rival}`,
      `${isSignificant(test) ? 'Significant' : 'Not significant'}; adjusted p: ${pValue(test.adjustedP)}`,
    );
  const overBag = study.featureTests.find(
    ({ first, second }) => first.features === largest && second.features === 'bag-of-actions',
  ) as StudyTest;
  const closest = study.sequenceTests.reduce((best, test) => (test.difference < best.difference ? test : best));
  return html`<ul class="findings">
${card(percent(ours.accuracy), entryTitle(ours), `Accuracy; 95% interval: ${percentRange(ours.interval)}%`)}
${lead(overBag, 'counting actions')}
${lead(closest, `${entryTitle(closest.second)}, the best sequence model`)}
</ul>`;
}

export function overallSection(study: Study): Section {
  const rows = [...study.models.filter(isSequence), ...study.models.filter(({ name }) => name === 'amtl')].map(
    (model) => ({
      name: entryTitle(model),
      value: model.accuracy,
      ...model.interval,
      color: isSequence(model) ? GREY : BLUE,
    }),
  );
  return {
    title: 'Patterns against sequence models',
    inPaper: 'Table 4',
    body: [
      html`<p>HMM, CRF and ITBN read the intervals themselves. aMTL reads how much of a recording shows each pattern. As in
the paper, it has one window and fixed penalties here; <code>tempolearn evaluate</code> measures the tuned recogniser
that <code>train</code> gives by default.</p>`,
      figure('Accuracy, with 95% intervals', (title) =>
        bars(rows, { ...FULL_WIDTH, title, xDomain: [0, 1], format: 'percent' }),
      ),
      testTable(
        `${entryTitle(study.sequenceTests[0].first)} against each`,
        study.sequenceTests,
        (test) => `aMTL − ${entryTitle(test.second)}`,
      ),
    ],
  };
}

export function sizeSection(study: Study): Section {
  const grid = study.models.filter((model) => !isSequence(model));
  const sets = study.featureSets.map(({ features }) => features);
  const cell = (model: StudyModel) => {
    const isBest = grid.every((other) => other.features !== model.features || other.accuracy <= model.accuracy);
    const accuracy = percent(model.accuracy);
    return html`${isBest ? html`<b>${accuracy}</b>` : accuracy}<small>${percentRange(model.interval)}</small>`;
  };
  const curves = grid.map(({ name, features, accuracy }) => ({ x: features, y: accuracy, series: modelTitles[name] }));
  return {
    title: 'Do larger patterns help?',
    inPaper: 'Figure 1 and Table 1',
    body: [
      html`<p>The bag of actions counts how often each action occurs. A 1-pattern measures how long it is in view, a
2-pattern adds how two actions lie in time, and so on.</p>`,
      figure('Accuracy by pattern size', (title) =>
        lines(curves, { ...FULL_WIDTH, title, ...accuracyAxis(grid.map(({ accuracy }) => accuracy)) }),
      ),
      table(
        'Accuracy, with 95% intervals; the best of each row is in bold',
        ['Features', ...new Set(grid.map(({ name }) => modelTitles[name]))],
        sets.map((features) => [features, ...grid.filter((model) => model.features === features).map(cell)]),
      ),
      testTable(
        'aMTL on one feature set against another',
        study.featureTests,
        ({ first, second }) => `${first.features} − ${second.features}`,
      ),
    ],
  };
}

export function modelSection({ modelTests, featureSets }: Study): Section {
  const cell = (test: StudyTest) =>
    html`${marked(test, points(test.difference))}<small>${pValue(test.p)} · ${pValue(test.adjustedP)}</small>`;
  return {
    title: 'Does the model matter?',
    inPaper: 'Table 2',
    body: [
      html`<p>aMTL learns how the labels are related and selects patterns for all of them together. MTL does only the
first, GL only the second, and Lasso selects for each label alone.</p>`,
      table(
        'The lead of aMTL in points; beneath it, p and adjusted p',
        ['Features', ...new Set(modelTests.map(({ second }) => `over ${modelTitles[second.name]}`))],
        featureSets.map(({ features }) => [
          features,
          ...modelTests.filter(({ first }) => first.features === features).map(cell),
        ]),
      ),
    ],
  };
}
