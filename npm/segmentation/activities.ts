import { asData, toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { Core, Dataset } from '../generated/bindings.js';
import { TempolearnError } from '../runtime/error.js';
import type { ActivityInput } from './types.js';

/** Stands for the label null in tables, where an empty cell would be a mistake. */
export const NOTHING_KNOWN = '(nothing known)';

/**
 * A dataset whose actions are the activities; segments of nothing known are left out. Its errors say that they are about
 * this table, and not the stream.
 */
export async function toActivityDataset(core: Core, activities: ActivityInput): Promise<Dataset> {
  try {
    const data = asData(activities as DataInput);
    const intervals = data.intervals
      .map((row) => ({ ...row, action: row?.action ?? row?.label, label: undefined }))
      .filter(({ action }) => action !== null && action !== NOTHING_KNOWN);
    return await toDataset(core, { ...data, intervals });
  } catch (error) {
    if (!(error instanceof TempolearnError)) throw error;
    throw new TempolearnError(error.code, `In the activities: ${error.message}`, { cause: error });
  }
}
