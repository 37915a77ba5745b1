import type { Expectations } from '../data/expectations.js';
import { fromMatrix } from '../data/matrix.js';
import { ModelInput } from '../data/model-input.js';
import type { SeriesInput } from '../data/series.js';
import type { DataInput } from '../data/types.js';
import type { Core, Dataset, SavedRecognizer } from '../generated/bindings.js';
import { describeView, patternAt } from '../patterns/words.js';
import { TempolearnError } from '../runtime/error.js';
import { reopenable } from '../runtime/handles.js';
import { jobOf, runJob } from '../runtime/job.js';
import { seal } from '../runtime/saved-model.js';
import { isSignals, tableRateWarning, toSignalTable } from '../sensing/signal-table.js';
import { classIndex, recognizedAt } from './classes.js';
import { explain } from './explain.js';
import { liveRecognizer } from './live.js';
import type { Recognitions, Recognizer, TrainingSummary } from './types.js';
import { strongestPatterns } from './weighed-patterns.js';
import { describeStatistic } from './words.js';

export function summaryOf({ space, statistics, spreads, training }: SavedRecognizer): TrainingSummary {
  const patterns = space.patterns.offsets.length - 1;
  const usedViews = new Set(space.cells.map((cell) => cell / patterns));
  return {
    ...structuredClone(training),
    patterns,
    features: spreads.length,
    maxSize: patterns > 0 ? patternAt(space.patterns, space.actions, patterns - 1).actions.length : 0,
    views: Array.from(usedViews, (view) => describeView(space.views[view])),
    statistics: statistics.map(describeStatistic),
  };
}

function inputOf({ space, statistics }: SavedRecognizer, expects?: Expectations): ModelInput {
  const attributes = statistics.flatMap(({ kind, name }) => (kind === 'category' || kind === 'mean' ? name : []));
  return new ModelInput(
    { actions: space.actions, attributes: [...new Set(attributes)], wholeRecordings: true },
    expects,
  );
}

export function recognizerOf(core: Core, saved: SavedRecognizer, expects?: Expectations): Recognizer {
  const handle = reopenable(() => core.openRecognizer(saved));
  const { classes } = saved;
  const input = inputOf(saved, expects);
  const usesTimeOfDay = saved.statistics.some(({ kind }) => kind === 'time-of-day');

  async function prepare(data: DataInput | SeriesInput): Promise<{ dataset: Dataset; warnings: string[] }> {
    if (!isSignals(data)) return input.prepare(core, data);
    if (!recognizer.signals) {
      throw new TempolearnError(
        'invalid-data',
        'This model was trained on intervals, so it cannot take numeric signals.',
      );
    }
    const [table, encodings] = [toSignalTable(data), [...recognizer.signals.series]];
    return { dataset: core.intervalsToRecognize(table, encodings), warnings: tableRateWarning(table, encodings) };
  }

  const recognizer: Recognizer = {
    kind: 'recognizer',
    model: saved.model,
    classes: [...classes],
    actions: [...saved.space.actions],
    summary: summaryOf(saved),
    expects,
    relatedness: saved.omega && fromMatrix(core.relatednessOf(saved.omega)),
    weighsPatterns: core.isLinearModel(saved.model),
    async recognize(data, run) {
      const { dataset, warnings } = await prepare(data);
      if (usesTimeOfDay && !dataset.dates)
        warnings.push('The model uses the time of day, but these times are not dates.');
      const found = await runJob(jobOf(core, core.recognize(handle(), dataset)), run);
      const answers = dataset.recordings.map((recording, row) => recognizedAt(found, classes, row, recording));
      // Not enumerable, so that the answers still compare and print as a plain list.
      return Object.defineProperty(answers, 'warnings', { value: warnings }) as Recognitions;
    },
    async explain(data, options) {
      const { dataset } = await prepare(data);
      return explain(core, handle(), saved, dataset, expects, options);
    },
    live: (...given: unknown[]) => liveRecognizer({ core, handle, saved, input, signals: recognizer.signals }, given),
    sharedPatterns: (top = 10) =>
      strongestPatterns(saved, core.patternEffects(handle()), (favoured) => favoured.length > 1, top),
    specificPatterns(label, top = 10) {
      const wanted = classIndex(classes, label);
      const isSpecific = (favoured: number[]) => favoured.length === 1 && favoured[0] === wanted;
      return strongestPatterns(saved, core.patternEffects(handle()), isSpecific, top);
    },
    toJSON: () => ({ ...seal('recognizer', saved), ...(expects && { expects }) }),
  };
  return recognizer;
}
