import type { ModelName, Usualness } from 'tempolearn';
import { count, counted, fixed, percent } from './format.js';

const models: Record<ModelName, string> = {
  amtl: 'aMTL',
  mtl: 'MTL (θ = 0)',
  gl: 'GL (λ = 0)',
  lasso: 'Lasso',
  svm: 'SVM',
  knn: 'Nearest neighbour',
  hmm: 'HMM',
  itbn: 'Bayesian network',
  crf: 'CRF',
};

interface Answer {
  label?: string;
  predicted: string;
}

const taken = ({ label, predicted }: Answer) =>
  label === predicted ? `${label}, recognised` : `${label}, taken for ${predicted}`;

const leftOut = (classes: number) =>
  classes > 0 ? ` ${counted(classes, 'more activity is', 'more activities are')} not drawn.` : '';

export const texts = {
  name: 'Training',
  lambda: 'λ Relate activities',
  lambdaHint: 'Makes activities lean on each other.',
  gamma: 'γ Shrink weights',
  gammaHint: 'Keeps every weight small.',
  theta: 'θ Drop patterns',
  thetaHint: 'Sets whole rows of W to zero.',
  size: 'Pattern size',
  tuned: 'Tune automatically',
  tunedHint: 'It chooses windows, pattern size, λ, γ and θ, from the training recordings alone.',
  needsLabels:
    'Training needs recordings of at least two activities. Under “Your data”, say which column is the recording and which is its activity, or go back to the examples.',
  fit: {
    name: 'Fit',
    title: 'How does it learn which patterns matter?',
    lead: 'aMTL weighs every pattern for every activity. Each round improves the weights W, and then the relatedness Ω.',
    objective: (value?: number) => `Objective${value === undefined ? '' : ` ${fixed(value, 2)}`}`,
    state({
      rounds,
      gap,
      converged,
      finished,
    }: {
      rounds: number;
      gap: number;
      converged: boolean;
      finished: boolean;
    }) {
      const round = `Round ${count(rounds)}${finished && !converged ? ', the last' : ''}.`;
      if (converged) return `${round} Done: no weights could make it noticeably lower.`;
      return gap < 1 ? `${round} It can fall by at most ${percent(gap)} more.` : `${round} Far from done.`;
    },
    objectiveChart: 'The objective, term by term',
    rounds: 'Round',
    terms: {
      loss: { formula: '½‖XW − Y‖²', name: 'error' },
      relatedness: { formula: 'λ tr(WΩ⁻¹Wᵀ)', name: 'relating' },
      ridge: { formula: 'γ‖W‖²', name: 'shrinking' },
      sparsity: { formula: 'θ‖W‖₂,₁', name: 'dropping' },
    },
    weights: 'The weights W',
    rowsInUse: (fit: { rowsInUse: number; rowCount: number }) =>
      `W uses ${count(fit.rowsInUse)} of ${counted(fit.rowCount, 'pattern', 'patterns')}`,
    weightsNote: (fit: { rows: unknown[]; classesLeftOut: number }) =>
      `${count(fit.rows.length)} rows (blank if zero), and each activity’s strongest.${leftOut(fit.classesLeftOut)}`,
    fewPatterns: 'Few patterns were found. If your actions are brief and far apart, widen the window.',
    matrix: (rows: number[][]) =>
      `Weights, with a row for each pattern and a column for each activity. Of ${count(rows.length)} rows, ${count(rows.filter((row) => !row.some(Boolean)).length)} are zero.`,
    speaks: { for: 'speaks for the activity', against: 'speaks against it' },
    tied: { together: 'weights move together', opposed: 'weights move against each other' },
    noRow: 'no pattern',
    omega: 'Relatedness Ω',
    omegaNote: 'Orange: evidence for one counts against the other.',
    heldOut: (right: number, all: number) => (all > 0 ? `${count(right)} of ${count(all)} right` : 'Held out'),
    heldOutNote: (all: number) => (all > 0 ? 'Never trained on.' : 'There are too few recordings to spare any.'),
    answer: (answer: Answer & { name: string }) => `${answer.name}: ${taken(answer)}`,
    model: 'The recogniser at this round',
  },
  test: {
    name: 'Test',
    title: 'Does it work on recordings that it has never seen?',
    lead: 'Each part of the data in turn is hidden while a model is trained on the rest, and then used to test that model.',
    confusion: 'Confusion matrix',
    right: 'right',
    folds: (score: { recordings: number; folds: number; grouped: boolean; classesLeftOut: number }) =>
      `${count(score.recordings)} recordings in ${count(score.folds)} parts${score.grouped ? ', split by person' : ''}.${leftOut(score.classesLeftOut)}`,
    guessing: (share: number) => `Always naming the commonest activity gets ${percent(share)}.`,
    truth: 'It was',
    predicted: 'It said',
    baselines: 'Beside other methods',
    baselinesNote: 'Whiskers are 95% intervals. The last three use no patterns.',
    tunedNote: 'Whiskers are 95% intervals. Only the first three tune themselves.',
    models,
    recordings: 'Recordings',
    recordingsNote: (all: number, shown: number) =>
      all === 0
        ? 'It made no mistake. Pick a cell of the matrix to see its recordings.'
        : `${shown < all ? `The first ${count(shown)} of ${count(all)}. ` : ''}Pick one to see why it got its label.`,
    which: 'Which recordings',
    mistakes: 'All mistakes',
    cell: taken,
    sureness: ({ name, probability, familiar }: { name: string; probability: number; familiar: boolean }) =>
      `${name} · ${familiar ? `${percent(probability)} sure` : 'unfamiliar, so a guess'}`,
    predictions: 'Every prediction',
    model: 'A recogniser trained on all the data',
  },
  why: {
    name: 'Why',
    title: 'Why did it say that, and what would change its mind?',
    lead: 'This model never saw this recording. Pick a reason to light it up, then move the bars until the label changes.',
    recording: 'Recording',
    search: 'Search the recordings',
    searchHint: 'Search',
    found(listed: number, matches: number, all: number) {
      if (listed < matches) return `The first ${count(listed)} of ${count(matches)}. Search for the others.`;
      return matches < all ? `${count(matches)} of ${count(all)} match.` : '';
    },
    downloads: {
      reasons: 'The reasons',
      model: 'The recogniser that gave this answer',
      intervals: 'The intervals, with your edits',
    },
    offered: (name: string, isRight: boolean) => (isRight ? name : `${name} (mistaken)`),
    timeline: 'The recording',
    says: 'It says',
    noneOfThese: 'none of these',
    truth(before: Answer & { familiar: boolean }, now: { label: string; familiar: boolean }, isEdited: boolean) {
      const [said, says] = [before.familiar && before.predicted, now.familiar && now.label];
      const nearest = now.familiar ? '' : `It is unlike what it was trained on, and nearest to ${now.label}. `;
      if (isEdited && says === said) return nearest || 'as it did before your edits.';
      if (isEdited) return `${nearest}Before your edits it said ${said || 'none of these'}.`;
      if (!now.familiar) return `${nearest}It was ${before.label}.`;
      return now.label === before.label ? 'and that is right.' : `but it was ${before.label}.`;
    },
    toAdd: 'Action to add',
    add: 'Add',
    remove: (action?: string) => `Remove ${action ?? 'the chosen bar'}`,
    undo: 'Undo edits',
    editingNote: ({ isEditable, lanesLeftOut }: { isEditable: boolean; lanesLeftOut: number }) =>
      (isEditable
        ? 'Drag a bar, or pick it to pull its ends. Keys: ← → move it, ↑ ↓ pick another, Delete removes it.'
        : 'Zoom in to edit the bars.') +
      (lanesLeftOut > 0 ? ` ${counted(lanesLeftOut, 'rarer action is', 'rarer actions are')} not drawn.` : ''),
    probabilities: 'How sure it is',
    reasons: 'What decided it',
    reasonsNote: ({ rival, reasons }: { rival: string; reasons: unknown[] }) =>
      reasons.length > 0
        ? `How it differs from a typical recording, weighed against ${rival}.`
        : 'Nothing in it speaks for that: a typical recording gets this answer.',
    /** A reason's sentence, with its pattern left to the picture. */
    amount: (what: string, pattern: string) =>
      what
        .replace(`"${pattern}"`, 'this')
        .replace('no this', 'none of this')
        .replace(/^(more|less) this/, '$1 of this')
        .replace(/^this/, 'it has this'),
    speaksFor: (label: string, usual?: Usualness) =>
      usual
        ? `as in ${count(usual.count)} of ${count(usual.of)} ${label}, and ${count(usual.others)} of ${count(usual.ofOthers)} others`
        : `for ${label}`,
  },
  tour: [
    {
      screen: 'fit',
      target: 'objective',
      text: 'X holds each recording’s supports and Y its activity. Training makes the error small, and pays three fines for its weights.',
      question: 'Go back to the start and run it. Do all four terms fall?',
      answer: 'No, only their sum. The weights start near zero, so the fines grow while the error falls by more.',
      dependsOn: [],
    },
    {
      screen: 'fit',
      target: 'training.theta',
      text: 'Skip to the end, then move θ. A pattern whose row of W is zero need never be looked for again.',
      question: 'How many patterns does it use at θ = 0, and at θ = 0.5? What does that cost?',
      answer:
        'All 1,613, and then only 45. It costs nothing here: 29 of the 30 held-out recordings are right either way.',
      onOwnData: {
        text: 'Skip to the end, then move θ. A pattern whose row of W is zero need never be looked for again.',
        question: 'How few patterns can it use before more held-out recordings go wrong?',
      },
    },
    {
      screen: 'fit',
      target: 'omega',
      text: 'Ω is learnt with W. It says which activities’ weights move together, or against each other.',
      question: 'Which two activities are tied most strongly, and why?',
      answer:
        'Coffee time and sandwich time. They share their actions, so a pattern that speaks for one must speak against the other.',
      onOwnData: {
        text: 'Ω is learnt with W. It says which activities’ weights move together, or against each other.',
        question: 'Which two of your activities are tied most strongly? Are they easy to mix up?',
      },
      isFresh: true,
    },
    {
      screen: 'test',
      target: 'training.size',
      text: 'The diagonal counts right answers; every other cell is one kind of mistake.',
      question: 'What happens with patterns of one action, and of two?',
      answer:
        'Single actions get 65% and pairs 85.8%. Coffee time and sandwich time stay mixed up until there are three.',
      onOwnData: {
        target: 'confusion',
        text: 'The diagonal counts right answers; every other cell is one kind of mistake.',
        question: 'Which mistake is the commonest, if there is any? Pick its cell to see the recordings.',
      },
    },
    {
      screen: 'why',
      target: 'recording',
      text: 'This is the closest call that the model got right, and the outlined bars are its strongest reason.',
      question: 'Can you change its mind by moving one bar?',
      answer: 'Yes. Drag an outlined “left close” out from under its “right move”, and it says cleanup.',
      onOwnData: {
        text: 'The model never saw this recording. Pick a reason that is a pattern in it, and its bars are outlined.',
        question: 'Can you change its mind by moving or removing bars?',
      },
      isFresh: true,
    },
  ],
};
