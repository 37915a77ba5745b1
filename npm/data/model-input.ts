// The way into a trained model: data gets the names of training, and is checked against what the model needs.
import type { Core, Dataset } from '../generated/bindings.js';
import { TempolearnError } from '../runtime/error.js';
import { type Expectations, expectationsOf } from './expectations.js';
import { TrainedNames } from './names.js';
import { asData, toDataset } from './to-core.js';
import type { Data, DataInput, IntervalInput, TimeReading } from './types.js';
import { listed } from './words.js';

/** A missing action is reported if data like that of training would have had it this often: chance gives under 2%. */
const EXPECTED_OCCURRENCES = 4;
/** The nearest units that are mistaken for each other are hours and days, or frames and seconds: 24 to 1. */
const OTHER_SCALE = 15;
/** A few times from a wide spread can be far off by chance, so the difference must be this many standard errors. */
const STANDARD_ERRORS = 4;

export interface ModelNeeds {
  /** Every action that the model has a name for. */
  actions: readonly string[];
  /** Every attribute that it has a name for. */
  attributes?: readonly string[];
  /** The actions that its answers depend on, if not all. */
  usedActions?: readonly string[];
  /** The attributes that its answers depend on, if not all. */
  usedAttributes?: readonly string[];
  /** Whether it answers for whole recordings. Such a model calls strange data unfamiliar, and does not refuse it. */
  wholeRecordings?: boolean;
}

type HeardEvent = { action: string; attributes: { name: string }[] };

const quoted = (names: readonly string[]) => listed(names, (name) => `"${name}"`);

function lacking(kind: string, missing: readonly string[], unknown: readonly string[] = []): string {
  const hint = unknown.length > 0 ? ` It has ${quoted(unknown)}: rename what means the same.` : '';
  return `The model uses the ${kind}${missing.length > 1 ? 's' : ''} ${quoted(missing)}, which the data lacks.${hint}`;
}

function scaleWarning(trained: Expectations, found: Expectations): string | undefined {
  const shifts = (['lengths', 'gaps'] as const).flatMap((measure) => {
    const [[trainedCount, trainedMean, deviation], [count, mean]] = [trained[measure], found[measure]];
    if (trainedCount === 0 || count === 0) return [];
    const shift = mean - trainedMean;
    return [{ shift, error: deviation / Math.sqrt(count) }];
  });
  // Another unit moves lengths and gaps alike.
  const isOff =
    shifts.every(({ shift }) => shift * Math.sign(shifts[0].shift) > Math.log(OTHER_SCALE)) &&
    shifts.some(({ shift, error }) => Math.abs(shift) > STANDARD_ERRORS * error);
  if (!isOff) return undefined;
  const { shift } = shifts[0];
  return (
    `The data's times are on another scale: about ${Number(Math.exp(Math.abs(shift)).toPrecision(2))} times ` +
    `${shift > 0 ? 'longer' : 'shorter'} than in training. Check that they are in the same unit.`
  );
}

/** Data that was read without the model's reading of times follows it, where its times can be put right. */
function following(trained: TimeReading, data: Data<IntervalInput>): { data: typeof data; warnings: string[] } {
  const { reading = {} } = data;
  if (reading.isClockAssumed && trained.clock === 'm:ss') {
    const asMinutes = <Span extends Pick<IntervalInput, 'start' | 'end'>>(span: Span) => ({
      ...span,
      start: Number(span.start) / 60,
      end: Number(span.end ?? span.start) / 60,
    });
    const recordings = data.recordings?.map((info) => ({
      ...info,
      observed: info.observed && asMinutes(info.observed),
    }));
    return {
      data: { ...data, intervals: data.intervals.map(asMinutes), recordings },
      warnings: ['Took times such as 12:30 for minutes and seconds, as in training.'],
    };
  }
  const warnings = (['clock', 'dateOrder'] as const)
    .filter((field) => reading[field] && trained[field] && reading[field] !== trained[field])
    .map(
      (field) =>
        `The data's times were read as ${reading[field]}, but those of training as ${trained[field]}. If they are ` +
        "written alike, give the model's expects.reading to read() as reading.",
    );
  return { data, warnings };
}

export class ModelInput extends TrainedNames {
  readonly #needs: ModelNeeds;
  /** For the model to save as `expects`. */
  readonly expects?: Expectations;

  constructor(needs: ModelNeeds, expects?: Expectations) {
    super([...needs.actions, ...(expects?.actions.map(([name]) => name) ?? [])], needs.attributes);
    this.#needs = needs;
    this.expects = expects;
  }

  /** The data as the core takes it, with a sentence for each way in which it does not suit the model. */
  async prepare(core: Core, input: DataInput): Promise<{ dataset: Dataset; warnings: string[] }> {
    const { attributes = [], wholeRecordings } = this.#needs;
    const { data, warnings: aboutReading } = following(this.expects?.reading ?? {}, asData(input));
    const rows = wholeRecordings ? this.subjectsAsRecordings(data.intervals) : this.withLabelsAsAttributes(data);
    const intervals = rows.map((interval) => this.rename(interval));
    // Subjects that became recordings were each watched for as long as the whole was.
    const subjects = wholeRecordings && rows !== data.intervals && new Set(rows.map((row) => String(row.recording)));
    const recordings = data.recordings?.flatMap((info) =>
      subjects && info.recording === '' ? Array.from(subjects, (recording) => ({ ...info, recording })) : info,
    );
    const dataset = await toDataset(core, { ...data, intervals, recordings }, { attributes: attributes.length > 0 });
    if (intervals.length === 0) return { dataset, warnings: [] };
    const found = expectationsOf(dataset);
    const warnings = [
      ...aboutReading,
      ...this.#actionWarnings(found),
      this.#attributeWarning(dataset),
      this.expects && scaleWarning(this.expects, found),
    ];
    return { dataset, warnings: warnings.filter((warning) => warning !== undefined) };
  }

  /** For live events under the names of training: `hear` takes each, and `warnings` judges those so far. */
  listener(): { hear: (event: HeardEvent) => void; warnings: () => string[] } {
    const { attributes = [], usedAttributes = attributes } = this.#needs;
    const carriers = (this.expects?.attributes ?? []).filter(([name]) => usedAttributes.includes(name));
    const [unheard, missing] = [new Map(carriers), new Set<string>()];
    return {
      hear(event) {
        for (const { name } of event.attributes) if (unheard.delete(name)) missing.delete(name);
        for (const [name, actions] of unheard) if (actions.includes(event.action)) missing.add(name);
      },
      warnings: () => (missing.size > 0 ? [lacking('attribute', [...missing])] : []),
    };
  }

  #actionWarnings(found: Expectations): string[] {
    const { actions, usedActions = actions, wholeRecordings } = this.#needs;
    const strangers = found.actions.filter(([action]) => this.actionOf({ action }) === undefined);
    const unknown = strangers.map(([name]) => name);
    if (unknown.length === found.actions.length && actions.length > 0 && !wholeRecordings) {
      throw new TempolearnError(
        'invalid-data',
        `The model knows none of the data's actions: it has ${quoted(unknown)} where training had ` +
          `${quoted(usedActions.length > 0 ? usedActions : actions)}. Check which column names the action.`,
      );
    }
    const present = new Set(found.actions.map(([name]) => name));
    const due = this.#dueIn(found);
    // Beside an unknown action, even a rare one may be missing because it was renamed.
    const missing = usedActions.filter((action) => !present.has(action) && (unknown.length > 0 || due(action)));
    const count = strangers.reduce((sum, [, intervals]) => sum + intervals, 0);
    const warnings = missing.length > 0 ? [lacking('action', missing)] : [];
    if (count === 0) return warnings;
    return [
      ...warnings,
      `${count} of ${found.intervals} intervals have an action that the model does not know: ${quoted(unknown)}.`,
    ];
  }

  /** Tells whether this much data should have an action, going by its share of training's intervals and recordings. */
  #dueIn(found: Expectations): (action: string) => boolean {
    const trained = this.expects;
    if (!trained) return () => found.intervals >= EXPECTED_OCCURRENCES * this.#needs.actions.length;
    const due = trained.actions.filter(
      ([, intervals, recordings]) =>
        (found.intervals * intervals) / trained.intervals >= EXPECTED_OCCURRENCES &&
        -found.recordings * Math.log(1 - recordings / trained.recordings) >= EXPECTED_OCCURRENCES,
    );
    const names = new Set(due.map(([name]) => name));
    return (action) => names.has(action);
  }

  #attributeWarning(dataset: Dataset): string | undefined {
    const { attributes = [], usedAttributes = attributes } = this.#needs;
    const present = dataset.attributes.map(({ name }) => name);
    const missing = usedAttributes.filter((name) => !present.includes(name));
    const unknown = present.filter((name) => !attributes.includes(name));
    return missing.length > 0 ? lacking('attribute', missing, unknown) : undefined;
  }
}
