// What the card and CCTV labs share.
import type { Candidate, Generation } from 'tempolearn';
import { count, counted, decimal, fixed, list, percent } from './format.js';

export type Reason =
  /** A rule whose own sentence is about the outcome. In a rule for any action, X stands for `action`. */
  | { sentence: string; action?: string }
  /** A rule that moves several outcomes, by what it does to this one, which its sentence may leave out. */
  | { condition: string; outcome: string; fired: number; count: number; expected: number };

type Peak = Pick<Generation, 'generation' | 'bestFitness'>;

const peak = ({ generation, bestFitness }: Peak) => `${fixed(bestFitness, 2)} in generation ${generation}`;

export const texts = {
  chooser: 'How rules combine',
  choosers: { ordered: 'List', additive: 'Weights', paper: 'Paper' },
  chooserNotes: {
    ordered: 'The first rule that fires decides.',
    additive: 'Each rule that fires shifts the odds.',
    paper: 'The rules that fire are looked up in the table.',
  },
  speed: 'Speed',
  times: (factor: number) => `${decimal(factor)} ×`,
  population: 'Population',
  tournament: 'Selection',
  bestOf: (rivals: number) => (rivals === 1 ? 'by lot' : `best of ${rivals}`),
  selectionHint: 'The best candidate joins whoever breeds, so it matters most with Paper.',
  search: 'Search',
  view: 'Show the rules as',
  views: { english: 'English', trees: 'Trees', table: 'Table' },
  ruleName: (number: number) => `Rule ${number}`,
  record: ({ right, fired }: { right: number; fired: number }) => `right ${count(right)} of ${count(fired)}`,
  moreRules: (more: number) => `And ${count(more)} more. Export the model to see them all.`,
  idleRules: (idle: number) => `Not shown: ${counted(idle, 'rule that never fires', 'rules that never fire')}.`,
  waits: 'How long until it comes?',
  tree: {
    if: 'if',
    always: 'always',
    output: (output: string, weight?: number) => `→ ${output}${weight ? `, odds × ${decimal(Math.exp(weight))}` : ''}`,
  },
  table: {
    context: 'Context',
    count: 'Times',
    followers: 'What came next',
    firing: (numbers: number[]) =>
      numbers.length === 0 ? 'No rule' : `${numbers.length === 1 ? 'Rule' : 'Rules'} ${list(numbers.map(String))}`,
    none: 'Weighted rules add up their evidence, so they need no table. A list has one, and so has the paper’s method.',
  },
  share: (share: number) => percent(Math.round(share * 100) / 100),
  because: 'Why?',
  reason(reason?: Reason) {
    if (!reason) return 'No one rule speaks for it. It is the likeliest of what the rules leave open.';
    if ('condition' in reason) {
      const { condition, outcome, fired, count: came, expected } = reason;
      const usual = expected < 1 ? 'less than 1' : count(Math.floor(expected));
      return `Because ${condition}. When that was so, “${outcome}” came next ${count(came)} of ${counted(fired, 'time', 'times')}; the other rules would expect ${usual}.`;
    }
    if (reason.action) return `${reason.sentence} Here X is “${reason.action}”.`;
    // A rule of a list has to make sense without those above it.
    return reason.sentence
      .replace(/^Otherwise, if /, 'No earlier rule fires. If ')
      .replace(/^Otherwise, /, 'No other rule fires, so ');
  },
  test: 'How often is it right?',
  ownTest: 'On a quarter of your data, which it did not learn from.',
  contestants: {
    rules: 'These rules',
    markov: 'Markov chain',
    guessing: 'The commonest',
    best: 'Knowing the routes',
    before: 'The run before',
  },
  hit: 'right',
  miss: 'wrong',
  rightOf: (right: number, all: number) =>
    all === 0
      ? 'Nothing has been scored yet.'
      : `${count(right)} right of ${counted(all, 'prediction', 'predictions')}`,
  evolution: {
    bestRules: 'The best rules so far',
    finalRules: 'The rules it settled on',
    population: 'Population',
    populationNote({ generation, candidates }: Pick<Generation, 'generation' | 'candidates'>) {
      const bars = `A bar for each candidate${generation === 0 ? ', all made at random' : ''}.`;
      if (candidates.length === 0) return bars;
      const helpful = candidates.filter(({ gain }) => gain > 0).length;
      if (helpful > 0) return `${bars} ${count(helpful)} of these ${count(candidates.length)} would help.`;
      return `${bars} ${candidates.some(({ adopted }) => adopted) ? 'None would help now, so the best gets a trial.' : 'None has anything to add.'}`;
    },
    generation: (generation: number) => `Generation ${generation}`,
    kinds: { random: 'random', bred: 'child', survivor: 'survivor' },
    parentKey: '● will breed',
    beforeKey: '— run before',
    spread: (fitness: number[]) =>
      `Fitness runs from ${decimal(fitness[fitness.length - 1])} to ${decimal(fitness[0])}.`,
    soFar: (fitness: number) => `the best rules: ${fixed(fitness, 2)}`,
    allZero: 'No candidate adds to them.',
    leastFit: 'least fit',
    fittest: (fitness: number) => `fittest: ${fixed(fitness, 2)}`,
    fitness: 'Fitness',
    peaks: (now: Peak, before?: Peak) => `Best: ${peak(now)}.${before ? ` The run before: ${peak(before)}.` : ''}`,
    generations: 'Generations bred',
    best: 'best',
    mean: 'mean',
    before: 'run before',
  },
  family: {
    title: 'Parents and children',
    ofPaper: 'Here a candidate is a whole set of rules. Choose List or Weights to see a child beside its parents.',
    copy: 'Bred, but the same as its parent',
    variations: {
      random: 'Made at random',
      survivor: 'A survivor from the generation before',
      crossover: 'Crossover: a test from another parent',
      'added-test': 'Mutation: a test was added',
      'changed-test': 'Mutation: a test was changed',
      'dropped-test': 'Mutation: a test was dropped',
      'changed-output': 'Mutation: it predicts something else',
    } satisfies Record<Candidate['variation'], string>,
    standing({ fitness, gain, adopted }: Candidate) {
      if (fitness === 0 && !adopted) return 'It adds nothing to the rules so far, so its fitness is 0.';
      const joining =
        gain > 0 ? 'It joins them.' : 'It costs more than it saves, but gets a trial: later rules may make it pay.';
      const waiting = gain > 0 ? 'It would help, but has not joined.' : 'It would cost more than it saves.';
      return `With it, the rules’ fitness is ${fixed(fitness, 2)}. ${adopted ? joining : waiting}`;
    },
    roles: { parent: 'Parent', donor: 'Other parent', child: 'Child', candidate: 'Candidate' },
    and: 'and',
    expect: 'expect',
    lessFit: 'A less fit candidate',
    fitter: 'A fitter candidate',
  },
  downloads: {
    stream: 'The stream that it learns from',
    model: 'The model',
    fitness: 'The fitness of each generation',
    candidates: 'The candidates and their parents',
  },
};
