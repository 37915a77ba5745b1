import { counted } from './format.js';

const PLACES = ['first', 'second'];
const CONVINCING_STREAK = 5;

export const texts = {
  name: 'Card games',
  simulator: 'Simulated game',
  game: 'Game',
  games: { snap: 'Snap', uno: 'Uno', rps: 'Rock-paper' },
  rounds: 'Rounds to learn from',
  noise: 'Spoilt rounds',
  speaker: 'The action to predict',
  table: 'The table',
  silent: 'silent',
  missedCard: (name: string) => `${name}, which the camera missed`,
  wrongWord: (word: string) => `${word} (a slip)`,
  watch: {
    name: 'Watch',
    title: 'Can you work out the rules just by watching?',
    lead: 'Cards go down and someone calls a word. The computer is told nothing more: only what happened, and when.',
    onOwnData: {
      lead: 'Your data as a game: the action to predict is the word that is called, and the others are the cards.',
    },
    rounds: 'The rounds so far',
    roundsNote: 'When is each word said?',
    noRounds: (speaker: string) =>
      `None: a round is “${speaker}” starting while something else goes on. Evolve can still learn what it follows.`,
    record: 'What the computer gets',
    lane: (action: string, place: number) => (place > 0 ? `${action} ${place + 1}` : action),
    faults: { missed: 'not heard', wrong: 'a slip' },
  },
  evolve: {
    name: 'Evolve',
    title: 'How do rules evolve?',
    lead: 'Each candidate is a rule. Those that predict well in few tests breed and mutate, and the best join the rules.',
    test: (rounds: number) => `On ${rounds} new rounds, none of them spoilt.`,
  },
  play: {
    name: 'Play',
    title: 'Has it learnt to play?',
    lead: 'You deal, and the computer calls by the rules from Evolve. It had to learn when to keep quiet too.',
    onOwnData: {
      lead: 'Put down your actions as cards. By the rules from Evolve, it calls the action to predict when it expects that next.',
    },
    silence: 'Learn when to be silent',
    silenceHint: 'Without this it learns which word comes next, but not when.',
    hand: 'Your cards',
    handNote: 'Pick one. A full table is cleared first.',
    noHand: 'There is nothing to deal: Play needs a stream with at least two actions.',
    clear: 'Clear the table',
    odds: 'What it thinks comes next',
    choice: (word: string) => (word ? `“${word}”` : 'keep quiet'),
    end: 'it is over',
    rounds: 'Its calls',
    noCalls: 'None yet. Keeping quiet is scored only where a word was due.',
    score: 'Its score',
    newScore: 'Start a new score',
    rulesOf: (generation?: number) =>
      generation === undefined ? 'With the finished rules.' : `With generation ${generation}, where you paused Evolve.`,
    finish: 'Use the finished rules',
    verdict({ word, rightWord }: { word: string; rightWord?: string }) {
      if (rightWord === undefined) return 'your data has no usual answer';
      if (rightWord === word) return undefined;
      return rightWord ? `should be “${rightWord}”` : 'should keep quiet';
    },
  },
  teach: {
    name: 'Teach',
    title: 'Can it work out your secret rule?',
    lead: 'Agree on a rule about two cards, and keep it from the computer. Then give the right word for each pair.',
    onOwnData: {
      lead: 'This screen does not use your file. Agree on a secret rule about two cards, and give the right word for each pair.',
    },
    words: 'Your words',
    word: (number: number) => `Word ${number}`,
    usualWords: ['yes', 'no', 'maybe', 'snap'],
    addWord: 'Add a word',
    removeWord: (word: string) => `Remove “${word}” and its rounds`,
    wordOfRound: (number: number) => `Word of round ${number}`,
    removeRound: (number: number) => `Remove round ${number}`,
    odds: 'Its guess for these cards',
    newGame: 'New secret rule',
    ideasTitle: 'Short of ideas? Say yes when…',
    ideas: ['the colours match', 'the second card is higher', 'the first card is odd', 'they add up to more than 10'],
    number: (place: number) => `Number of the ${PLACES[place]} card`,
    suit: (place: number) => `Suit of the ${PLACES[place]} card`,
    suits: { hearts: 'hearts', diamonds: 'diamonds', clubs: 'clubs', spades: 'spades' },
    noIdea: 'Teach me!',
    guess: (word: string) => `${word}?`,
    sure: (share: string) => `${share} sure`,
    youSay: 'You say',
    dealAgain: 'Other cards',
    undo: 'Undo',
    theory: 'Its theory',
    steps: [
      'Agree on when to say each word. It can depend on colours, suits or numbers.',
      'Press the right word for the cards on the table. New cards are dealt, and the computer guesses first.',
      'Watch its theory change here. A simple rule takes 10 to 20 rounds, and fewer if you pick the cards well.',
    ],
    progress(rounds: number, rules: number, streak: number) {
      if (rounds === 0) return 'None yet.';
      if (rules < 2) return 'No rule stands out from luck yet. Show it each word several times.';
      if (streak >= CONVINCING_STREAK) return `Right ${streak} times in a row. Is this your rule?`;
      return 'The latest card is the one on the right. Pick cards that would catch it out.';
    },
    rounds: (rounds: number) => counted(rounds, 'round', 'rounds'),
    roundsNote: 'A tick means that it had guessed your word. Correct any slip here.',
  },
  tour: [
    {
      screen: 'watch',
      target: 'rounds',
      text: 'This is all that the computer gets: cards, words and their times. Nobody tells it which card matters to which word.',
      question: 'When does the caller say “colour”, and when “same”?',
      answer: '“Colour” when only the colours match, and “same” when the shapes match too.',
      dependsOn: ['cards.game'],
      onOwnData: {
        target: 'record',
        text: 'This is all that the computer gets: your actions and their times. It must learn when the action to predict comes.',
        question: 'What tends to happen just before it?',
      },
    },
    {
      screen: 'evolve',
      target: 'family',
      text: 'Go back to the start: every candidate is random. Step on, and click bars to see children beside their parents.',
      question: 'How does a child differ from its parent?',
      answer: 'By a test that was added, changed, dropped or taken from another parent. Most children are no help.',
      dependsOn: [],
      isFresh: true,
    },
    {
      screen: 'evolve',
      target: 'cards.population',
      text: 'Skip to the end. Then make the population 4, and compare its fitness with the run before. Try other searches.',
      question: 'What does a small population cost?',
      answer: 'It tries few ideas in each generation, so it usually climbs slowly, and can stop before it is right.',
      dependsOn: [],
    },
    {
      screen: 'evolve',
      target: 'cards.tournament',
      text: 'Choose Paper, where only breeding can improve the rules, and skip to the end. Then set Selection to “by lot”.',
      question: 'What is left of evolution if anyone may be a parent?',
      answer:
        'Little. The children still vary, but the mean fitness hardly rises, and the score on new rounds is far lower.',
      isFresh: true,
    },
    {
      screen: 'evolve',
      target: 'cards.noise',
      text: 'Spoil 20% of the rounds: a card is missed, “play” is not heard, or the word is wrong. Then look at the table.',
      question: 'The rules now get some training rounds wrong. Are they worse on new rounds?',
      answer: 'No, they still get 100%. A rule for each slip would cost more fitness than it gained.',
      isFresh: true,
    },
    {
      screen: 'play',
      target: 'cards.silence',
      text: 'It plays by the rules from Evolve. Put down one card, and then another. Now switch this off and do it again.',
      question: 'What does it do after the first card?',
      answer: 'It blurts out a word, and gets a cross. It was asked which word comes next, never whether to speak.',
      onOwnData: {
        target: 'hand',
        text: 'It plays by the rules from Evolve. Put down your actions in an order that is usual in your data, and then in one that is not.',
        question: 'When does it call?',
        answer: 'When the action to predict is the likeliest thing to come next.',
      },
      isFresh: true,
    },
    {
      screen: 'teach',
      target: 'answers',
      keepsExample: true,
      text: 'Now you hold the secret. Say “yes” when the colours match and “no” when they do not. Undo takes back a mistake.',
      question: 'How many rounds does it need?',
      answer: 'Ten at most, with seed 1. Until it has heard each word a few times, it just says the commonest.',
      dependsOn: ['cards.seed'],
    },
  ],
};
