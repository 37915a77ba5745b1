// What the commands that list patterns share: --top, the exports and the printing.
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type MinedPattern, type MiningResult, type Patterns, TempolearnError } from '../index.js';
import { checkCount } from '../patterns/occurrences.js';
import type { OptionInfo } from '../runtime/options.js';
import { prepareExport } from './export.js';
import type { Flags } from './flags.js';
import { readInputs, warn } from './input.js';
import { print, stdout } from './output.js';
import { clearProgress } from './progress.js';

export const listingOptions: OptionInfo[] = [
  {
    name: 'top',
    type: 'number',
    help: 'Keep only the first patterns. Unset, a table shows a few; --json and files hold all.',
  },
  { name: 'out', type: 'string', isFile: true, help: 'Save the patterns as CSV, JSON or JSON Lines.' },
  {
    name: 'features',
    type: 'string',
    isFile: true,
    help: "Save each recording's support of each pattern to this file.",
  },
  {
    name: 'featuresOf',
    type: 'string',
    isList: true,
    isFile: true,
    help: 'Take the recordings for --features from this file instead.',
  },
];

function headline({ countBySize, thresholds, medianWindow }: MiningResult): string {
  const { minSupport, minRecordings, raised } = thresholds;
  const total = countBySize.reduce((sum, count) => sum + count, 0);
  const sizes = countBySize.map((count, at) => `${count} of size ${at + 1}`).join(', ');
  return [
    total > 0 ? `Frequent patterns: ${total} (${sizes}).` : 'No pattern is frequent.',
    `Thresholds: --min-support ${minSupport} --min-recordings ${minRecordings}${raised ? ' (raised to fit --max-patterns)' : ''}`,
    countBySize.length < 2 && minSupport > 0 && 'Brief events in a long recording need --min-support 0.',
    medianWindow &&
      `Patterns span gaps of up to about ${Number(medianWindow.toPrecision(3))}. Set this with --window, or allow any with --window inf.`,
  ]
    .filter(Boolean)
    .join('\n');
}

const COLUMN_PREFIXES: Record<string, string> = { shares: 'share of', counts: 'count of', byLabel: '' };

/** A column for each value of a nested object, such as "latency median" or "share of walking". */
export function columnsOf(entries: [string, unknown][]): [string, unknown][] {
  return entries.flatMap(([field, value]): [string, unknown][] => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return [[field, value]];
    const prefix = Object.hasOwn(COLUMN_PREFIXES, field) ? COLUMN_PREFIXES[field] : field;
    return columnsOf(Object.entries(value).map(([part, each]) => [`${prefix} ${part}`.trimStart(), each]));
  });
}

/** Supports are left to --features. */
function* patternRows(patterns: Patterns): Iterable<object> {
  for (const pattern of patterns) {
    const fields = [
      'text',
      ...Object.keys(pattern).filter((field) => field !== 'support' && field !== 'shareIntervals'),
    ];
    yield Object.fromEntries(columnsOf(fields.map((field) => [field, pattern[field as keyof MinedPattern]])));
  }
}

/** The whole text can be longer than a string may be. */
function* jsonPieces({ patterns, ...summary }: MiningResult): Iterable<string> {
  let text = `${JSON.stringify(summary).slice(0, -1)},"patterns":[`;
  let separator = '';
  for (const pattern of patterns) {
    text += separator + JSON.stringify(pattern);
    separator = ',';
    if (text.length < 65536) continue;
    yield text;
    text = '';
  }
  yield `${text}]}\n`;
}

/**
 * Call this before the work. The function that it returns saves and prints a result; its `forPeople` gets the patterns
 * that --top chose, if it was given.
 */
export async function prepareListing(flags: Flags) {
  const top = flags.top === undefined ? undefined : checkCount('top', flags.top as number);
  if (flags.featuresOf && !flags.features) {
    throw new TempolearnError('invalid-option', '--features-of needs --features, the file to save them to.');
  }
  const savePatterns = await prepareExport(flags.out);
  const saveFeatures = await prepareExport(flags.features);
  const others = flags.featuresOf ? await readInputs(flags.featuresOf as string[], flags) : undefined;

  return async <Item extends MinedPattern>(
    result: MiningResult<Item>,
    forPeople: (chosen?: Patterns<Item>) => string[],
  ) => {
    warn(result.warnings);
    const chosen = top === undefined ? undefined : result.patterns.top(top);
    const patterns = chosen ?? result.patterns;
    await savePatterns(() => patternRows(patterns));
    const features = flags.features ? await patterns.featureTable(others) : [];
    await saveFeatures(() => features);
    if (!flags.json)
      return print(flags, result, () => [
        headline(result),
        ...(result.countBySize.length > 0 ? forPeople(chosen) : []),
      ]);
    clearProgress();
    await pipeline(Readable.from(jsonPieces({ ...result, patterns })), stdout, { end: false });
  };
}
