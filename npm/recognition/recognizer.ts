import { KnownNames } from '../data/known.js';
import { fromMatrix } from '../data/matrix.js';
import { toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { Core, RecognizerOptions, SavedRecognizer } from '../generated/bindings.js';
import { describeView, patternAt } from '../patterns/words.js';
import { loadCore } from '../runtime/core.js';
import type { Handle } from '../runtime/handles.js';
import { jobOf, type RunOptions, runJob, splitOptions } from '../runtime/job.js';
import { seal } from '../runtime/saved-model.js';
import { classIndex, recognizedAt } from './classes.js';
import { explain } from './explain.js';
import type { Recognizer, TrainingSummary } from './types.js';
import { strongestPatterns } from './weighed-patterns.js';

export interface TrainOptions extends RecognizerOptions, RunOptions {}

export function summaryOf({ space, training }: SavedRecognizer): TrainingSummary {
  const patterns = space.patterns.offsets.length - 1;
  const usedViews = new Set(space.cells.map((cell) => cell / patterns));
  return {
    ...structuredClone(training),
    patterns,
    features: space.cells.length,
    maxSize: patterns > 0 ? patternAt(space.patterns, space.actions, patterns - 1).actions.length : 0,
    views: Array.from(usedViews, (view) => describeView(space.views[view])),
  };
}

export function recognizerOf(core: Core, handle: Handle<'Recognizer'>): Recognizer {
  const saved = core.savedRecognizer(handle);
  const { classes } = saved;
  const known = new KnownNames(saved.space.actions);
  return {
    kind: 'recognizer',
    model: saved.model,
    classes: [...classes],
    actions: [...saved.space.actions],
    summary: summaryOf(saved),
    relatedness: saved.omega && fromMatrix(core.relatednessOf(saved.omega)),
    weighsPatterns: core.isLinearModel(saved.model),
    async recognize(data, run) {
      const dataset = toDataset(core, known.fitRecordings(data));
      const found = await runJob(jobOf(core, core.recognize(handle, dataset)), run);
      return dataset.recordings.map((recording, row) => recognizedAt(found, classes, row, recording));
    },
    explain: async (data, options) => explain(core, handle, saved, known.fitRecordings(data), options),
    sharedPatterns: (top = 10) =>
      strongestPatterns(saved, core.patternEffects(handle), (favoured) => favoured.length > 1, top),
    specificPatterns(label, top = 10) {
      const wanted = classIndex(classes, label);
      const isSpecific = (favoured: number[]) => favoured.length === 1 && favoured[0] === wanted;
      return strongestPatterns(saved, core.patternEffects(handle), isSpecific, top);
    },
    toJSON: () => seal('recognizer', saved),
  };
}

/**
 * Learns to tell the recordings' labels apart by their temporal patterns. With no options, the windows, pattern size,
 * scaling and penalties are chosen by validation within the data; `preset: 'paper'` takes the paper's.
 */
export async function trainRecognizer(data: DataInput, options: TrainOptions = {}): Promise<Recognizer> {
  const [run, settings] = splitOptions(options);
  const core = await loadCore();
  const job = core.trainRecognizer(toDataset(core, data), settings);
  return recognizerOf(core, await runJob(jobOf(core, job), run));
}
