import { bars } from '../charts/index.js';
import type { RuleScores } from '../rules/types.js';
import { PUBLISHED_GENERATIONS } from '../study/reproduction-published.js';
import type { Experiment, ExperimentName, Reproduction } from '../study/reproduction-types.js';
import { exactRuns, experimentTitle, isGame, METHOD_TITLES, publishedExactRuns } from '../study/reproduction-words.js';
import { FULL_WIDTH } from './layout.js';
import { type Content, card, cards, html, type Section, savableFigure, table } from './markup.js';
import { methodsSection } from './methods.js';
import { page, type ReportOptions } from './page.js';
import { count, percent, spread, sum } from './words.js';

const METHODS = ['paper', 'default'] as const;

const TASKS: Record<ExperimentName, { title: string; task: string }> = {
  snap: {
    title: 'Snap',
    task: 'Someone says “play”, two cards go down, and then “equals” or “different” is said. The model predicts each word.',
  },
  uno: {
    title: 'Uno',
    task: 'As in snap, but a card has a colour and a shape, and the word is “same”, “colour”, “shape” or “nothing”.',
  },
  path: {
    title: 'The path',
    task: 'People walk one at a time along a path that forks. The model predicts which of six cameras sees someone next.',
  },
  overlap: {
    title: 'Overlapping walkers',
    task:
      'The models of the path, which only ever saw one person at a time, now watch a scene that holds two people on ' +
      'average. Nothing says who is who.',
  },
};

function totals(experiments: Experiment[]): Content {
  const games = experiments.filter(isGame);
  const share = (exact: number[], runs: number[]) => `${sum(exact)} of ${sum(runs)}`;
  return cards([
    card(
      share(
        games.map(({ published }) => published.exact ?? 0),
        games.map(({ published }) => published.of ?? 0),
      ),
      'runs of the card games were exact in the paper',
      'On its own data, leaving out the first test items',
    ),
    METHODS.map((method) =>
      card(
        share(
          games.map((game) => game[method].exact),
          games.map((game) => game[method].runs.length),
        ),
        `were exact here with ${METHOD_TITLES[method].toLowerCase()}`,
        'On simulated data, counting every test point',
      ),
    ),
  ]);
}

function overviewSection(experiments: Experiment[]): Section {
  const rows = experiments.flatMap((experiment) => {
    const name = experimentTitle(experiment);
    const evolved = METHODS.map((method) => {
      const { accuracy, runs } = experiment[method];
      const accuracies = runs.map((run) => run.accuracy);
      const range = { low: Math.min(...accuracies), high: Math.max(...accuracies) };
      return { name, series: METHOD_TITLES[method], value: accuracy, ...range };
    });
    return [...evolved, { name, series: METHOD_TITLES.markov, value: experiment.markov.accuracy }];
  });
  return {
    title: 'All experiments',
    body: [
      html`<p>A model predicts at each <b>point</b> where a word or a sighting starts. <b>Coverage</b> is the share of points
at which it gave the true outcome any probability. <b>Accuracy</b> is the mean probability that it gave to the true
outcome. Those are the paper’s two measures. The <b>hit rate</b> is the share of points at which its likeliest outcome was
the true one, and a run is <b>exact</b> if that is all of them. “Noisy” describes the training data; test data is clean.</p>`,
      savableFigure('Mean accuracy, with a line from the worst run to the best', (title) =>
        bars(rows, { ...FULL_WIDTH, title, xDomain: [0, 1], format: 'percent' }),
      ),
    ],
  };
}

function scoresTable(experiment: Experiment): Content {
  const ifGame = (cell: string) => (isGame(experiment) ? [cell] : []);
  const cells = (means: RuleScores, runs: RuleScores[] = []) =>
    (['coverage', 'accuracy', 'hitRate'] as const).map((measure) => {
      const range = spread(
        runs.map((run) => run[measure]),
        percent,
      );
      const mean = percent(means[measure]);
      return html`${mean}${runs.length > 1 && range !== mean && html`<small>${range}</small>`}`;
    });
  return table(
    experimentTitle(experiment),
    ['Method', 'Coverage', 'Accuracy', 'Hit rate', 'Rules', ...ifGame('Exact runs')],
    [
      ...METHODS.map((method) => {
        const result = experiment[method];
        return [
          html`${METHOD_TITLES[method]}<small>population ${count(result.population)}</small>`,
          ...cells(result, result.runs),
          spread(result.runs.map(({ rules }) => rules.length)),
          ...ifGame(exactRuns(result)),
        ];
      }),
      [METHOD_TITLES.markov, ...cells(experiment.markov), '', ...ifGame('')],
      ...(isGame(experiment) ? [['Published, on other data', '', '', '', '', publishedExactRuns(experiment)]] : []),
    ],
  );
}

const firstRunsRules = (experiment: Experiment) =>
  METHODS.map(
    (method) => html`<details><summary>${METHOD_TITLES[method]}: the rules of the first run</summary>
<ol>${experiment[method].runs[0].rules.map((rule) => html`<li>${rule}</li>`)}</ol></details>`,
  );

function taskSection(experiments: Experiment[]): Section {
  const [{ name, bestHitRate }] = experiments;
  const { title, task } = TASKS[name];
  return {
    title,
    body: [
      html`<p>${task} ${bestHitRate !== undefined && `Chance decides the way, so one who knew the routes would have a hit rate of ${percent(bestHitRate)}.`}</p>`,
      experiments.map((experiment) => [
        scoresTable(experiment),
        html`<p><b>In the paper:</b> ${experiment.published.text}</p>`,
        firstRunsRules(experiment),
      ]),
    ],
  };
}

function reproductionMethods({ options, experiments }: Reproduction): Section {
  const sizes = experiments
    .filter(({ name, noise }) => name !== 'overlap' && noise === 0)
    .map(({ name, paper: { runs } }) => {
      const [training, test] = (['trainingPoints', 'testPoints'] as const).map((key) => runs.map((run) => run[key]));
      return `${spread(training)} and ${spread(test)} for ${TASKS[name].title.toLowerCase()}`;
    });
  return methodsSection({
    paragraphs: [
      `Each run has a training stream and a test stream of its own, which the methods share; the paper made all its runs
on one pair. Without noise, the numbers of training and test points are ${sizes.join('; ')}. Those are the paper’s sizes, except that it
tested the path on 46 points. In noisy card games a tenth of the rounds lose a card, lose “play” or get a wrong word. On the
noisy path a tenth of the sightings are missed or given to a wrong camera. The tables give means over the runs, and below
them the worst run and the best.`,
      `The paper’s method ran for ${options.generations} generations${options.generations === PUBLISHED_GENERATIONS ? '' : `, where the paper ran ${PUBLISHED_GENERATIONS}`}. Its variables range over the
latest ${options.horizon} intervals, where the paper’s range over the whole history. Where its rules are silent it falls
back on the frequencies of the outcomes, where the paper’s models predict nothing, so its coverage is higher than theirs
would be. The package’s docs/reference/rules-paper.md lists every departure.`,
      `Our default ran with no option set but the seed and, for the cards, the target. It was designed with these simulators
in view, which favours it. For overlapping walkers it learns extra rules from overlaid copies of its training stream. The
Markov model is of variable order.`,
      `The paper’s data was hand-made card games and a film of a real path, and we have neither. What is quoted from it comes
from the text of its sections 6 and 7. The numbers in its table of scores were not available to us.`,
    ],
    settings: options,
    isSeeded: true,
    references: ['allen', 'bennett'],
  });
}

/** The result of `reproduce` as the text of one HTML page, which holds no script and loads nothing. */
export function reproductionReport(
  reproduction: Reproduction,
  { title = 'The experiments on temporal rules' }: ReportOptions = {},
): string {
  const { experiments } = reproduction;
  const lead = html`<p>Bennett and Magee (2008) evolved rules that predict two card games and people on a path. Here their
experiments are repeated on <b>simulated data</b>, with their method and with tempolearn’s default. What they report is
from other data, so compare the pattern of the results rather than single numbers.</p>
${totals(experiments)}`;
  const tasks = Object.keys(TASKS).map((task) => taskSection(experiments.filter(({ name }) => name === task)));
  const sections = [overviewSection(experiments), ...tasks, reproductionMethods(reproduction)];
  return page({ command: 'reproduce', title, lead, sections });
}
