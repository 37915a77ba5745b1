/** By the id of the lab. */
const labs: Partial<Record<string, { text: string; lesson: string }>> = {
  intervals: {
    text: 'How can two things relate in time? Drag two bars and find all thirteen ways.',
    lesson: '30 minutes; it needs fractions.',
  },
  mining: {
    text: 'Find the patterns that keep coming back, and learn which are more than chance.',
    lesson: '40 minutes, after Intervals.',
  },
  training: {
    text: 'Watch it learn to tell activities apart. Ask why, and change its mind.',
    lesson: '45 minutes, after Mining.',
  },
  gestures: {
    text: 'Teach it shapes with your own hand, and see what it goes by.',
    lesson: '30 minutes; it needs no earlier lesson.',
  },
  cards: {
    text: 'It works out the rules of a game by watching. Then invent one for it.',
    lesson: '45 minutes; it needs no earlier lesson.',
  },
  cctv: {
    text: 'Predict where people walk next: in a simulated park, a video or your webcam.',
    lesson: '45 minutes, best after Card games.',
  },
};

export const texts = {
  name: 'Start',
  title: 'Learn from things that happen over time, and see why',
  lead: 'tempolearn finds patterns in what happened when, recognises activities and predicts what comes next. It all runs in this page, and nothing leaves your device.',
  ways: {
    learn: { name: 'Learn', text: 'Begin with two bars, on a guided tour.' },
    teach: { name: 'Teach a class', text: 'Hand out a lesson as a link or one file.' },
    'own-data': { name: 'Use my own data', text: 'Open a spreadsheet, a log or signals.' },
  },
  labs,
  teaching: {
    steps: [
      'Open the screen that the class should start on, and set its controls. Load your own data if you want it.',
      'Press Share, and untick the controls that the class should not get.',
      'Hand out the link, or save one HTML file, which needs no network and no accounts.',
    ],
    open: 'Open',
    openLab: (name: string) => `Open ${name}`,
    plans:
      'Each lab’s Tour has questions with their answers. Full lesson plans are in the package, in docs/lessons. For the room, the screen icon makes everything larger.',
  },
  package: {
    name: 'For your own programs:',
    text: 'all this is a package for Node and browsers, with a command line. Run npm pack in its source, then:',
    command: (version: string) => `npm install tempolearn-${version}.tgz`,
  },
  pictures: {
    relations: ['overlaps', 'meets', 'before'],
    activities: ['coffee', 'lunch', 'tidying'],
    gestures: ['circle', 'zigzag', 'tick'],
    words: ['“colour!”', '“shape!”', '“same!”'],
    next: ['top path: 70%', 'then it leaves', 'straight on'],
  },
  tour: [
    {
      screen: 'welcome',
      target: 'poster-intervals',
      text: 'Everything here is made of intervals: something happens, from a start to an end.',
      question: 'Which intervals were in your morning? Did any two overlap?',
      answer: 'Perhaps eating overlapped listening to the radio, and packing your bag came before the bus.',
      dependsOn: [],
    },
    {
      screen: 'welcome',
      target: 'poster-mining',
      text: 'Mining looks for arrangements of intervals that keep coming back. Training uses them to recognise activities.',
      question: 'What does the yellow window stop at?',
      answer: 'Blue overlaps orange, and orange overlaps green. The pale bars between belong to no pattern.',
      dependsOn: [],
    },
    {
      screen: 'welcome',
      target: 'poster-cards',
      text: 'Card games and CCTV learn rules for what happens next, and say them in words.',
      question: 'Watch three deals. When is each word called?',
      answer: '“Colour” if only the colours match, “shape” if only the shapes do, and “same” if both do.',
      dependsOn: [],
    },
    {
      screen: 'welcome',
      target: 'own-data',
      text: 'Every lab opens on an example and has a tour of its own. Most also take your own files.',
    },
  ],
};
