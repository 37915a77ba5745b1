// A setting is a value that a control changes and a link carries. It never holds anything from a user's data.
import { type Signal, signal } from '@preact/signals';
import * as v from 'valibot';

export interface Setting<Value> extends Signal<Value> {
  /** Its name in a link, such as `mining.maxSize`. */
  id: string;
  readonly label: string;
  readonly initial: Value;
  /** What a link may set it to. */
  readonly schema: v.GenericSchema<Value>;
}

/** Any value that JSON can hold. A setting without a label has no control of its own for a teacher to hide. */
export function setting<Value>(label: string, initial: NoInfer<Value>, schema: v.GenericSchema<Value>): Setting<Value> {
  return Object.assign(signal(initial), { id: '', label, initial, schema });
}

/** A number for a slider, which moves from stop to stop. */
export const numeric = (label: string, initial: number, stops: readonly number[]) =>
  Object.assign(setting(label, initial, v.picklist(stops)), { stops });

export const evenStops = (from: number, to: number, step = 1) =>
  Array.from({ length: Math.round((to - from) / step) + 1 }, (_, at) => Number((from + at * step).toPrecision(12)));

/** One of a few values, each with the words that stand for it. */
export const choice = <Value extends string>(label: string, initial: NoInfer<Value>, names: Record<Value, string>) =>
  Object.assign(setting<Value>(label, initial, v.picklist(Object.keys(names) as Value[])), { names });

export const flag = (label: string, initial: boolean) => setting(label, initial, v.boolean());

/** An index into a list or a run of steps. It is -1 until the user has chosen one. */
export const place = (label = '') => setting(label, -1, v.pipe(v.number(), v.integer(), v.minValue(-1)));

export const LARGEST_SEED = 9999;

export const seed = (label: string) =>
  setting(label, 1, v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(LARGEST_SEED)));

export const allSettings = new Map<string, Setting<unknown>>();

/** Names a group of settings, which puts them in links and saves them. Call it once, at the top of a module. */
export function defineSettings<Group extends Record<string, Setting<unknown>>>(prefix: string, group: Group): Group {
  for (const [name, member] of Object.entries(group)) {
    member.id = `${prefix}.${name}`;
    allSettings.set(member.id, member);
  }
  return group;
}

/** The ids of the settings whose controls a teacher has hidden. */
export const { hidden } = defineSettings('page', { hidden: setting<string[]>('', [], v.array(v.string())) });

export const isHidden = ({ id }: { id: string }) => hidden.value.includes(id);
