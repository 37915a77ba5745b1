import type { Command } from 'commander';
import { partsOf } from '../../data/names.js';
import { different } from '../../files/columns/lookalikes.js';
import { counted, listed, quote, titleOf } from '../../files/common/wording.js';
import { indicesByKey } from '../../files/table/keys.js';
import { type Data, dateText, type Inspection, inspect, intervalRows, intervalsToCsv } from '../../index.js';
import { exportFormatOf, ROW_WRITERS } from '../export.js';
import type { Flags } from '../flags.js';
import { addReadFlags, asFlags, readInputs, readWith, warn } from '../input.js';
import { prepareOutput, print, stdout, table } from '../output.js';

const MOST_LINES = 30;
const MOST_ROLES = 6;

const ROW_NAMES = { intervals: 'an interval', log: 'a change', samples: 'a sample' };

function shortTable(head: string[], rows: (string | number)[][]): string {
  const rest = rows.length > MOST_LINES ? `\nand ${rows.length - MOST_LINES} more; --json lists all` : '';
  return table(head, rows.slice(0, MOST_LINES)) + rest;
}

/** Files that were read in the same way are described once. */
function describeFiles({ files, signals }: Inspection): string[] {
  const readingOf = (at: number) => JSON.stringify([files[at].format, files[at].shape, files[at].columns]);
  return Array.from(indicesByKey(files.length, readingOf).values(), (indices) => {
    const alike = indices.map((at) => files[at]);
    const [{ format, shape, columns, firstRows, labelCandidates }] = alike;
    const rows = columns.map(({ name, role, reason }, index) => {
      const example = firstRows.map((cells) => cells[index]).find(Boolean) ?? '';
      const use = signals && role === 'attribute' ? 'signal' : role;
      return [name, reason ? `${use}: ${reason}` : use, example.length > 40 ? `${example.slice(0, 39)}…` : example];
    });
    const isLabelled = columns.some(({ role }) => role === 'label');
    return [
      `${listed(alike, (file) => titleOf(file) ?? '', 3)}: ${format}; each row is ${ROW_NAMES[shape]}`,
      shortTable(['column', 'read as', 'example'], rows),
      !isLabelled && labelCandidates.length > 0 && `Could be named with --label: ${listed(labelCandidates, quote)}`,
    ]
      .filter(Boolean)
      .join('\n');
  });
}

/** Subjects that are individuals, and not roles such as hen and chick, split each behaviour into many rare actions. */
function poolingHint({ files: [{ columns }], byAction, recordings }: Inspection): string | false {
  const keys = columns.filter(({ role }) => role === 'recording' || role === 'subject');
  const subjects = new Set(byAction.flatMap(({ action }) => partsOf(action).slice(0, 1)));
  return (
    keys.some(({ role }) => role === 'subject') &&
    recordings > 1 &&
    subjects.size > MOST_ROLES &&
    `Each of the ${subjects.size} subjects has actions of its own. To pool them, make each subject's part of a ` +
      `recording a recording: ${asFlags({ recording: keys.map(({ name }) => name), subjectColumn: keys.find(({ role }) => role === 'subject')?.name })}`
  );
}

const signalsAdvice = ({ byLabel }: Inspection) =>
  `These are signals, not intervals. To recognise ${byLabel.length > 0 ? 'their labels,' : 'them, give labels with --label or --labels, and'} ` +
  'run evaluate or train.\nFor patterns or rules, first cut them into intervals: tempolearn signals FILE --out intervals.csv';

function describe(found: Inspection): (string | false)[] {
  const { signals } = found;
  const timeOf = (time: number) => (found.dates ? dateText(time) : time);
  const counts = [
    counted(found.recordings, 'recording'),
    ...(signals
      ? [counted(signals.length, 'numeric signal')]
      : [counted(found.intervals, 'interval'), counted(found.actions, 'action')]),
  ];
  if (found.byLabel.length > 0) counts.push(counted(found.byLabel.length, 'label'));
  if (found.groups > 0) counts.push(counted(found.groups, 'group'));
  const facts = [
    `${counts.join(', ')}; from ${timeOf(found.start)} to ${timeOf(found.end)}`,
    found.reading?.clock &&
      `Times such as 12:30 are ${found.reading.clock === 'h:mm' ? 'hours and minutes' : 'minutes and seconds'}`,
    found.instants > 0 && `${counted(found.instants, 'instant')} among the intervals`,
    found.duplicates > 0 && `${counted(found.duplicates, 'duplicate')}, which mining counts once`,
  ];
  const actions = found.byAction.map(({ action, intervals, meanLength }) => [
    action,
    intervals,
    Number(meanLength.toPrecision(4)),
  ]);
  return [
    facts.filter(Boolean).join('\n'),
    ...describeFiles(found),
    signals
      ? shortTable(
          ['signal', 'samples'],
          signals.map(({ name, samples }) => [name, samples]),
        )
      : shortTable(['action', 'intervals', 'mean length'], actions),
    poolingHint(found),
    found.byLabel.length > 0 &&
      shortTable(
        ['label', 'recordings'],
        found.byLabel.map(({ label, recordings }) => [label, recordings]),
      ),
    signals !== undefined && signalsAdvice(found),
    found.warnings.map((warning) => `warning: ${warning}`).join('\n'),
  ];
}

function textOf(data: Data, format: keyof typeof ROW_WRITERS): string {
  if (format === 'json') return `${JSON.stringify(data)}\n`;
  const filled = different(data.intervals, ({ recording }) => recording);
  if (data.recordings?.some(({ recording }) => !filled.has(recording)))
    warn(['Rows cannot hold empty recordings. A .json file keeps them.']);
  return format === 'csv' ? intervalsToCsv(data) : ROW_WRITERS.jsonl(intervalRows(data));
}

export function addFileCommands(program: Command): void {
  addReadFlags(program.command('inspect'))
    .description('Say how files are understood: shape, columns, counts, and anything merged or left out.')
    .argument(
      '<files...>',
      'Tables of intervals or signals, or the files of annotation tools; a folder of them; or - for stdin.',
    )
    .action(async (paths: string[], flags: Flags) => {
      const found = await readWith(inspect, paths, flags);
      print(flags, found, () => describe(found));
    });

  addReadFlags(program.command('convert'))
    .description('Write any files that can be read as one plain table of intervals.')
    .argument('<files...>', 'The files to read.')
    .option('--out <file>', 'Save the intervals as CSV, JSON or JSON Lines, instead of printing.')
    .action(async (paths: string[], flags: Flags) => {
      const path = flags.out as string | undefined;
      const format = exportFormatOf(path ?? '');
      const write = path !== undefined && (await prepareOutput(path));
      const { summary, ...data } = await readInputs(paths, flags);
      for (const interval of data.intervals) if (interval.leftOut) interval.leftOut = undefined;
      if (write) {
        await write(textOf(data, format));
        print(flags, summary, () => [`Wrote ${counted(summary.intervals, 'interval')} to ${path}.`]);
      } else if (flags.json || process.stdout.isTTY) {
        print(flags, data, () => [textOf(data, format).trimEnd()]);
      } else {
        stdout.write(textOf(data, format));
      }
    });
}
