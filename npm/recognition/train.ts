import { expectationsOf } from '../data/expectations.js';
import type { SeriesInput } from '../data/series.js';
import { toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { RecognizerOptions } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { jobOf, type RunOptions, runJob, splitOptions } from '../runtime/job.js';
import { isSignals, toSignalTable } from '../sensing/signal-table.js';
import { encoderOf } from '../sensing/signals.js';
import { recognizerOf } from './recognizer.js';
import type { Recognizer } from './types.js';

export interface TrainOptions extends RecognizerOptions, RunOptions {}

/**
 * Learns to tell the recordings' labels apart by their temporal patterns. The data is intervals, or numeric signals,
 * which it cuts into intervals. With no options, all settings are chosen by validation within the data;
 * `preset: 'paper'` takes the paper's.
 */
export async function trainRecognizer(data: DataInput | SeriesInput, options: TrainOptions = {}): Promise<Recognizer> {
  const [run, settings] = splitOptions(options);
  const core = await loadCore();
  if (isSignals(data)) {
    const { saved, encodings } = await runJob(jobOf(core, core.trainOnSignals(toSignalTable(data), settings)), run);
    return encoderOf(core, encodings).attachTo(recognizerOf(core, saved));
  }
  const dataset = await toDataset(core, data, { attributes: true });
  const saved = await runJob(jobOf(core, core.trainRecognizer(dataset, settings)), run);
  return recognizerOf(core, saved, expectationsOf(dataset, data));
}
