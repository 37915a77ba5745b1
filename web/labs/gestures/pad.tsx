import { useEffect, useRef } from 'preact/hooks';
import { capture, type Sample, type Source } from './capture.js';

/** A drawing as it was drawn, or a line for each axis of a movement. */
export function Trace({ samples }: { samples: Sample[] }) {
  if (samples[0]?.length !== 3) return <polyline points={samples.join(' ')} />;
  const line = (axis: number) => samples.map((sample, at) => [(100 * at) / samples.length, 50 - 2 * sample[axis]]);
  return (
    <>
      {[0, 1, 2].map((axis) => (
        <polyline key={axis} points={line(axis).join(' ')} />
      ))}
    </>
  );
}

interface Props {
  label: string;
  source: Source;
  samples: Sample[];
  onSamples: (samples: Sample[], isDone: boolean) => void;
}

export function Pad({ label, source, samples, onSamples }: Props) {
  const pad = useRef<SVGSVGElement>(null);
  const latest = useRef(onSamples);
  latest.current = onSamples;
  useEffect(() => capture(pad.current as SVGSVGElement, source, (...report) => latest.current(...report)), [source]);
  return (
    <svg ref={pad} class="gesture gesture-pad" data-name="drawing" viewBox="0 0 100 100" role="img" aria-label={label}>
      <Trace samples={samples} />
    </svg>
  );
}
