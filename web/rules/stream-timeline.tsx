import { type TimelineOptions, type TimelineRow, timeline, timelineLayout } from 'tempolearn/charts';
import { Chart, inPixels } from '../controls/index.js';

interface Props extends Pick<TimelineOptions, 'color' | 'dates' | 'clock'> {
  title: string;
  /** The same list for as long as the stream is the same. */
  rows: readonly TimelineRow[];
  lanes: readonly string[];
  now: number;
  /** How much time is in view. */
  span: number;
}

const JUMPS_PER_SPAN = 4;

/** A timeline that is written as time passes. It is drawn ahead and uncovered, because drawing is slow. */
export function StreamTimeline({ title, rows, now, span, ...rest }: Props) {
  const jump = span / JUMPS_PER_SPAN;
  const origin = Math.min(now, rows.at(0)?.start ?? 0);
  const from = origin + Math.max(0, Math.floor((now - origin) / jump) + 1 - JUMPS_PER_SPAN) * jump;
  const isInView = ({ start, end = start }: TimelineRow) => start >= from || end > from;
  const options = { ...rest, xDomain: [from, from + span] as const };
  return (
    <Chart
      title={title}
      fills
      inputs={[rows, from, span, rest.lanes.join()]}
      draw={(size) => timeline(rows.filter(isInView), { ...options, ...size })}
    >
      {(size) => {
        const { x, right, top, laneHeight, lanes } = timelineLayout([], { ...options, ...size });
        const place = { left: x(now), width: right - x(now) + 1, top, height: lanes.length * laneHeight };
        return <div class="curtain" style={inPixels(place)} />;
      }}
    </Chart>
  );
}
