import type { Command } from 'commander';
import { signalOptions } from '../../generated/options.js';
import { intervalRows, learnSignals, type SignalEncoder } from '../../index.js';
import { describeIntervals, INTERVALS_HELP, prepareExport } from '../export.js';
import { addFlags, type Flags, optionsFrom, parseJson } from '../flags.js';
import { addReadFlags, readSeriesInputs } from '../input.js';
import { readModel } from '../models.js';
import { prepareOutput, print, table } from '../output.js';

function describeThresholds({ series }: SignalEncoder): string {
  const short = (value?: number) => value && Number(value.toPrecision(4));
  const rows = series.map(({ name, levels, slopes }) => [
    name,
    levels.map(({ value, margin }) => `${short(value)} ± ${short(margin)}`).join(', '),
    short(slopes[1]?.value),
  ]);
  return table(['series', 'thresholds', 'steady below slope'], rows);
}

async function cutSignals(paths: string[], flags: Flags): Promise<void> {
  const saveIntervals = await prepareExport(flags.out);
  const saveThresholds = typeof flags.save === 'string' ? await prepareOutput(flags.save) : undefined;
  const signals = await readSeriesInputs(paths, flags);
  const perSeries = typeof flags.perSeries === 'string' ? parseJson(flags.perSeries, '--per-series') : undefined;
  const encoder =
    typeof flags.use === 'string'
      ? await readModel(flags.use, 'signals')
      : await learnSignals(signals, { ...optionsFrom<object>(flags, signalOptions), perSeries });
  const data = encoder.encode(signals);
  await saveThresholds?.(JSON.stringify(encoder));
  await saveIntervals(() => intervalRows(data));
  print(flags, { series: encoder.series, intervals: data.intervals }, () => [
    Boolean(flags.save || flags.out) && describeThresholds(encoder),
    Boolean(flags.save) && `Saved the thresholds in ${flags.save}.`,
    Boolean(flags.out || !flags.save) && describeIntervals(data, flags),
  ]);
}

export function addSensingCommands(program: Command): void {
  const signals = program
    .command('signals <files...>')
    .description('Cut numeric signals into intervals of level and trend.')
    .option('--out <file>', INTERVALS_HELP)
    .option('--save <thresholds>', 'Save the thresholds, for --use or for the --signals of a command that trains.')
    .option('--per-series <json>', 'Options for single series, such as {"speed":{"thresholds":[5,30]}}.')
    .action((paths: string[]) => cutSignals(paths, signals.optsWithGlobals()));
  const use = signals.createOption('--use <thresholds>', 'Cut by saved thresholds instead of learning them.');
  signals.addOption(use.conflicts(['perSeries', ...signalOptions.map(({ name }) => name)]));
  addReadFlags(addFlags(signals, signalOptions));
}
