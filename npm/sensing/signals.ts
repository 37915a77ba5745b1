import type { Series, SeriesData, SeriesInput } from '../data/series.js';
import { UNNAMED_RECORDING } from '../data/to-core.js';
import type { Data, Interval } from '../data/types.js';
import type { Core, SeriesEncoding, SignalOptions, SignalSamples, StateRuns } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { TempolearnError } from '../runtime/error.js';
import { type SavedModel, seal } from '../runtime/saved-model.js';

export interface SignalEncoderOptions extends SignalOptions {
  /** Options for single series, by name. They override those for all. */
  perSeries?: Record<string, SignalOptions>;
}

/** Cuts numeric series into intervals, always by the same thresholds. */
export interface SignalEncoder {
  readonly kind: 'signals';
  /** How each series is cut, and the actions that its levels are called, from the lowest. */
  readonly series: readonly (SeriesEncoding & { levelActions: string[] })[];
  /** Intervals such as "speed high" and "speed rising". Series that it did not learn are left out. */
  encode(signals: SeriesInput): Data;
  /** Makes these thresholds part of a model: they are saved and loaded with it, as its `signals`. */
  attachTo<Model extends { toJSON(): SavedModel }>(model: Model): Model & { signals: SignalEncoder };
  toJSON(): SavedModel<'signals'>;
}

const TREND_NAMES = ['falling', 'steady', 'rising'];
const LEVEL_NAMES: Record<number, string[]> = {
  1: [],
  2: ['low', 'high'],
  3: ['low', 'medium', 'high'],
  4: ['very low', 'low', 'high', 'very high'],
  5: ['very low', 'low', 'medium', 'high', 'very high'],
};

function levelActionsOf({ name, levels }: SeriesEncoding): string[] {
  const length = levels.length + 1;
  const names = LEVEL_NAMES[length] ?? Array.from({ length }, (_, level) => `level ${level + 1}`);
  return names.map((level) => `${name} ${level}`);
}

const invalid = (message: string) => new TempolearnError('invalid-data', message);

function asSeriesData(input: SeriesInput): SeriesData {
  const data = (Array.isArray(input) ? { series: input } : input) as SeriesData;
  if (Array.isArray(data?.series) && data.series.length > 0) return data;
  throw invalid('The signals must be the result of readSeries(), or a list of one or more { name, times, values }.');
}

/** For each name, its series in each recording. */
function groupByName(all: readonly Series[]): Map<string, Series[]> {
  const groups = new Map<string, Map<string, Series>>();
  for (const [index, series] of all.entries()) {
    if (!series?.name) throw invalid(`Series ${index + 1} has no name. Give it one.`);
    const recordings = groups.get(series.name) ?? new Map();
    const recording = series.recording ?? UNNAMED_RECORDING;
    if (recordings.has(recording)) {
      throw invalid(`Series "${series.name}" comes twice in one recording. Join the two, or give each its recording.`);
    }
    groups.set(series.name, recordings.set(recording, series));
  }
  return new Map(Array.from(groups, ([name, recordings]) => [name, [...recordings.values()]]));
}

const samplesOf = ({ name, times, values }: Series) => ({ name, times, values }) as SignalSamples;

function encode(core: Core, encodings: SignalEncoder['series'], input: SeriesInput): Data {
  const { series, dates } = asSeriesData(input);
  const groups = groupByName(series);
  const intervals: Interval[] = [];
  const recordings = new Map<string, Pick<Series, 'label' | 'group'>>();
  for (const encoding of encodings) {
    const found = groups.get(encoding.name);
    if (!found) throw invalid(`The thresholds are for a series "${encoding.name}", which these signals lack. Add it.`);
    const trendActions = TREND_NAMES.map((trend) => `${encoding.name} ${trend}`);
    for (const one of found) {
      const { recording, label, group } = one;
      const facts = { ...(recording && { recording }), ...(label && { label }), ...(group && { group }) };
      recordings.set(recording ?? UNNAMED_RECORDING, facts);
      const add = ({ state, start, end }: StateRuns, actions: string[]) => {
        for (let at = 0; at < state.length; at++) {
          intervals.push({ ...facts, action: actions[state[at]], start: start[at], end: end[at] });
        }
      };
      const { levels, trends } = core.encodeSeries(samplesOf(one), encoding);
      add(levels, encoding.levelActions);
      add(trends, trendActions);
    }
  }
  // A recording whose samples give no interval is still a recording.
  const listed = Array.from(recordings, ([recording, facts]) => ({ recording, ...facts }));
  return { intervals, recordings: listed, ...(dates && { dates }) };
}

export function encoderOf(core: Core, encodings: SeriesEncoding[]): SignalEncoder {
  const encoder: SignalEncoder = {
    kind: 'signals',
    series: encodings.map((encoding) => ({ ...encoding, levelActions: levelActionsOf(encoding) })),
    encode: (signals) => encode(core, encoder.series, signals),
    attachTo(model) {
      const save = model.toJSON.bind(model);
      return Object.assign(model, { signals: encoder, toJSON: () => ({ ...save(), signals: encoder.toJSON().model }) });
    },
    toJSON: () => seal('signals', encodings),
  };
  return encoder;
}

/** Fixes the thresholds that cut each series into levels and trends. Those not given are learnt from these signals. */
export async function learnSignals(signals: SeriesInput, options: SignalEncoderOptions = {}): Promise<SignalEncoder> {
  const { perSeries = {}, ...shared } = options;
  const groups = groupByName(asSeriesData(signals).series);
  const own = new Map(Object.entries(perSeries));
  for (const name of own.keys()) {
    if (groups.has(name)) continue;
    const known = [...groups.keys()].join(', ');
    throw new TempolearnError('invalid-option', `Option perSeries names "${name}", but the series are ${known}.`);
  }
  const core = await loadCore();
  const learn = ([name, found]: [string, Series[]]) =>
    core.learnSeriesEncoding(found.map(samplesOf), { ...shared, ...own.get(name) });
  return encoderOf(core, Array.from(groups, learn));
}
