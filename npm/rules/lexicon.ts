// A model's numbers as names, intervals and words.
import type { CoreForecasts, CoreRuleModel, RuleVocabulary } from '../generated/bindings.js';
import type { ExpectedInterval, Outcome, Wait } from './types.js';

export type OutcomeName = Pick<Outcome, 'intervals' | 'text' | 'end'>;
/** The names and outcomes that a stream brought with it. */
type Added = Pick<CoreForecasts, 'newNames' | 'newOutcomes'>;

/** Six significant digits are plenty to read, but a whole number is never rounded. */
export const numberText = (value: number) => String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));

export function waitAt({ waits }: CoreForecasts, point: number): Wait | undefined {
  const [median, low, high] = [waits[3 * point], waits[3 * point + 1], waits[3 * point + 2]];
  return Number.isNaN(median) ? undefined : { median, low, high };
}

export class Lexicon {
  readonly vocabulary: RuleVocabulary;
  readonly dates: boolean;
  readonly isInSeconds: boolean;
  readonly #model: CoreRuleModel;
  readonly #added: Added;
  readonly #outcomeNames = new Map<number, OutcomeName>();
  #implied?: number[];

  constructor(model: CoreRuleModel, isInSeconds: boolean, added: Added = { newNames: [], newOutcomes: [] }) {
    this.vocabulary = model.vocabulary;
    this.dates = model.vocabulary.dates;
    this.isInSeconds = isInSeconds || this.dates;
    this.#model = model;
    this.#added = added;
  }

  with(added: Added): Lexicon {
    return new Lexicon(this.#model, this.isInSeconds, added);
  }

  attribute(index: number): string {
    return this.vocabulary.attributes[index];
  }

  /** False for an action that was always an instant; for no one action, if all of them were. */
  lasts(action: number): boolean {
    return !this.vocabulary.instants.includes(Math.max(action, -1));
  }

  /** The index of the model's outcome that has this text, or else is this one action; -1 if there is none. */
  find(name: string): number {
    const names = this.#model.outcomes
      .slice(0, this.#model.overall.counts.length)
      .map((_, index) => this.outcome(index));
    const exact = names.findIndex(({ text }) => text === name);
    return exact >= 0
      ? exact
      : names.findIndex(({ intervals }) => intervals.length === 1 && intervals[0].action === name);
  }

  name(index: number): string {
    const { names } = this.vocabulary;
    return names[index] ?? this.#added.newNames[index - names.length];
  }

  value(attribute: number, value: number): string | number {
    return this.vocabulary.types[attribute] === 'number' ? value : this.name(value);
  }

  valueText(attribute: number, value: number): string {
    return this.vocabulary.types[attribute] === 'number' ? numberText(value) : `"${this.name(value)}"`;
  }

  /** The output attributes of one interval after another; infinite where a rule copies them. */
  valuesOf(outcome: number): number[] {
    const { outcomes } = this.#model;
    return Array.from(outcomes[outcome] ?? this.#added.newOutcomes[outcome - outcomes.length], Number);
  }

  /** The output attributes that only repeat the action, as the category of a behaviour does. */
  get implied(): number[] {
    const { outputs } = this.vocabulary;
    this.#implied ??= Array.from(outputs).filter((_, at) => {
      const byAction = new Map<number, number>();
      for (const values of this.#model.outcomes.map((_, outcome) => this.valuesOf(outcome))) {
        for (let first = 0; first < values.length; first += outputs.length) {
          const [action, value] = [values[first], values[first + at]];
          if (value === Number.POSITIVE_INFINITY || !Object.is(byAction.get(action) ?? value, value)) return false;
          byAction.set(action, value);
        }
      }
      return at > 0 && new Set([...byAction.values()].filter(Number.isFinite)).size > 1;
    });
    return this.#implied;
  }

  /** Whether several targets ever started at the same time. */
  get hasTies(): boolean {
    return this.#model.outcomes.some(({ length }) => length > this.vocabulary.outputs.length);
  }

  /** Whether all that starts in this outcome also starts in a larger one. */
  isPartOfAnother(outcome: number): boolean {
    const keysOf = (each: number) => this.outcome(each).intervals.map((interval) => JSON.stringify(interval));
    const own = keysOf(outcome);
    return (
      own.length > 0 &&
      this.#model.outcomes.some(
        ({ length }, other) =>
          length > this.#model.outcomes[outcome].length && own.every((key) => keysOf(other).includes(key)),
      )
    );
  }

  /** `copied` words what a rule copies into an attribute. Such attributes are left out of the intervals. */
  describe(outcome: number, copied: (attribute: number) => string, omitted: number[] = []): OutcomeName {
    const { outputs, attributes } = this.vocabulary;
    const values = this.valuesOf(outcome);
    if (Number.isNaN(values[0])) return { intervals: [], text: 'the end', end: true };
    const intervals: ExpectedInterval[] = [];
    const texts: string[] = [];
    for (let first = 0; first < values.length; first += outputs.length) {
      const cells = Array.from(outputs, (attribute, at) => ({ attribute, value: values[first + at] }));
      const [action, ...rest] = cells.filter(
        ({ attribute, value }) => !Number.isNaN(value) && !omitted.includes(attribute),
      );
      const known = rest.filter(({ value }) => Number.isFinite(value));
      const name = Number.isFinite(action.value) ? this.name(action.value) : copied(0);
      const entries = known.map(({ attribute, value }) => [attributes[attribute], this.value(attribute, value)]);
      intervals.push({ action: name, ...(known.length > 0 && { attributes: Object.fromEntries(entries) }) });
      const details = rest.map(({ attribute, value }) =>
        Number.isFinite(value)
          ? `${attributes[attribute]} ${this.valueText(attribute, value)}`
          : `${copied(attribute)} as its ${attributes[attribute]}`,
      );
      if (outputs.length - omitted.length === 2 && known.length === 1 && Number.isFinite(action.value)) {
        texts.push(`${name} ${this.valueText(known[0].attribute, known[0].value)}`);
      } else {
        texts.push(details.length > 0 ? `${name} with ${details.join(', ')}` : name);
      }
    }
    return { intervals, text: texts.join(' and ') || 'nothing' };
  }

  /** Predictions share these, which keeps a long stream's small. */
  outcome(outcome: number): OutcomeName {
    const name = this.#outcomeNames.get(outcome) ?? this.describe(outcome, String);
    this.#outcomeNames.set(outcome, name);
    return name;
  }

  /** The likeliest outcomes at one of the points. */
  forecast({ offsets, outcomes, probabilities, delays }: CoreForecasts, point: number): Outcome[] {
    const listed: Outcome[] = [];
    for (let at = offsets[point]; at < offsets[point + 1]; at++) {
      const { intervals, text, end } = this.outcome(outcomes[at]);
      const outcome: Outcome = { intervals, text, probability: probabilities[at] };
      if (end) outcome.end = true;
      else if (!Number.isNaN(delays[at])) outcome.delay = delays[at];
      listed.push(outcome);
    }
    return listed;
  }
}
