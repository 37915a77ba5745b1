// Whole rules as sentences, and the context chooser's table.
import { countText } from '../data/words.js';
import type { CoreCandidate, CoreRule, OutcomeCounts, RuleEffect, RuleSet, WaitModel } from '../generated/bindings.js';
import { lengthText, rangeText } from './alert-words.js';
import { ANY, ANY_ACTION, ConditionWording, variableName } from './condition-words.js';
import type { Lexicon, OutcomeName } from './lexicon.js';
import type { Candidate, ChooserName, Rule, RuleContext, RuleTree, WaitRule } from './types.js';

/** A sentence names at most this many outcomes, and none with a smaller share unless it is the rule's point. */
const MOST_NAMED = 3;
const LEAST_NAMED_SHARE = 0.05;
/** A weighted rule that moves an outcome's share by this much is stated by what followed it. */
const DECISIVE_SHIFT = 0.3;
/** An ordered rule that is right this often is stated without its exceptions. */
const LAW_SHARE = 0.85;
/** Fewer points than this bear out neither a "never" nor a ratio. */
const FEWEST_POINTS = 5;

/** Half the Poisson deviance: the evidence that the rule moved the outcome. From 1% to 5% says more than 30% to 35%. */
const deviance = ({ count, expected }: RuleEffect) => (count && count * Math.log(count / expected)) - count + expected;
const isSlight = ({ count, expected }: RuleEffect) =>
  Math.max(count, expected) < Math.max(FEWEST_POINTS, 1.5 * Math.min(count, expected));

export const HOW_RULES_COMBINE: Record<ChooserName, string> = {
  ordered: 'The first rule that fires decides.',
  additive:
    'Every rule that fires moves the odds, and those that help most come first. "20% instead of 5%" compares what ' +
    'came next with what the other rules expect.',
  paper: 'The set of rules that fire is looked up in a table.',
};

function shareText(share: number): string {
  if (share > 0 && share < 0.0095)
    return `${Number((100 * share).toPrecision(1))}%`.replace(/^0\.0\d+%|^.*e.*/, 'under 0.1%');
  return `${share < 1 ? Math.min(99, Math.round(100 * share)) : 100}%`;
}

const timesText = (count: number) => (count === 1 ? 'once' : `${countText(count)} times`);

function factorText(weight: number, more: string, less: string): string {
  const factor = Math.exp(Math.abs(weight));
  const rounded = Number(factor.toPrecision(factor < 1.1 ? 3 : 2));
  return `${countText(rounded)} times ${weight < 0 ? less : more}`;
}

class RuleWording extends ConditionWording {
  readonly #rule: CoreRule;
  readonly #lexicon: Lexicon;

  constructor(rule: CoreRule, lexicon: Lexicon) {
    super(rule, lexicon);
    this.#rule = rule;
    this.#lexicon = lexicon;
  }

  get output(): string {
    return this.#rule.output === ANY_ACTION ? ANY : this.outcome(this.#rule.output).text;
  }

  outcome(outcome: number, omitted?: number[]): OutcomeName {
    const copied = (attribute: number) => {
      const { from, variable } = this.#copyInto(attribute);
      return `the ${this.#lexicon.attribute(from)} of ${this.subject(variable).latest}`;
    };
    return this.#lexicon.describe(outcome, copied, omitted);
  }

  get outputLogic(): string {
    if (this.#rule.output === ANY_ACTION) return `next(${ANY})`;
    const { outputs } = this.#lexicon.vocabulary;
    const terms = this.#lexicon.valuesOf(this.#rule.output).map((value, at) => {
      const attribute = outputs[at % outputs.length];
      if (Number.isNaN(value)) return attribute === 0 ? 'end(' : '';
      const copy = Number.isFinite(value) ? undefined : this.#copyInto(attribute);
      const term = copy
        ? `${variableName(copy.variable)}.${this.#lexicon.attribute(copy.from)}`
        : this.#lexicon.valueText(attribute, value);
      return attribute === 0
        ? `${at > 0 ? ') ∧ ' : ''}next(${term}`
        : `, ${this.#lexicon.attribute(attribute)} = ${term}`;
    });
    return terms.length > 0 ? `${terms.join('')})` : 'next()';
  }

  /** The commonest outcomes where it fired: `"lab test" 61%, "X-ray" 22%`. */
  get shares(): string {
    const { outcomes, counts, total } = this.#rule.seen;
    return this.#listed(
      Array.from(outcomes, (outcome, at) => ({ outcome, count: counts[at] })),
      total,
    );
  }

  /** The output as a sentence names it. */
  get expected(): string {
    return this.#rule.output === ANY_ACTION ? ANY : this.#named(this.#rule.output);
  }

  get orderedOutput(): string {
    const { right, seen } = this.#rule;
    return right < LAW_SHARE * seen.total ? this.shares : this.expected;
  }

  /** What a weighted rule does. If it all but decides, that is what followed; if not, what it changes. */
  get effects(): string {
    const { seen, weight, output, right } = this.#rule;
    if (output === ANY_ACTION) {
      const change = right < FEWEST_POINTS ? (weight < 0 ? 'less' : 'more') : factorText(weight, 'more', 'less');
      return `${ANY} is ${change} likely to come next${this.#lexicon.hasTies ? ' alone' : ''} (it did ${countText(right)} of ${countText(seen.total)} times)`;
    }
    const isRaised = ({ count, expected }: RuleEffect) => count > expected;
    const sum = (effects: RuleEffect[], key: 'count' | 'expected') =>
      effects.reduce((total, effect) => total + effect[key], 0);
    const raised = this.#rule.effects.filter((effect) => isRaised(effect) && effect.outcome >= 0);
    const likeliest = raised.sort((a, b) => b.count - a.count).slice(0, MOST_NAMED);
    const decides = sum(likeliest, 'count') >= Math.max(0.6 * seen.total, 2 * sum(likeliest, 'expected'));
    const { effects } = this.#rule;
    const isDecisive = ({ count, expected }: RuleEffect) => Math.abs(count - expected) >= DECISIVE_SHIFT * seen.total;
    if (!this.tree || effects.length === 0 || decides || isDecisive(effects[0]))
      return `${this.shares} (${timesText(seen.total)})`;
    const [main, second] = effects.toSorted(
      (a, b) => Number(a.outcome < 0) - Number(b.outcome < 0) || deviance(b) - deviance(a),
    );
    const stated = second && 3 * deviance(second) >= deviance(main) && !isSlight(second) ? [main, second] : [main];
    const changes = stated.map(({ outcome, count, expected }) =>
      count === 0 && expected >= FEWEST_POINTS
        ? `never ${this.#named(outcome)}${outcome >= 0 && this.#lexicon.isPartOfAnother(outcome) ? ' alone' : ''}`
        : `${this.#named(outcome)} ${shareText(count / seen.total)} instead of ${shareText(expected / seen.total)}`,
    );
    return `${changes.join(', ')} (${timesText(seen.total)})`;
  }

  #named(outcome: number): string {
    if (outcome < 0) return 'something rare';
    const { intervals, text, end } = this.outcome(outcome, this.#lexicon.implied);
    const { targets } = this.#lexicon.vocabulary;
    if (intervals.length === 0 && !end && targets.length > 0)
      return `no ${targets.map((name) => `"${name}"`).join(' or ')}`;
    const isBare =
      this.#rule.copies.length === 0 && intervals.length > 0 && intervals.every((each) => !each.attributes);
    return isBare ? intervals.map(({ action }) => `"${action}"`).join(' with ') : text;
  }

  #listed(counts: { outcome: number; count: number }[], total: number): string {
    return counts
      .filter(({ count }, at) => at === 0 || (at < MOST_NAMED && count >= LEAST_NAMED_SHARE * total))
      .map(({ outcome, count }) => `${this.#named(outcome)} ${shareText(count / total)}`)
      .join(', ');
  }

  #copyInto(attribute: number): CoreRule['copies'][number] {
    return this.#rule.copies.find((copy) => copy.attribute === attribute) as CoreRule['copies'][number];
  }
}

function sentenceOf({ chooser, hasOpening }: RuleSet, index: number, rule: CoreRule, wording: RuleWording): string {
  const uncapitalised = (text: string) => text[0].toLowerCase() + text.slice(1);
  if (hasOpening && index === 0)
    return `At the start of a recording: ${wording.shares} (${timesText(rule.seen.total)}).`;
  if (chooser !== 'additive') {
    const expectation = `expect ${chooser === 'ordered' ? wording.orderedOutput : wording.expected}.`;
    const sentence = wording.tree ? `${wording.clause}, ${expectation}` : expectation;
    if (chooser === 'ordered' && index > 0) return `Otherwise, ${uncapitalised(sentence)}`;
    return wording.tree ? sentence : `Always ${sentence}`;
  }
  if (rule.output === ANY_ACTION) return `For any action ${ANY}, ${uncapitalised(wording.lead)}: ${wording.effects}.`;
  if (rule.effects.length > 0 || rule.weight === 0) return `${wording.lead}: ${wording.effects}.`;
  return `${wording.lead}, ${wording.expected} is ${factorText(rule.weight, 'more', 'less')} likely.`;
}

export function describeRules(set: RuleSet, lexicon: Lexicon): Rule[] {
  return set.rules.map((rule, index) => {
    const wording = new RuleWording(rule, lexicon);
    const isWeighted = (set.chooser as ChooserName) === 'additive' && !(set.hasOpening && index === 0);
    const effects = rule.effects.map(({ outcome, weight, count, expected }) => ({
      ...(outcome < 0 ? { intervals: [], text: 'something rare' } : lexicon.outcome(outcome)),
      weight,
      count,
      expected,
    }));
    return {
      text: sentenceOf(set, index, rule, wording),
      logic: `${rule.output === ANY_ACTION ? `∀ ${ANY}, ` : ''}${wording.logic} → ${wording.outputLogic}`,
      ...(wording.tree && { tree: wording.tree }),
      variables: wording.variables,
      output: wording.output,
      ...(rule.copies.length > 0 && { copies: true }),
      fired: rule.seen.total,
      right: rule.right,
      ...(isWeighted && { weight: rule.weight }),
      ...(effects.length > 0 && { effects }),
    };
  });
}

export function describeWaitRules({ rules, seen }: WaitModel, lexicon: Lexicon): WaitRule[] {
  return rules.map((rule, index) => {
    const { tree, lead, logic, variables } = new ConditionWording(rule, lexicon);
    const { median, low, high } = seen[index];
    const [range, middle] = [rangeText(low, high, lexicon), lengthText(median, lexicon)];
    const change = tree ? `, ${factorText(rule.weight, 'longer', 'shorter')} than otherwise` : '';
    return {
      text: `${lead}: ${middle}${range === middle ? '' : ` (${range})`}${change}.`,
      logic: `${logic} → wait × ${Number(Math.exp(rule.weight).toPrecision(3))}`,
      ...(tree && { tree }),
      variables,
      fired: rule.seen.total,
      weight: rule.weight,
      wait: { median, low, high },
    };
  });
}

const testsOf = (tree?: RuleTree) => (tree?.type === 'and' ? tree.children : tree ? [tree] : []);

export function describeCandidate(candidate: CoreCandidate, lexicon: Lexicon): Candidate {
  const { rule, variation, fitness, gain, isAdopted } = candidate;
  const wording = new RuleWording(rule, lexicon);
  const parents = candidate.parents.map((parent) => new ConditionWording(parent, lexicon).tree);
  const lacks = (tree: RuleTree | undefined, test: RuleTree) => testsOf(tree).every(({ text }) => text !== test.text);
  const gained = parents.length > 0 ? testsOf(wording.tree).filter((test) => lacks(parents[0], test)) : [];
  const lost = testsOf(parents[0]).filter((test) => lacks(wording.tree, test));
  const given = testsOf(parents[1]).filter((test) => gained.some(({ text }) => text === test.text));
  for (const test of [...gained, ...lost, ...given]) test.changed = true;
  const [copy] = rule.copies;
  const output = copy
    ? `the ${lexicon.attribute(copy.from)} of ${wording.subject(copy.variable).latest}`
    : wording.output;
  return {
    text: `${wording.tree ? `${wording.clause},` : 'Always'} expect ${copy ? output : wording.expected}.`,
    ...(wording.tree && { tree: wording.tree }),
    output,
    fired: rule.seen.total,
    variation,
    parents: parents.map((tree) => ({ text: tree?.text ?? 'always', ...(tree && { tree }) })),
    fitness,
    gain,
    adopted: isAdopted,
  };
}

export function describeContexts(set: RuleSet, lexicon: Lexicon): RuleContext[] {
  const rowOf = (rules: number[], seen: OutcomeCounts, name: (outcome: number) => OutcomeName): RuleContext => ({
    rules,
    count: seen.total,
    outcomes: Array.from(seen.outcomes, (outcome, at) => ({
      ...name(outcome),
      count: seen.counts[at],
      probability: seen.counts[at] / seen.total,
      ...(Number.isFinite(seen.delays[at]) && { delay: seen.delays[at] }),
    })),
  });
  if (set.chooser !== 'ordered') {
    return set.contexts.map(({ rules, seen }) => rowOf([...rules], seen, (outcome) => lexicon.outcome(outcome)));
  }
  return set.rules.map((rule, index) => {
    const wording = new RuleWording(rule, lexicon);
    return rowOf([index], rule.seen, (outcome) => wording.outcome(outcome));
  });
}
