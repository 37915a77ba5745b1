// What the card and CCTV labs share.
import { count, counted, decimal, fixed, list, percent } from './format.js';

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
  restarts: 'Searches',
  view: 'Show the rules as',
  views: { english: 'English', trees: 'Trees', table: 'Table' },
  ruleName: (number: number) => `Rule ${number}`,
  record: ({ right, fired }: { right: number; fired: number }) => `right ${count(right)} of ${count(fired)}`,
  moreRules: (more: number) => `And ${count(more)} more. Export the model to see them all.`,
  tree: { if: 'if', always: 'always', output: (output: string) => `→ ${output}` },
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
  noRuleFires: 'No rule fires, so it goes by what is most common.',
  test: 'How often is it right?',
  ownTest: 'On a quarter of your data, which it did not learn from.',
  contestants: {
    rules: 'These rules',
    markov: 'Markov chain',
    guessing: 'The commonest',
    best: 'Knowing the routes',
  },
  hit: 'right',
  miss: 'wrong',
  rightOf: (right: number, all: number) => `${count(right)} right of ${counted(all, 'prediction', 'predictions')}`,
  evolution: {
    bestRules: 'The best rules so far',
    finalRules: 'The rules it settled on',
    population: 'Population',
    populationNote: 'A bar for each candidate. Fit ones breed.',
    generation: ({ restart, generation }: { restart: number; generation: number }) =>
      `Search ${restart + 1}, generation ${generation}`,
    spread: (fitness: number[]) =>
      `Fitness runs from ${decimal(fitness[0])} to ${decimal(fitness[fitness.length - 1])}.`,
    leastFit: 'least fit',
    fittest: (fitness: number) => `fittest: ${fixed(fitness, 2)}`,
    fitness: 'Fitness',
    fitnessNote: 'Each search starts again from chance.',
    generations: 'Generations bred',
    best: 'best',
    mean: 'mean',
  },
  downloads: { stream: 'The stream that it learns from', model: 'The finished model' },
};
