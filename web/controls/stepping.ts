import { useState } from 'preact/hooks';
import { prefersStillness } from '../state/display.js';
import type { Cell } from '../state/work.js';

/**
 * The step of a run that a screen shows. `chosen` holds the one that the user stopped at, which Share then passes on.
 * Until there is one, the run plays by itself from `opening`.
 */
export function useStepping(chosen: Cell<number>, opening: number) {
  const [reached, setReached] = useState(chosen.value < 0 && !prefersStillness.value ? opening : undefined);
  return {
    step: reached ?? (chosen.value < 0 ? opening : chosen.value),
    isPlaying: reached !== undefined,
    /** Shows a step, and plays on from it. */
    playFrom: setReached,
    stopAt(step: number) {
      chosen.value = step;
      setReached(undefined);
    },
  };
}
