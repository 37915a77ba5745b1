import type { Command } from 'commander';
import { spanText } from '../../data/words.js';
import { ruleOptions, rulePredictOptions } from '../../generated/options.js';
import {
  dateText,
  type LearnOptions,
  learnRules,
  type RuleEvaluation,
  type RuleModel,
  type RulePrediction,
} from '../../index.js';
import { HOW_RULES_COMBINE } from '../../rules/rule-words.js';
import type { OptionInfo } from '../../runtime/options.js';
import { prepareExport } from '../export.js';
import { addFlags, type Flags, optionsFrom } from '../flags.js';
import { addReadFlags, warn } from '../input.js';
import { readModel } from '../models.js';
import { percent, prepareOutput, print, table } from '../output.js';
import { addWorkersFlag, runOptionsFrom } from '../progress.js';
import { prepareReport, reportOption } from '../report.js';
import { addSignalsFlag, readInputsFor, readTrainingData } from '../signals.js';

const MOST_ROWS = 20;
const MOST_REASONS = 3;
const MOST_WAIT_ROWS = 10;

const SCORES_IN_WORDS =
  'The hit rate is how often the first guess was right, and the accuracy is the mean probability given to what came. ' +
  'Lower is better for the log loss and the error.';

const learnOptions: OptionInfo[] = [
  ...ruleOptions,
  { name: 'timeLimit', type: 'number', help: 'Seconds after which the best model so far is saved.', range: 'above 0' },
];

function describeModel(model: RuleModel, flags: Flags): (string | false | undefined)[] {
  const { rules, waitRules, firstRules, chooser, horizon } = model;
  const wordsOf = ({ text, logic }: { text: string; logic: string }) => (flags.logic ? logic : text);
  const listed = rules.slice(0, MOST_ROWS);
  const scoreAlone =
    firstRules &&
    ` Alone they are right at ${percent(firstRules.hitRate)} of the training points, and all the rules at ${percent(firstRules.hitRateOfAll)}.`;
  return [
    ...model.warnings,
    `${HOW_RULES_COMBINE[chooser]} A rule can look back at the latest ${horizon} events of each action.`,
    // A weighted rule's sentence has its counts.
    chooser === 'additive'
      ? listed.map(wordsOf).join('\n')
      : table(
          ['fired', 'right', 'rule'],
          listed.map((rule) => [rule.fired, rule.right, wordsOf(rule)]),
        ),
    rules.length > MOST_ROWS &&
      `These are the first ${MOST_ROWS} of ${rules.length} rules; --json lists them all.${scoreAlone ?? ''}`,
    waitRules.length > 0 &&
      table(
        ['fired', 'the wait: median (middle 80%)'],
        waitRules.slice(0, MOST_WAIT_ROWS).map((rule) => [rule.fired, wordsOf(rule)]),
      ),
    waitRules.length > MOST_WAIT_ROWS && `These are the first ${MOST_WAIT_ROWS} of ${waitRules.length} wait rules.`,
  ];
}

async function learn(paths: string[], flags: Flags): Promise<void> {
  const write = typeof flags.out === 'string' ? await prepareOutput(flags.out) : undefined;
  const report = await prepareReport(paths, flags);
  const { data, serialize } = await readTrainingData(paths, flags);
  const settings = optionsFrom<LearnOptions>(flags, learnOptions);
  const model = await learnRules(data, { ...settings, ...runOptionsFrom(flags) });
  await write?.(serialize(model));
  await report(({ rulesReport }, page) => rulesReport(model, data, { ...page, settings }));
  const { kind, expects, toJSON, ...described } = model;
  print(flags, described, () => [...describeModel(model, flags), write && `Saved ${flags.out}.`]);
}

function describeScores({ baselines: { markov, guessing }, ...scores }: RuleEvaluation): string {
  const named = [
    ['rules', scores] as const,
    [`Markov, order ${markov.order}`, markov] as const,
    ['guessing', guessing] as const,
  ];
  return table(
    [`${scores.points} points`, 'hit rate', 'accuracy', 'coverage', 'log loss'],
    named.map(([name, each]) => [
      name,
      ...[each.hitRate, each.accuracy, each.coverage].map(percent),
      each.logLoss.toFixed(3),
    ]),
  );
}

function describeWaitScores({ waitError, waitCoverage = 0, baselines }: RuleEvaluation): string | undefined {
  if (waitError === undefined) return undefined;
  return table(
    ['waits', 'error', 'within the 80% range'],
    [
      ['rules', waitError.toFixed(3), percent(waitCoverage)],
      ['always the median', baselines.guessing.waitError?.toFixed(3)],
    ],
  );
}

async function predict(modelPath: string, paths: string[], flags: Flags): Promise<void> {
  const save = await prepareExport(flags.out);
  const model = await readModel(modelPath, 'rules');
  const data = await readInputsFor(model, paths, flags);
  const { onProgress } = runOptionsFrom(flags);
  const result = await model.predict(data, { ...optionsFrom<object>(flags, rulePredictOptions), onProgress });
  warn(result.warnings);
  const reasonsAt = (index: number) => result.explain(index).because.slice(0, MOST_REASONS);
  const rowOf = ({ recording, time, outcomes: [likeliest], actual, hit, wait }: RulePrediction, index: number) => ({
    ...(recording !== undefined && { recording }),
    time: data.dates ? dateText(time) : time,
    predicted: likeliest.text,
    probability: likeliest.probability,
    actual: actual.text,
    hit,
    ...(flags.explain === true && {
      why: reasonsAt(index)
        .map(({ rule }) => rule.text)
        .join(' '),
    }),
    ...(result.waitError !== undefined && { wait: wait?.median, waitLow: wait?.low, waitHigh: wait?.high }),
  });
  await save(() => result.predictions.map(rowOf));

  const { explain, predictions, ...scores } = result;
  const explained = () => predictions.map((prediction, index) => ({ ...prediction, because: reasonsAt(index) }));
  print(flags, flags.json && { ...scores, predictions: flags.explain ? explained() : predictions }, () => {
    const summary = [describeScores(result), describeWaitScores(result), SCORES_IN_WORDS];
    if (flags.out) return [...summary, `Saved ${result.points} predictions in ${flags.out}.`];
    const rows = predictions.slice(0, MOST_ROWS).map(rowOf);
    const cells = rows.map(({ waitLow, waitHigh, ...row }) => ({
      ...row,
      probability: percent(row.probability),
      hit: row.hit ? 'yes' : 'no',
      ...(row.wait !== undefined && { wait: spanText(row.wait, model.expects?.unit === 'seconds') }),
    }));
    return [
      table(Object.keys(cells[0]), cells.map(Object.values)),
      result.points > MOST_ROWS && `These are the first ${MOST_ROWS} predictions; --out saves them all.`,
      ...summary,
    ];
  });
}

export function addRuleCommands(program: Command): void {
  const learning = program
    .command('learn <files...>')
    .description('Evolve rules that predict what starts next in a stream, and when.')
    .option('--out <model>', 'Save the model to this file.')
    .option('--logic', 'Show the rules as logic instead of English.')
    .action(learn);
  addReadFlags(addSignalsFlag(addWorkersFlag(addFlags(learning, [...learnOptions, reportOption]))));

  const predicting = program
    .command('predict <model> <files...>')
    .description('Predict each event of a stream from its past, and score the predictions.')
    .option('--explain', 'Say which rules fired for each prediction.')
    .option('--out <file>', 'Save the predictions as CSV, JSON or JSON Lines.')
    .action(predict);
  addReadFlags(addFlags(predicting, rulePredictOptions));
}
