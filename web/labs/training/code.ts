// What "copy as code" writes for each screen.
import type { DataSource } from '../../engine/data.js';
import { SIGNAL_CUTTING } from '../../engine/signals.js';
import { literal, programOn } from '../../export/code.js';
import type { Chosen, Edits } from './engine/explanation.js';
import type { Fit } from './engine/fit.js';
import type { Query } from './engine/query.js';

const OF_INTERVALS = {
  examples: 'data',
  partOf: [
    'const partOf = (isWanted) => ({',
    '  ...data,',
    '  intervals: data.intervals.filter(({ recording }) => isWanted(recording)),',
    '  recordings: data.recordings?.filter(({ recording }) => isWanted(recording)),',
    '});',
  ],
  toFit: 'others',
  toExplain: 'partOf((name) => name === recording)',
};

const OF_SIGNALS = {
  examples: 'signals',
  partOf: ['const partOf = (isWanted) => signals.series.filter(({ recording }) => isWanted(recording));'],
  toFit: `(await learnSignals(others, ${literal(SIGNAL_CUTTING)})).encode(others)`,
  toExplain: 'recognizer.signals.encode(partOf((name) => name === recording))',
};

const piecesFor = (source: DataSource) => ('files' in source && source.isSignals ? OF_SIGNALS : OF_INTERVALS);

export const fittingCode = ({ source, options, answers, rounds }: Fit) =>
  programOn(
    source,
    ['startTraining'],
    [
      ...piecesFor(source).partOf,
      `const heldOut = ${literal(answers.map(({ name }) => name))};`,
      'const others = partOf((name) => !heldOut.includes(name));',
      `const training = await startTraining(${piecesFor(source).toFit}, ${literal(options)});`,
      'for await (const { rounds, objective, rowNorms } of training) {',
      '  console.log(rounds, objective, rowNorms.filter(Boolean).length);',
      `  if (rounds === ${rounds}) break;`,
      '}',
    ],
  );

export const testingCode = ({ source, options }: Query) =>
  programOn(
    source,
    ['crossValidate'],
    [
      `const { accuracy, classes, confusion } = await crossValidate(${piecesFor(source).examples}, ${literal(options)});`,
      'console.log(accuracy, classes, confusion);',
    ],
  );

export const whyCode = ({ query: { source, options }, chosen }: Chosen, edits: Edits) =>
  programOn(
    source,
    ['crossValidate', 'trainRecognizer'],
    [
      ...piecesFor(source).partOf,
      `const options = ${literal(options)};`,
      `const { predictions } = await crossValidate(${piecesFor(source).examples}, options);`,
      `const unseen = predictions.filter(({ fold }) => fold === ${chosen.fold}).map(({ recording }) => recording);`,
      'const recognizer = await trainRecognizer(partOf((name) => !unseen.includes(name)), options);',
      `const recording = ${literal(chosen.name)};`,
      `const chosen = ${piecesFor(source).toExplain};`,
      `const rows = Object.assign([...chosen.intervals], ${literal(edits)});`,
      'const intervals = rows.flatMap((row, at) => (row ? { recording, ...chosen.intervals[at], ...row } : []));',
      'const { label, probability, familiar, reasons } = await recognizer.explain({ ...chosen, intervals });',
      'console.log(label, probability, { familiar }, reasons.map(({ text }) => text));',
    ],
  );
