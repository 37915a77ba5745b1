import { intervalAt } from '../data/from-core.js';
import type { SeriesData, SeriesInput } from '../data/series.js';
import type { Data } from '../data/types.js';
import type { Core, SeriesEncoding, SignalOptions } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { type SavedModel, seal } from '../runtime/saved-model.js';
import { toSignalTable } from './signal-table.js';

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

function encode(core: Core, encodings: SeriesEncoding[], input: SeriesInput): Data {
  const table = core.encodeSignals(toSignalTable(input), encodings);
  // A recording whose samples give no interval is still a recording.
  const recordings = table.recordings.map((recording, at) => {
    const [label, group] = [table.labels[table.label[at]], table.groups[table.group[at]]];
    return { recording, ...(label && { label }), ...(group && { group }) };
  });
  const intervals = Array.from(table.start, (_, at) => intervalAt(table, at));
  const { unit } = input as SeriesData;
  return { intervals, recordings, ...(table.dates && { dates: true }), ...(unit && { unit }) };
}

export function encoderOf(core: Core, encodings: SeriesEncoding[]): SignalEncoder {
  const encoder: SignalEncoder = {
    kind: 'signals',
    series: encodings.map((encoding) => ({ ...encoding, levelActions: core.levelActionsOf(encoding) })),
    encode: (signals) => encode(core, encodings, signals),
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
  const core = await loadCore();
  const own = Object.entries(perSeries).map(([name, changes]) => ({ name, options: { ...shared, ...changes } }));
  return encoderOf(core, core.learnSignals(toSignalTable(signals), shared, own));
}
