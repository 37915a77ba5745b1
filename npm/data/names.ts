// New data under the names that a model was trained on. `read` goes by a whole file in choosing whether the subject is
// part of an action, and which columns are ids or free text, so a later file from the same tool may come out otherwise.
import type { Data, IntervalInput } from './types.js';

const SEPARATOR = ': ';

/** An action under its subject, tier or track. */
export const qualified = (qualifier: string, action: string) =>
  action === '' ? qualifier : qualifier + SEPARATOR + action;

export function partsOf(action: string): [qualifier: string, rest: string] | [] {
  const at = action.indexOf(SEPARATOR);
  return at < 0 ? [] : [action.slice(0, at), action.slice(at + SEPARATOR.length)];
}

/** Finds a name as it is written or, if only one name fits, in another letter case. */
function spellingAmong(names: readonly string[]): (name: string) => string | undefined {
  const exact = new Set(names);
  const folded = new Map<string, string | undefined>();
  for (const name of exact) folded.set(name.toLowerCase(), folded.has(name.toLowerCase()) ? undefined : name);
  return (name) => (exact.has(name) ? name : folded.get(name.toLowerCase()));
}

/** An interval, or a live event. */
export type Named = Pick<IntervalInput, 'action' | 'group' | 'attributes' | 'leftOut'>;

export class TrainedNames {
  readonly #action: (name: string) => string | undefined;
  readonly #attribute?: (name: string) => string | undefined;
  readonly #qualifiers: Set<string | undefined>;

  constructor(actions: readonly string[], attributes: readonly string[] = []) {
    this.#action = spellingAmong(actions);
    if (attributes.length > 0) this.#attribute = spellingAmong(attributes);
    this.#qualifiers = new Set(actions.flatMap((action) => partsOf(action).slice(0, 1)));
  }

  /** The fullest name of the interval's action that training had, if it had any. */
  actionOf({ action: given, group, leftOut }: Named): string | undefined {
    const action = String(given);
    const full = leftOut?.action ?? (this.#qualifiers.has(String(group)) ? qualified(String(group), action) : action);
    const found = this.#action(full) ?? this.#action(action);
    if (found !== undefined) return found;
    // Where training kept this subject's or tier's actions apart, this one is simply new.
    const parts = partsOf(action);
    return this.#qualifiers.has(parts[0]) ? undefined : parts.map(this.#action).findLast(Boolean);
  }

  /** The attributes of training that the interval has in another letter case, or that `read` left out. */
  #otherAttributes(interval: Named): Named['attributes'] {
    let found: Named['attributes'];
    for (const values of [interval.leftOut?.attributes, interval.attributes]) {
      for (const name in values) {
        const known = this.#attribute?.(name);
        if (known === undefined || Object.hasOwn(interval.attributes ?? {}, known)) continue;
        found = { ...found, [known]: values[name] };
      }
    }
    return found;
  }

  /** The interval, or a copy under the names of training. One without an action is left for the checks that follow. */
  rename<Row extends Named>(interval: Row): Row {
    if (!interval?.action) return interval;
    const action = this.actionOf(interval) ?? interval.action;
    const others = this.#attribute && this.#otherAttributes(interval);
    if (others) return { ...interval, action, attributes: { ...interval.attributes, ...others } };
    return action === interval.action ? interval : { ...interval, action };
  }

  /** In a short file, an attribute that has not changed yet looks like a label or a group. This gives it back. */
  withLabelsAsAttributes({ intervals, columnOf }: Data<IntervalInput>): readonly IntervalInput[] {
    const roles = (['label', 'group'] as const).filter((role) => this.#attribute?.(columnOf?.[role] ?? ''));
    if (roles.length === 0) return intervals;
    const typed = (value: unknown) => (String(Number(value)) === value ? Number(value) : value);
    return intervals.map((interval) => ({
      ...interval,
      attributes: {
        ...Object.fromEntries(roles.map((role) => [columnOf?.[role], typed(interval[role])])),
        ...interval.attributes,
      },
    }));
  }

  /**
   * For a model of whole recordings. In a table that names none, labels show that each subject is a recording; without
   * labels, only a model that knows no subjects can show it.
   */
  subjectsAsRecordings(intervals: readonly IntervalInput[]): readonly IntervalInput[] {
    const subjectOf = (interval: IntervalInput) => partsOf(String(interval?.action))[0];
    const areMixed =
      this.#qualifiers.size === 0 &&
      intervals.every((interval) => {
        const subject = subjectOf(interval);
        return subject !== undefined && !this.#action(subject) && interval.recording === undefined;
      }) &&
      intervals.some((interval) => this.actionOf(interval));
    return areMixed ? intervals.map((interval) => ({ ...interval, recording: subjectOf(interval) })) : intervals;
  }
}
