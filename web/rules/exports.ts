import { connect } from '../engine/client.js';
import { literal, program, programOn } from '../export/code.js';
import { texts } from '../texts/rules.js';
import { FEWEST_CASES } from './cases.js';
import type { Problem, Stream } from './streams.js';
import type { ModelSummary } from './summaries.js';

const engine = connect('rules');

/** A program that has the stream in `training` and `test`, and runs `lines`. */
export function streamProgram(stream: Stream, names: string[], lines: string[]): string {
  if ('simulator' in stream) {
    const parts = (['training', 'test'] as const).map(
      (part) => `const ${part} = await simulate('${stream.simulator}', ${literal(stream[part])});`,
    );
    return program([...names, 'simulate'], [...parts, ...lines]);
  }
  return programOn(stream, [...names, 'holdOut'], ['const { training, test } = holdOut(data);', ...lines]);
}

/** Likewise, with what is learnt from it in `model`. */
export function modelProgram({ stream, options, generation }: Problem, lines: string[]): string {
  const isOwn = !('simulator' in stream);
  const settings = [
    `const options = ${literal(options)};`,
    ...(isOwn
      ? [
          '// Many recordings are taken for whole cases, so it learns where they end.',
          `options.ends = new Set(training.intervals.map(({ recording }) => recording)).size >= ${FEWEST_CASES};`,
        ]
      : []),
  ];
  if (generation === undefined) {
    const learning = 'const model = await learnRules(training, options);';
    return streamProgram(stream, ['learnRules'], [...settings, learning, ...lines]);
  }
  const evolving = [
    'const evolution = await startEvolution(training, options);',
    `for (let generation = 0; generation <= ${generation}; generation++) await evolution.next();`,
    'const model = await evolution.best();',
  ];
  return streamProgram(stream, ['startEvolution'], [...settings, ...evolving, ...lines]);
}

export const PRINT_RULES = 'for (const { text } of model.rules) console.log(text);';

/** Leaves out the rules that the screen leaves out. */
export const printRules = (model?: ModelSummary) =>
  model?.idleCount ? 'for (const { text, fired } of model.rules) if (fired > 0) console.log(text);' : PRINT_RULES;

export const PRINT_HIT_RATE = 'console.log((await model.predict(test)).hitRate);';

/** A program that learns from the rows that it holds, and prints the rules. */
export const rowsProgram = (rows: readonly object[], options: object) =>
  program(
    ['learnRules'],
    [
      'const rows = [',
      ...rows.map((row) => `  ${literal(row)},`),
      '];',
      `const model = await learnRules(rows, ${literal(options)});`,
      PRINT_RULES,
    ],
  );

type Content = () => string | Promise<string>;

export const streamDownload = (content: Content) => ({ label: texts.downloads.stream, file: 'stream.csv', content });
export const modelDownload = (content: Content) => ({ label: texts.downloads.model, file: 'rules.json', content });

export const tableDownload = (label: string, file: string, rows: () => Record<string, unknown>[]) => ({
  label,
  file,
  content: () => engine.tableCsv(rows()),
});

export const trainingDownload = (stream: Stream) => streamDownload(() => engine.csv(stream));
export const downloadsOf = (problem: Problem) => [
  modelDownload(() => engine.json(problem)),
  trainingDownload(problem.stream),
];
