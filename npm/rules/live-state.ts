import { UNNAMED_RECORDING } from '../data/to-core.js';
import type { CoreLiveState } from '../generated/bindings.js';
import { toCoreInterval } from '../live/feed.js';
import { unsealState } from '../live/state.js';
import type { LiveState } from '../live/types.js';
import type { LivePredictorState, LivePredictorStateVersion1 } from './live-types.js';

const NEVER = Number.POSITIVE_INFINITY;

/** It held one recording, in the order of arrival. The core checks whatever this passes on. */
function fromVersion1({
  intervals,
  ends,
  earlyEnds,
  thinnedUntil = -NEVER,
}: LivePredictorStateVersion1): CoreLiveState {
  const byStart = (a: { start: number }, b: { start: number }) => a.start - b.start;
  const kept = intervals.map((row) => toCoreInterval({ ...row }, row?.start, row?.end ?? NEVER)).sort(byStart);
  const strayEnds = [
    ...earlyEnds.map((end) => toCoreInterval({ ...end }, end?.time, end?.time)),
    ...ends.map((time) => toCoreInterval({}, time, time)),
  ].sort(byStart);
  const latest = [...kept, ...strayEnds].reduce(
    (time, { start, end }) => Math.max(time, end < NEVER ? end : start),
    -NEVER,
  );
  const history = { recording: UNNAMED_RECORDING, intervals: kept, strayEnds, first: kept[0]?.start ?? NEVER, latest };
  return {
    history: { recordings: [{ ...history, wholeFrom: thinnedUntil, thinAt: 0, heardAt: latest }], clock: latest },
    progress: [],
    waiting: [],
  };
}

export function openPredictorState(saved: LivePredictorState | undefined): CoreLiveState | undefined {
  const old = saved as LivePredictorStateVersion1 | undefined;
  if (old && [old.intervals, old.ends, old.earlyEnds].every(Array.isArray)) return fromVersion1(old);
  return unsealState('rules', saved as LiveState | undefined);
}
