import { count, decimal } from './format.js';

const hints = {
  contrast: 'What differs between the labels?',
  surprise: 'Which actions are related?',
  responses: 'Who answers whom, and how fast?',
};

export const texts = {
  screen: {
    name: 'Findings',
    title: 'Is it more than chance?',
    lead: 'Try hundreds of patterns and some will look real by luck. A finding is one that luck can hardly explain.',
  },
  question: 'Test',
  questions: { contrast: 'Contrast', surprise: 'Surprise', responses: 'Responses' },
  hints,
  size: 'Largest tested',
  window: 'Window of the test',
  tolerance: 'Tolerance',
  toleranceHint: 'Times this close count as the same.',
  within: 'Response within',
  next: 'next event',
  chooseFirst: 'Choose before you look: the p-values do not allow for trying several.',
  time: (span: number, isInSeconds: boolean) =>
    `${span < 1000 ? decimal(span) : count(span)}${isInSeconds ? ' s' : ''}`,
  sides: { given: 'First action', target: 'Its response' },
  anyAction: 'Any',
  shuffle: 'Shuffle the labels',
  unshuffle: 'True labels',
  tally: 'The test',
  heading: ({ question, shuffle }: { question: keyof typeof hints; shuffle: number }) =>
    shuffle > 0 ? `Shuffle ${count(shuffle)}: the labels are dealt at random` : hints[question],
  reading({ tested, significant }: { tested: number; significant: number }, shuffle: number) {
    if (tested === 0)
      return 'There is nothing to test. It needs two actions or more, near each other in one recording.';
    if (shuffle > 0) {
      return significant > 0
        ? 'Nothing real is left, so this is a false finding. The correction lets that happen in about 1 shuffle of 20.'
        : 'Nothing real is left, so all that looks real is luck. The correction lets none of it through.';
    }
    return significant > 0
      ? 'A finding has a p of 0.05 or less, corrected for everything that was tested.'
      : 'Nothing is beyond what chance could give. That does not show that there is nothing to find.';
  },
  counts: {
    tested: () => 'tested',
    uncorrected: (amount: number) => `${amount === 1 ? 'looks' : 'look'} real, uncorrected`,
    significant: (amount: number) => `${amount === 1 ? 'finding' : 'findings'}, corrected`,
    arranged: () => 'arranged differently',
    differing: (amount: number) => `${amount === 1 ? 'differs' : 'differ'} between the labels`,
  },
  results: 'The strongest results',
  verdicts: {
    arranged: 'arranged differently',
    differs: 'differs by label',
    more: 'commoner than chance',
    rarer: 'rarer than chance',
    uncorrected: 'looks real, may be luck',
    none: 'no finding',
  },
  p: (p: number) => (p < 0.001 ? 'p < 0.001' : `p = ${decimal(Number(p.toPrecision(2)))}`),
  evidence: {
    title: 'The evidence',
    diagram: 'The chosen pattern',
    shares: 'Share of cases, with 95% intervals',
    counts: 'How often it happens',
    seen: 'In the data',
    expected: 'By chance',
    latencies: 'How long the responses took',
    latency: (isInSeconds?: boolean) => (isInSeconds ? 'Latency in seconds' : 'Latency'),
    responses: 'Responses',
  },
  needsLabels: {
    title: 'Contrast needs labels',
    text: 'It compares recordings of two kinds or more. Under “Your data”, give the column that names the kind the role “Activity (label)”. These two questions need no labels:',
  },
  ofSignals:
    'Intervals that are cut from one signal, such as “x rising” and “x high”, are bound to be related. Look for results that join two signals.',
  saveReport: 'Save the report',
  report: 'The report, with figures and methods',
  table: 'Everything that was tested',
  exampleName: (shuffle: number) => `the simulated kitchen${shuffle > 0 ? ', with shuffled labels' : ''}`,
  tour: [
    {
      screen: 'findings',
      target: 'tally',
      text: 'Contrast asks of every pattern whether the labels differ in it. On the example, press “Shuffle the labels” a few times.',
      question: 'The shuffled labels mean nothing. Why do so many patterns still look real?',
      answer:
        'Each of hundreds of patterns gets its own chance to be lucky. The lucky ones change with every shuffle, and the correction stops nearly all.',
      onOwnData: {
        text: 'Each test tries many patterns or pairs, and counts as findings only those that luck can hardly explain.',
        question: 'Why are the p-values corrected?',
        answer:
          'Everything that is tested gets its own chance to be lucky. The correction allows for how many were tried.',
      },
      dependsOn: [],
      isFresh: true,
    },
    {
      screen: 'findings',
      target: 'findings.question',
      text: 'Surprise and Responses need no labels. They compare the data with copies in which the actions are unrelated.',
      question: 'One action follows another a hundred times. Is that a finding?',
      answer: 'Only if the copies give clearly fewer, or clearly more. Two common actions often meet by chance.',
      dependsOn: [],
    },
  ],
};
