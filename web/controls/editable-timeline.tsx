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

type Span = { start: number; end: number };
type Row = TimelineRow & Span;

/** For many bars. Only the chosen one is in the order of Tab, and the up and down arrows choose its neighbours. */
interface Choosing {
  index?: number;
  onChoose: (index: number) => void;
  onRemove: (index: number) => void;
}

interface Props {
  title: string;
  rows: readonly Row[];
  options: TimelineOptions & { xDomain: readonly [number, number] };
  /** Times move by multiples of this, and no interval gets shorter than it by a drag. */
  step: number;
  onChange: (index: number, span: Span) => void;
  /** The times that a bar stays between. By default all that is shown. */
  limitsOf?: (index: number) => readonly [number, number];
  choosing?: Choosing;
  /** The pointer or the focus has come to a bar. */
  onApproach?: () => void;
  /** What to lay over the chart, beneath the handles. */
  children?: (layout: TimelineLayout) => ComponentChildren;
}

const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

// Narrower than this, in pixels, a bar has no room for the handles of its ends, which then stand beside it.
const NARROWEST_WITH_HANDLES = 40;

function chooseByKey(event: KeyboardEvent, index: number, { onRemove }: Choosing): void {
  const bar = event.currentTarget as HTMLElement;
  const [before, after] = [bar.previousElementSibling, bar.nextElementSibling];
  const isRemoving = event.key === 'Delete' || event.key === 'Backspace';
  if (!isRemoving && event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
  event.preventDefault();
  event.stopPropagation();
  if (isRemoving) onRemove(index);
  const next = isRemoving ? (before ?? after) : event.key === 'ArrowUp' ? before : after;
  next?.querySelector<HTMLElement>('.whole')?.focus();
}

function Handles({ index, layout, ...props }: Props & { index: number; layout: TimelineLayout }) {
  const { rows, options, step, limitsOf, choosing, onChange, onApproach } = props;
  const { x, top, lanes, laneHeight } = layout;
  const { action, start, end, lane = action } = rows[index];
  const [from, to] = limitsOf?.(index) ?? options.xDomain;
  const pixelsPerStep = x(from + step) - x(from);
  const width = x(end) - x(start);
  const handle = (part: 'whole' | 'start' | 'end', moved: (by: number) => Span) => (
    <div
      class={`handle ${part}`}
      role="slider"
      tabIndex={!choosing || index === (choosing.index ?? 0) ? 0 : -1}
      aria-label={texts.handles[part](action)}
      aria-valuemin={from}
      aria-valuemax={to}
      aria-valuenow={part === 'end' ? end : start}
      aria-valuetext={texts.handles.span(decimal(start), decimal(end))}
      onFocus={() => choosing?.onChoose(index)}
      {...dragging((dx) => onChange(index, moved(Math.round(dx / pixelsPerStep) * step)), pixelsPerStep)}
    />
  );
  return (
    <div
      class={`handles${width < NARROWEST_WITH_HANDLES ? ' narrow' : ''}${index === choosing?.index ? ' chosen' : ''}`}
      style={{
        ...inPixels({ left: x(start), width, top: top + lanes.indexOf(lane) * laneHeight, height: laneHeight }),
        // Shorter bars lie on top, so that none is out of reach inside another.
        '--depth': Math.max(0, Math.round(layout.right - width)),
      }}
      onPointerEnter={onApproach}
      onFocusIn={onApproach}
      onKeyDownCapture={choosing && ((event) => chooseByKey(event, index, choosing))}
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

/** A timeline whose bars can be moved, and stretched by either end. */
export function EditableTimeline(props: Props) {
  const { title, rows, options, children } = props;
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
              {rows.map((_, index) => (
                <Handles key={index} {...props} index={index} layout={layout} />
              ))}
            </div>
          </>
        );
      }}
    </Chart>
  );
}
