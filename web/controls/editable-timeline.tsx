import type { ComponentChildren } from 'preact';
import {
  type TimelineLayout,
  type TimelineOptions,
  type TimelineRow,
  timeline,
  timelineLayout,
} from 'tempolearn/charts';
import { decimal } from '../texts/format.js';
import { texts } from '../texts/shell.js';
import { Chart, inPixels } from './chart.js';
import { dragging } from './dragging.js';

type Row = TimelineRow & { end: number };

interface Props {
  title: string;
  rows: readonly Row[];
  options: TimelineOptions & { xDomain: readonly [number, number] };
  /** Times move by multiples of this, and no interval gets shorter than it by a drag. */
  step: number;
  onChange: (index: number, span: { start: number; end: number }) => void;
  /** The times that bars stay between. By default all that is shown. */
  limits?: readonly [number, number];
  /** The index of a bar to ring. */
  chosen?: number;
  onFocus?: (index: number) => void;
  /** The pointer or the focus has come to a bar. */
  onApproach?: () => void;
  /** What to lay over the chart, beneath the handles. */
  children?: (layout: TimelineLayout) => ComponentChildren;
}

const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

// Narrower than this, in pixels, a bar has no room for handles at its ends.
const NARROWEST_RESIZABLE = 24;

/** A timeline whose bars can be moved, and stretched by either end. */
export function EditableTimeline(props: Props) {
  const { title, rows, options, step, limits, chosen, onChange, onFocus, onApproach, children } = props;
  const [from, to] = limits ?? options.xDomain;

  function handles(row: Row, index: number, { x, top, lanes, laneHeight }: TimelineLayout) {
    const { action, start, end } = row;
    const pixelsPerStep = x(from + step) - x(from);
    const handle = (part: 'whole' | 'start' | 'end', moved: (by: number) => { start: number; end: number }) => (
      <div
        class={`handle ${part}`}
        role="slider"
        tabIndex={0}
        aria-label={texts.handles[part](action)}
        aria-valuemin={from}
        aria-valuemax={to}
        aria-valuenow={part === 'end' ? end : start}
        aria-valuetext={texts.handles.span(decimal(start), decimal(end))}
        onFocus={() => onFocus?.(index)}
        {...dragging((dx) => onChange(index, moved(Math.round(dx / pixelsPerStep) * step)), pixelsPerStep)}
      />
    );
    const width = x(end) - x(start);
    const place = {
      left: x(start),
      width,
      top: top + lanes.indexOf(row.lane ?? action) * laneHeight,
      height: laneHeight,
    };
    return (
      <div
        key={index}
        class={`handles${width < NARROWEST_RESIZABLE ? ' narrow' : ''}${index === chosen ? ' chosen' : ''}`}
        style={inPixels(place)}
        onPointerEnter={onApproach}
        onFocusIn={onApproach}
      >
        {handle('whole', (by) => {
          const shift = clamp(by, from - start, to - end);
          return { start: start + shift, end: end + shift };
        })}
        {handle('start', (by) => ({ start: clamp(start + by, from, Math.max(start, end - step)), end }))}
        {handle('end', (by) => ({ start, end: clamp(end + by, Math.min(end, start + step), to) }))}
      </div>
    );
  }

  return (
    <Chart
      title={title}
      fills
      inputs={[JSON.stringify([rows, options])]}
      draw={(size) => timeline(rows, { ...options, ...size })}
    >
      {(size) => {
        const layout = timelineLayout(rows, { ...options, ...size });
        return (
          <>
            {children?.(layout)}
            <div
              class="handle-layer"
              style={{ '--left': `${layout.left}px`, '--right': `${size.width - layout.right}px` }}
            >
              {rows.map((row, index) => handles(row, index, layout))}
            </div>
          </>
        );
      }}
    </Chart>
  );
}
