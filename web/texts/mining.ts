import { actionCount, count, counted, fixed } from './format.js';

const inRecordings = (recordings: number) => `frequent in ${counted(recordings, 'recording', 'recordings')}`;

export const texts = {
  name: 'Mining',
  sort: 'Sort by',
  sorts: { separation: 'Separation', support: 'Support' },
  size: 'Pattern size',
  minSupport: 'Least support',
  minShare: 'Least recordings',
  frequentHint: 'A frequent pattern has that much support in this share of the recordings.',
  suggestedHint: 'The window and the thresholds were chosen to suit your data. Move one to take over.',
  inRecordings,
  patterns: {
    name: 'Patterns',
    title: 'Which patterns give an activity away?',
    onOwnData: { title: 'Which patterns keep coming back in your data?' },
    lead: 'The miner finds every arrangement of actions that keeps coming back. Pick one to light up its instances.',
    searching: 'Mining…',
    found: (total: number) => counted(total, 'frequent pattern', 'frequent patterns'),
    none: 'Lower a threshold or widen the window.',
    smaller: (wanted: number, size: number) =>
      `None has ${actionCount(wanted)}, so these have ${count(size)}. Lower a threshold or widen the window for more.`,
    bySeparation: 'The best for each activity in turn. A score of 1 sets it apart perfectly.',
    untested: 'Findings tells which are more than luck.',
    bySupport: 'First, those with the highest mean support.',
    sign: ({ label, effect }: { label: string; effect: number }) =>
      effect > 0 ? `sign of ${label}` : `missing in ${label}`,
    effect: (effect: number) => fixed(Math.abs(effect), 2),
    support: (support: number) => fixed(support, 3),
    timeline: 'Instances in one recording',
    recording: 'Recording',
    instances: (found: { instanceCount: number; support: number; isShaded: boolean; lanesLeftOut: number }) =>
      `${counted(found.instanceCount, 'instance', 'instances')}${found.isShaded ? ', seen in the shaded time' : ''}: support ${fixed(found.support, 3)}.` +
      (found.lanesLeftOut > 0
        ? ` ${counted(found.lanesLeftOut, 'rarer action is', 'rarer actions are')} not drawn.`
        : ''),
    supportName: 'support',
    diagram: 'The chosen pattern',
    shares: 'Mean support',
    byActivity: 'Its mean support in each activity',
    byRecording: 'Its support in each recording',
    download: 'The patterns (at most the first 100,000)',
  },
  levels: {
    name: 'Levels',
    title: 'How do you search without trying everything?',
    lead: 'Grow patterns one action at a time. If a part is rare the whole must be too, so it need not be counted.',
    funnel: 'Candidates, level by level',
    rule: ({ minSupport, minRecordings }: { minSupport: number; minRecordings: number }, isOneRecording?: boolean) =>
      `To be kept, a pattern needs a support of ${minSupport}${isOneRecording ? '' : ` in ${counted(minRecordings, 'recording', 'recordings')}`}.`,
    support: (support: number) => `support ${fixed(support, 3)}`,
    candidates: (candidates: number) => counted(candidates, 'candidate', 'candidates'),
    fates: { kept: 'Kept', rare: 'Counted, too rare', skipped: 'Has a rare part' },
    download: 'The counts of each level',
    kept: 'Kept',
    keptNote: 'These only just made it. The next level grows from all that are kept.',
    noneKept: 'Nothing is frequent at this size, so the search ends here.',
    pruned: 'Pruned',
    prunedNote: 'These came closest.',
    nonePruned: 'Every candidate was kept.',
    reasons: {
      'infrequent-part': ({ part }: { part?: string }) => `not counted: “${part}” is rare`,
      'few-recordings': ({ presentIn }: { presentIn: number }) =>
        `occurs in only ${counted(presentIn, 'recording', 'recordings')}`,
      'low-support': ({ recordings }: { recordings: number }) => `enough support in only ${count(recordings)}`,
    },
  },
  tour: [
    {
      screen: 'patterns',
      target: 'list',
      text: 'Four simulated people each did five activities, again and again. A pattern is a few actions and how they lie in time.',
      question: 'Coffee time and sandwich time both cut, stir and spread. What tells them apart?',
      answer:
        'Only the timing. In the best sign of coffee time the stirring overlaps both neighbours; in that of sandwich time, only the cutting.',
      onOwnData: {
        text: 'A pattern is a few actions and how they lie in time. These keep coming back in your data.',
        question: 'Which did you expect, and which surprise you?',
      },
    },
    {
      screen: 'patterns',
      target: 'instances',
      text: 'The outlined bars are instances of the chosen pattern. Zoom in, drag along, or open another recording.',
      question: 'Why does the shading go on after an instance has ended?',
      answer: 'It marks the right edge of the window. The rest of the window still touches the instance for a while.',
      onOwnData: {
        text: 'The outlined bars are instances of the chosen pattern. Zoom in, or drag along.',
        question: 'Are they spread evenly, or do they come in bursts?',
      },
      dependsOn: [],
    },
    {
      screen: 'patterns',
      target: 'mining.sort',
      text: 'Set the pattern size to 2 and sort by support.',
      question: 'Is the commonest pattern a good sign of any one activity?',
      answer: 'No. “walk meets stand” is in all five, because people walk and stand whatever they are doing.',
      onOwnData: {
        target: 'mining.size',
        text: 'Change the pattern size.',
        question: 'Why do larger patterns have less support?',
        answer:
          'The window has to see all of a pattern’s actions at once, so a whole never has more support than a part.',
      },
    },
    {
      screen: 'levels',
      target: 'funnel',
      text: 'Step from level to level. From the third on, a grey candidate holds a rare part, so their support is never worked out.',
      question: 'Why can no frequent pattern be lost that way?',
      answer:
        'Whenever the window sees a whole pattern it also sees each part. So a whole never has more support than a part.',
      dependsOn: [],
      isFresh: true,
    },
    {
      screen: 'levels',
      target: 'mining.minShare',
      text: 'Each activity but relaxing is a sixth of the recordings. Raise the least recordings to 20%.',
      question: 'Which patterns are lost?',
      answer:
        'Those of just one such activity, like cut, stir and spread. A high threshold is fast, but misses what is telling.',
      onOwnData: {
        target: 'mining.minSupport',
        text: 'Raise the least support, and watch the levels shrink.',
        question: 'What does a high threshold cost?',
        answer: 'It is fast, but it loses the rare patterns, and those can be the telling ones.',
      },
    },
  ],
};
