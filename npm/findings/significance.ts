/** A corrected p-value up to this is a finding. */
export const SIGNIFICANCE = 0.05;

export const isFinding = (p: number | undefined) => p !== undefined && p <= SIGNIFICANCE;

export const countFindings = (pValues: Float64Array | (number | undefined)[]) => pValues.filter(isFinding).length;
