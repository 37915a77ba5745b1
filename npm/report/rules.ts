import { bars, palette, type TransitionRow, transitionDiagram } from '../charts/index.js';
import type { DataInput } from '../data/types.js';
import { listed } from '../files/common/wording.js';
import { HOW_RULES_COMBINE } from '../rules/rule-words.js';
import type { Rule, RuleModel, RulePrediction } from '../rules/types.js';
import { FULL_WIDTH, fitInDiagram } from './layout.js';
import { card, cards, html, savableFigure, table, warningLines } from './markup.js';
import { describeData, methodsSection } from './methods.js';
import { page, type TrainingReportOptions } from './page.js';
import { count, percent } from './words.js';

const MOST_RULES_LISTED = 100;
const MOST_RULES_DRAWN = 15;

const ruleTable = (what: string, rules: Pick<Rule, 'text' | 'fired'>[]) =>
  table(
    `The ${rules.length > MOST_RULES_LISTED ? `first ${MOST_RULES_LISTED} of ${count(rules.length)} ` : ''}rules for ${what}`,
    ['Rule', 'Fired'],
    rules.slice(0, MOST_RULES_LISTED).map(({ text, fired }, at) => [`${at + 1}. ${text}`, count(fired)]),
  );

/** The directly-follows graph of process mining. */
function successionSection(predictions: RulePrediction[]) {
  const steps = new Map<string, TransitionRow>();
  for (const [at, { recording, actual }] of predictions.entries()) {
    const previous = predictions[at - 1];
    if (!previous || previous.recording !== recording) continue;
    const key = JSON.stringify([previous.actual.text, actual.text]);
    const step = steps.get(key) ?? { from: previous.actual.text, to: actual.text, value: 0 };
    step.value++;
    steps.set(key, step);
  }
  const rows = fitInDiagram([...steps.values()].sort((a, b) => b.value - a.value));
  return (
    rows.length > 0 && {
      title: 'What follows what',
      body: savableFigure(
        `How often one outcome came straight after another${rows.length < steps.size ? `: ${rows.length} common pairs of ${count(steps.size)}` : ''}`,
        (title) => transitionDiagram(rows, { ...FULL_WIDTH, title }),
      ),
    }
  );
}

function ruleSection({ rules, chooser, horizon }: RuleModel) {
  const rows = rules.slice(0, MOST_RULES_DRAWN).map(({ fired }, at) => ({ name: `Rule ${at + 1}`, value: fired }));
  return {
    title: 'What comes next',
    body: [
      html`<p>${HOW_RULES_COMBINE[chooser]} A rule can look back at the latest ${horizon} events of each action.</p>`,
      ruleTable('what', rules),
      savableFigure('At how many training events each rule fired', (title) => bars(rows, { ...FULL_WIDTH, title })),
    ],
  };
}

/**
 * A model from `learnRules` and the data that it learnt from, as the text of one HTML page, which holds no script and
 * loads nothing.
 */
export async function rulesReport(
  model: RuleModel,
  data: DataInput,
  { title = 'Rules for what comes next', settings = {} }: TrainingReportOptions = {},
): Promise<string> {
  const {
    hitRate,
    points,
    predictions,
    baselines: { markov, guessing },
  } = await model.predict(data);
  const { rules, waitRules, targets, warnings } = model;
  const lead = html`<p>${describeData(data)}. The model predicts ${targets.length > 0 ? listed(targets, String) : 'every action'}.
All figures on this page are
from the data that it learnt from, so they run high: <code>tempolearn predict</code> scores it on other data.</p>
${cards([
  card(count(rules.length), rules.length === 1 ? 'rule' : 'rules', 'For what comes next'),
  card(percent(hitRate), 'right, in training', `Of ${count(points)} events`),
  card(percent(guessing.hitRate), 'by guessing', 'Always the commonest outcome'),
])}${warningLines(warnings)}`;
  const scores = [
    { name: 'The rules', value: hitRate },
    { name: `Markov model of order ${markov.order}`, value: markov.hitRate, color: palette[8] },
    { name: 'Guessing', value: guessing.hitRate, color: palette[8] },
  ];
  const method = `The rules were learnt from the data by a search over conditions on the past (after Bennett and Magee,
2008). An event was predicted only from what was known before it started. The Markov model and the guesses come from the
same data. A rule says what tends to follow, and is no test of significance or of cause.`;
  const sections = [
    successionSection(predictions),
    rules.length > 0 && ruleSection(model),
    waitRules.length > 0 && { title: 'When it comes', body: ruleTable('when', waitRules) },
    {
      title: 'Against simpler models',
      body: savableFigure('The share of the training events whose likeliest outcome came', (title) =>
        bars(scores, { ...FULL_WIDTH, title, xDomain: [0, 1], format: 'percent' }),
      ),
    },
    methodsSection({ paragraphs: [method], settings, isSeeded: true, references: ['bennett'] }),
  ];
  return page({ command: 'learn', title, lead, sections });
}
