// Lets the commands that train and apply models take numeric signals in place of intervals.
import type { Command } from 'commander';
import { readEither } from '../files/either.js';
import { type Data, type Model, readSeries, type SeriesData } from '../index.js';
import type { Flags } from './flags.js';
import { readInputs, readSeriesInputs, readWith, requireLabels, warn } from './input.js';
import { readModel } from './models.js';

const SIGNAL_FLAGS = ['levels', 'trends', 'smoothing', 'standardize', 'magnitudes'];

export function addSignalsFlag(command: Command): Command {
  return command.option(
    '--signals <thresholds>',
    'The input is numeric signals: cut them by this file from `signals --save`, which the model then holds.',
  );
}

/** The data to train on, and a function that gives the text of a model's file. */
export async function readTrainingData(
  paths: string[],
  flags: Flags,
): Promise<{ data: Data; serialize: (model: Model) => string }> {
  if (typeof flags.signals !== 'string') return { data: await readInputs(paths, flags), serialize: JSON.stringify };
  const encoder = await readModel(flags.signals, 'signals');
  return {
    data: encoder.encode(await readSeriesInputs(paths, flags)),
    serialize: (model) => JSON.stringify(encoder.attachTo(model)),
  };
}

/** Labelled recordings for a recogniser: intervals or signals, whichever the files hold. */
export async function readLabelled(
  paths: string[],
  flags: Flags,
): Promise<{ data: Data | SeriesData; serialize: (model: Model) => string }> {
  if (typeof flags.signals === 'string') {
    const { data, serialize } = await readTrainingData(paths, flags);
    return { data: requireLabels(data), serialize };
  }
  // Standard input cannot be read twice, so there an option for signals has to say that it holds them.
  const isToldSo = SIGNAL_FLAGS.some((flag) => flags[flag] !== undefined);
  const data = await readWith(isToldSo ? readSeries : readEither, paths, flags);
  warn('series' in data ? data.warnings : data.summary.warnings);
  return { data: requireLabels(data), serialize: JSON.stringify };
}

/** What a model is applied to: signals if it was trained on signals, else intervals. Times are read as in training. */
export function readRawInputsFor(model: Model, paths: string[], flags: Flags): Promise<Data | SeriesData> {
  const reading = 'expects' in model ? model.expects?.reading : undefined;
  return (model.signals ? readSeriesInputs : readInputs)(paths, { reading, ...flags });
}

/** The same as intervals. */
export async function readInputsFor(model: Model, paths: string[], flags: Flags): Promise<Data> {
  const data = await readRawInputsFor(model, paths, flags);
  return model.signals ? model.signals.encode(data as SeriesData) : (data as Data);
}
