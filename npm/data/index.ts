import type { Relation } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { toDataset } from './to-core.js';

export type { Relation } from '../generated/bindings.js';
export type { Expectations } from './expectations.js';
export { type HoldOutOptions, holdOut } from './hold-out.js';
export type {
  Attributes,
  Data,
  DataInput,
  Interval,
  IntervalInput,
  LeftOut,
  RecordingInfo,
  TimeReading,
} from './types.js';

/** Which of Allen's thirteen relations `a` has to `b`. */
export async function allenRelation(a: { start: number; end: number }, b: typeof a): Promise<Relation> {
  const core = await loadCore();
  const rows = [a, b].map(({ start, end }, recording) => ({ recording, action: 'interval', start, end }));
  const { start, end } = await toDataset(core, rows);
  return core.relationOf(start[0], end[0], start[1], end[1]);
}
