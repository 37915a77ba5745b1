/** A corrected p-value up to this is a finding. */
export const SIGNIFICANCE = 0.05;

/** Whether a corrected p-value counts as a finding. A missing one does not. */
export const isFinding = (p: number | undefined) => p !== undefined && p <= SIGNIFICANCE;

export const countFindings = (pValues: Float64Array | (number | undefined)[]) => pValues.filter(isFinding).length;
