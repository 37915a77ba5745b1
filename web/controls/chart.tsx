import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { LegendEntry } from '../export/picture.js';
import { drawSoon } from './draw-queue.js';

export interface ChartSize {
  width: number;
  height?: number;
  fontSize: number;
}

/** The style that puts something over a chart. */
export const inPixels = (place: Record<string, number>) =>
  Object.fromEntries(Object.entries(place).map(([name, pixels]) => [name, `${pixels}px`]));

/** The size of an element and of its text, in pixels, once it is on the page. */
export function useSize<Target extends HTMLElement = HTMLDivElement>() {
  const ref = useRef<Target>(null);
  const [size, setSize] = useState<Required<ChartSize>>();
  useLayoutEffect(() => {
    const element = ref.current as Target;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const [width, height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      if (width > 0) setSize({ width, height, fontSize: Number.parseFloat(getComputedStyle(element).fontSize) });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, size] as const;
}

interface Props {
  /** Its name for screen readers and in the export dialog. */
  title: string;
  /** Calls a function of tempolearn/charts; spread the argument into its options. */
  draw: (options: ChartSize & { title: string }) => string;
  /** It is drawn again when one of these changes. */
  inputs: unknown[];
  /** Takes the height that its card has left, in place of the height that its rows need. */
  fills?: boolean;
  /** Leaves it out of the export dialog. */
  isMinor?: boolean;
  /** What the page says around it, to be written under it when it is exported. */
  legend?: LegendEntry[];
  /** Gets the index of the row that was clicked. Offer a way by keyboard too. */
  onPick?: (row: number) => void;
  /** What to lay over the chart. */
  children?: (size: ChartSize) => ComponentChildren;
}

export function Chart({ title, draw, inputs, fills, isMinor, legend, onPick, children }: Props) {
  const [ref, measured] = useSize();
  const size = measured && { ...measured, height: fills ? measured.height : undefined };
  const figure = useRef<HTMLDivElement>(null);
  // Drawing happens later, on its own. A failure is thrown from here, where the screen can catch it.
  const [failure, setFailure] = useState<unknown>();
  if (failure) throw failure;
  useLayoutEffect(() => {
    const holder = figure.current as HTMLDivElement;
    holder.ariaBusy = 'true';
    if (!size) return;
    return drawSoon(() => {
      try {
        holder.innerHTML = draw({ ...size, title });
      } catch (error) {
        setFailure(error);
      }
      holder.ariaBusy = 'false';
    });
  }, [size?.width, size?.height, size?.fontSize, title, ...inputs]);
  const pick = ({ target }: Event) => {
    const row = (target as Element).closest('[data-row]')?.getAttribute('data-row');
    if (row) onPick?.(Number(row));
  };
  return (
    <div ref={ref} class={`chart${fills ? ' fills' : ''}${onPick ? ' pickable' : ''}`}>
      {/* biome-ignore lint/a11y: a shortcut for the pointer; each screen has a control that does the same. */}
      <div
        ref={figure}
        data-figure={isMinor ? undefined : title}
        data-legend={legend && JSON.stringify(legend)}
        onClick={pick}
      />
      {size && children?.(size)}
    </div>
  );
}
