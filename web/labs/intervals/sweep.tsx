import type { TimelineLayout } from 'tempolearn/charts';
import { dragging, inPixels } from '../../controls/index.js';
import { texts } from '../../texts/intervals.js';
import type { Span } from './engine.js';

/** The part of a span that the window's right edge has passed. */
export const until = (edge: number, { start, end }: Span) => ({ start, end: Math.max(start, Math.min(end, edge)) });

interface Props {
  layout: TimelineLayout;
  window: number;
  /** Where the window's right edge is, where it can go, and where it sees the pattern. */
  edge: number;
  travel: Span;
  spans: Span[];
  isSeen: boolean;
  onMove: (edge: number) => void;
}

/** The window, and under the bars the trail that its right edge leaves. */
export function Sweep({ layout, window, edge, travel, spans, isSeen, onMove }: Props) {
  const { x, top, laneHeight, lanes } = layout;
  const across = ({ start, end }: Span) => ({ x: x(Math.max(0, start)), width: x(end) - x(Math.max(0, start)) });
  const trail = { y: top + (lanes.length - 0.7) * laneHeight, height: laneHeight * 0.4, rx: 4 };
  const frame = { ...across({ start: edge - window, end: edge }), height: top + lanes.length * laneHeight };
  const pixelsPerMinute = x(1) - x(0);
  return (
    <>
      <svg class="overlay" aria-hidden="true">
        <rect class="trail" {...across(travel)} {...trail} />
        {spans
          .filter(({ start }) => start < edge)
          .map((span) => (
            <rect key={span.start} class="trail seen" {...across(until(edge, span))} {...trail} />
          ))}
        <rect class={isSeen ? 'window seeing' : 'window'} {...frame} y={1} rx={4} />
        <path class="window-edge" d={`M${x(edge)} 1v${frame.height}`} />
      </svg>
      <div
        class="window-handle"
        style={inPixels({ left: frame.x, width: frame.width, height: frame.height })}
        role="slider"
        tabIndex={0}
        aria-label={texts.support.windowPlace}
        aria-valuemin={travel.start}
        aria-valuemax={travel.end}
        aria-valuenow={edge}
        {...dragging((dx) => onMove(Math.round((edge + dx / pixelsPerMinute) * 2) / 2), pixelsPerMinute)}
      />
    </>
  );
}
