import { useState } from 'preact/hooks';
import { Transport, useTicker } from '../controls/index.js';
import { prefersStillness } from '../state/display.js';

const FRAME_MILLISECONDS = 33;

/** Either time flows, so many times as fast as a clock, or it jumps from moment to moment, so many milliseconds apart. */
type Pacing = { speed: number } | { beat: number };

/** Plays a stream whose `moments` are in order. It begins at the time `opening`. */
export function usePlayback(moments: readonly number[], pacing: Pacing, opening?: number) {
  const [isPlaying, setPlaying] = useState(!prefersStillness.value);
  const [wanted, setTime] = useState<number>();
  const [from, to] = [moments.at(0) ?? 0, moments.at(-1) ?? 0];
  const time = Math.max(from, Math.min(to, wanted ?? opening ?? from));
  const next = moments.find((moment) => moment > time);
  const previous = moments.findLast((moment) => moment < time);

  useTicker(isPlaying && moments.length > 0, 'beat' in pacing ? pacing.beat : FRAME_MILLISECONDS, () => {
    if (next === undefined) return setPlaying(false);
    setTime('beat' in pacing ? next : time + (pacing.speed * FRAME_MILLISECONDS) / 1000);
  });

  const transport = (
    <Transport
      isPlaying={isPlaying}
      onPlay={(isOn) => {
        setPlaying(isOn);
        if (isOn && next === undefined) setTime(from);
      }}
      onRewind={() => setTime(from)}
      onBack={previous !== undefined && (() => setTime(previous))}
      onStep={next !== undefined && (() => setTime(next))}
    />
  );
  return { time, isPlaying, transport };
}
