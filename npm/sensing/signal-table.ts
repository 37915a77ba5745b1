// Series to the columns that the core takes.
import type { SeriesData, SeriesInput } from '../data/series.js';
import { toIntervalTable, UNNAMED_RECORDING } from '../data/to-core.js';
import type { SeriesEncoding, SignalTable } from '../generated/bindings.js';
import { TempolearnError } from '../runtime/error.js';

/** A rate of sampling that is this many times that of training, or as many times less, suggests another unit. */
const OTHER_RATE = 8;

const invalid = (message: string) => new TempolearnError('invalid-data', message);

/** Whether data is numeric signals, as opposed to intervals. */
export function isSignals(data: unknown): data is SeriesInput {
  return Array.isArray(data)
    ? data[0]?.times !== undefined && data[0].action === undefined
    : Array.isArray((data as SeriesData)?.series);
}

function asSeriesData(input: SeriesInput): SeriesData {
  const data = (Array.isArray(input) ? { series: input } : input) as SeriesData;
  if (Array.isArray(data?.series) && data.series.length > 0) return data;
  throw invalid('The signals must be the result of readSeries(), or a list of one or more { name, times, values }.');
}

function copyNumbers(numbers: ArrayLike<number>, into: Float64Array, first: number, name: string): void {
  if (Array.isArray(numbers)) {
    const wrong = numbers.findIndex((number) => typeof number !== 'number');
    if (wrong >= 0) throw invalid(`Sample ${wrong + 1} of series "${name}" must be a number, or NaN for none.`);
  }
  into.set(numbers, first);
}

export function toSignalTable(input: SeriesInput): SignalTable {
  const { series, dates } = asSeriesData(input);
  const offsets = new Int32Array(series.length + 1);
  for (const [at, one] of series.entries()) {
    if (!one?.name) throw invalid(`Series ${at + 1} has no name. Give it one.`);
    const [times, values] = [one.times?.length ?? 0, one.values?.length ?? 0];
    if (typeof one.times !== 'object' || typeof one.values !== 'object' || values !== times) {
      throw invalid(
        `Series "${one.name}" has ${values} values for ${times} times. Give it one for each, with NaN where it has none.`,
      );
    }
    offsets[at + 1] = offsets[at] + times;
  }
  const times = new Float64Array(offsets[series.length]);
  const values = new Float64Array(times.length);
  for (const [at, one] of series.entries()) {
    copyNumbers(one.times, times, offsets[at], one.name);
    copyNumbers(one.values, values, offsets[at], one.name);
  }
  // A row for each series numbers the names and the recordings, and checks that their labels agree.
  const rows = series.map(({ name, recording = UNNAMED_RECORDING, label, group }) => ({
    action: name,
    start: 0,
    recording,
    label,
    group,
  }));
  const { actions: names, action: name, recording, ...about } = toIntervalTable({ intervals: rows, dates });
  const none = {
    actions: [],
    action: new Int32Array(),
    recording: new Int32Array(),
    start: new Float64Array(),
    end: new Float64Array(),
  };
  return { recordings: { ...about, ...none }, names, name, recording, offsets, times, values };
}

const timedSeries = (encodings: readonly SeriesEncoding[]) =>
  encodings.find(({ axes, maxGap }) => !axes && Number.isFinite(maxGap));

/** Says so if samples at these times lie much further apart than in training, or much closer. */
export function rateWarning(times: Float64Array, encodings: readonly SeriesEncoding[]): string[] {
  const encoding = timedSeries(encodings);
  if (!encoding) return [];
  const own = times.toSorted();
  const steps = own
    .subarray(1)
    .map((time, at) => time - own[at])
    .sort();
  const step = Number(steps[steps.length >> 1].toPrecision(3));
  if (!(step > 0) || Math.max(step / encoding.step, encoding.step / step) < OTHER_RATE) return [];
  return [
    `The samples of "${encoding.name}" are ${step} apart, and were ${Number(encoding.step.toPrecision(3))} apart in ` +
      'training. Check that the times are in the same unit.',
  ];
}

/** The same for a table, going by one of its series. */
export function tableRateWarning({ names, name, offsets, times }: SignalTable, encodings: SeriesEncoding[]): string[] {
  const wanted = timedSeries(encodings)?.name;
  const series = name.findIndex((index, at) => names[index] === wanted && offsets[at + 1] - offsets[at] > 2);
  return series < 0 ? [] : rateWarning(times.subarray(offsets[series], offsets[series + 1]), encodings);
}
