// The words with which logs switch things on and off.

export type Switch = 'on' | 'off' | 'instant';

const WORDS: Record<Switch, string> = {
  on: 'on start started begin onset open opened enter active present down pressed detected resume',
  off: `off stop stopped end ended offset close closed exit leave inactive absent up released clear complete completed finish finished
    suspend idle standby not_home unavailable unknown`,
  instant: 'point',
};
const SWITCHES = new Map(
  Object.entries(WORDS).flatMap(([value, words]) => words.split(/\s+/).map((word) => [word, value as Switch])),
);

export function truthOf(cell: string): Switch | undefined {
  if (/^(1([.,]0+)?|true|yes)$/i.test(cell)) return 'on';
  return /^(0([.,]0+)?|false|no)$/i.test(cell) ? 'off' : undefined;
}

export const switchCalled = (cell: string) => SWITCHES.get(cell.toLowerCase().replace(/^(state|event)[ _]/, ''));

export const switchOf = (cell: string) => switchCalled(cell) ?? truthOf(cell);

/** Words for the two ends of an interval. Unlike "open" or "down", they are hardly ever categories. */
export const isBoundary = (cell: string) =>
  /^(state |event )?(start|stop|begin|end|finish|onset|offset)(ed|ped)?$/i.test(cell);

/** Whether both on and off are among the values. */
export function hasBothSwitches(cells: readonly string[], switchIn = switchCalled): boolean {
  const switches = new Set(Array.from(new Set(cells), switchIn));
  return switches.has('on') && switches.has('off');
}

/** Whether the values mark starts and stops, or on and off, in just those words. */
export const marksSwitches = (cells: readonly string[]) =>
  hasBothSwitches(cells.slice(0, 2000), (cell) =>
    isBoundary(cell) || /^(on|off|complete)$/i.test(cell) ? switchCalled(cell) : undefined,
  );
