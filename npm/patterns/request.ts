// What every function that looks for patterns does with its arguments.
import { toleranceHint } from '../data/gaps.js';
import { toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { WindowOptions } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { type RunOptions, splitOptions } from '../runtime/job.js';

/** The options that were set, as JSON can hold them: an infinite window is 'Infinity'. */
export type Settings = Record<string, string | number | boolean | readonly string[]>;

export function settingsOf(options: object): Settings {
  const set = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(set.map(([name, value]) => [name, value === Infinity ? 'Infinity' : value]));
}

export async function prepareRequest<Options extends WindowOptions & RunOptions>(data: DataInput, given: Options) {
  const core = await loadCore();
  const [run, options] = splitOptions(given);
  const dataset = await toDataset(core, data);
  return { core, run, dataset, options };
}

/** What a result says about how it was asked for. */
export function notesOn({ dataset, options }: Pick<Awaited<ReturnType<typeof prepareRequest>>, 'dataset' | 'options'>) {
  const settings = settingsOf(options);
  const hint = settings.tolerance === undefined && toleranceHint(dataset);
  return { settings, warnings: hint ? [hint] : [] };
}
