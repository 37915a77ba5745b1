const UNITS = [
  [86400, 'days'],
  [3600, 'h'],
  [60, 'min'],
] as const;

/** A length of time to three digits, such as "9 min". It has a unit only if it is known to be in seconds. */
export function spanText(span: number, isInSeconds: boolean | undefined): string {
  if (!isInSeconds) return String(Number(span.toPrecision(6)));
  const [size, unit] = UNITS.find(([size]) => span >= 2 * size || (span === size && size < 86400)) ?? [1, 's'];
  return `${Number((span / size).toPrecision(3))} ${unit}`;
}
