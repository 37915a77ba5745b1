import { type Command, Option } from 'commander';
import { chanceOptions, contrastOptions, miningOptions, responseOptions } from '../../generated/options.js';
import { contrastPatterns, type MinedPattern, mine, responses, surprisingPatterns } from '../../index.js';
import { checkCount } from '../../patterns/occurrences.js';
import type { OptionInfo } from '../../runtime/options.js';
import { prepareExport } from '../export.js';
import { contrastText, responsesText, surpriseText } from '../findings-text.js';
import { addFlags, type Flags, optionsFrom } from '../flags.js';
import { addReadFlags, readInputs, requireLabels } from '../input.js';
import { print, table } from '../output.js';
import { columnsOf, listingOptions, prepareListing } from '../pattern-listing.js';
import { addWorkersFlag, runOptionsFrom } from '../progress.js';
import { prepareReport, reportOption } from '../report.js';

const ROWS = 20;

const pairOptions: OptionInfo[] = [
  {
    name: 'top',
    type: 'number',
    help: 'Keep only the first pairs. Unset, a table shows a few; --json and files hold all.',
  },
  { name: 'out', type: 'string', isFile: true, help: 'Save the pairs as CSV, JSON or JSON Lines.' },
];

function frequentTable(patterns: Iterable<MinedPattern>): string {
  const rows = Array.from(patterns, (each) => [each.meanSupport.toPrecision(3), each.recordings, each.text]);
  return table(['mean support', 'recordings', 'pattern'], rows);
}

const optionsOf = (flags: Flags, options: readonly OptionInfo[]) => ({
  ...optionsFrom<object>(flags, options),
  ...runOptionsFrom(flags),
});

async function runMine(paths: string[], flags: Flags) {
  const [list, report] = [await prepareListing(flags), await prepareReport(paths, flags)];
  const data = await readInputs(paths, flags);
  const result = await mine(data, optionsOf(flags, miningOptions));
  if (flags.sort !== 'size') result.patterns = result.patterns.sortedBy(flags.sort as 'support' | 'recordings');
  await report(({ miningReport }, options) => miningReport(result, data, options));
  await list(result, (chosen) => [frequentTable(chosen ?? result.patterns.top(ROWS))]);
}

async function runContrast(paths: string[], flags: Flags) {
  const [list, report] = [await prepareListing(flags), await prepareReport(paths, flags)];
  const data = requireLabels(await readInputs(paths, flags));
  const result = await contrastPatterns(data, optionsOf(flags, contrastOptions));
  await report(({ contrastReport }, options) => contrastReport(result, data, options));
  await list(result, (chosen) => contrastText(result, chosen));
}

async function runSurprise(paths: string[], flags: Flags) {
  const [list, report] = [await prepareListing(flags), await prepareReport(paths, flags)];
  const data = await readInputs(paths, flags);
  const result = await surprisingPatterns(data, optionsOf(flags, chanceOptions));
  await report(({ surpriseReport }, options) => surpriseReport(result, data, options));
  await list(result, (chosen) => surpriseText(result, chosen));
}

async function runResponses(paths: string[], flags: Flags) {
  const top = flags.top === undefined ? undefined : checkCount('top', flags.top as number);
  const [save, report] = [await prepareExport(flags.out), await prepareReport(paths, flags)];
  const data = await readInputs(paths, flags);
  const result = await responses(data, optionsOf(flags, responseOptions));
  await report(({ responsesReport }, options) => responsesReport(result, data, options));
  const pairs = result.pairs.slice(0, top);
  await save(() => pairs.map(({ latencies, ...pair }) => Object.fromEntries(columnsOf(Object.entries(pair)))));
  print(flags, { ...result, pairs }, () => responsesText(result, top === undefined ? undefined : pairs));
}

export function addPatternCommands(program: Command): void {
  const add = (name: string, description: string, options: readonly OptionInfo[], output = listingOptions) => {
    const command = program.command(name).description(description).argument('<files...>', 'Files of intervals.');
    return addReadFlags(addFlags(addFlags(command, options), [...output, reportOption], 'Output:'));
  };
  const sort = new Option('--sort <key>', 'Which patterns come first.').choices(['support', 'recordings', 'size']);
  addWorkersFlag(add('mine', 'Find the frequent temporal patterns.', miningOptions))
    .addOption(sort.default('support'))
    .action(runMine);
  add('contrast', 'Find the patterns that best tell the labels apart.', contrastOptions).action(runContrast);
  add('surprise', 'Find the patterns that are commoner or rarer than chance.', chanceOptions).action(runSurprise);
  add('responses', 'Find which actions answer which, and how fast.', responseOptions, pairOptions).action(runResponses);
}
