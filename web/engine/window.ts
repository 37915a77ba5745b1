// The window that patterns are seen through, as a multiple of the mean length of an action.

/** Stands for a window of the whole recording. A link has no way to write Infinity. */
export const WHOLE_RECORDING = 9999;

export interface WindowOptions {
  window?: number;
  windowFactor?: number;
}

export const windowOptions = (factor: number): WindowOptions =>
  factor === WHOLE_RECORDING ? { window: Number.POSITIVE_INFINITY } : { windowFactor: factor };
