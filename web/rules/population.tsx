import type { Candidate } from 'tempolearn';
import { ChartKey } from '../controls/chart-key.js';
import { useSize } from '../controls/index.js';
import type { LegendEntry } from '../export/picture.js';
import { decimal } from '../texts/format.js';
import { texts } from '../texts/rules.js';
import type { Snapshot } from './engine.js';

const t = texts.evolution;

const COLOURS = { random: '#9a9686', survivor: '#009e73', bred: '#2380c8' };
const KINDS = (['random', 'bred', 'survivor'] as const).map((kind) => ({ text: t.kinds[kind], color: COLOURS[kind] }));

const colourOf = ({ variation }: Candidate) =>
  COLOURS[variation === 'random' || variation === 'survivor' ? variation : 'bred'];

interface Props {
  shown: Snapshot;
  /** The generation that was bred from it. */
  next?: Snapshot;
  /** The same generation of the run before. */
  before?: Snapshot;
  range: [least: number, most: number];
  picked: number;
  onPick: (place: number) => void;
}

/** A bar for each candidate, the fittest on the right, as tall as its fitness. Parents have a dot. */
export function Population({
  shown: { fitness, candidates, bestFitness },
  next,
  before,
  range: [least, most],
  picked,
  onPick,
}: Props) {
  const [ref, size] = useSize();
  const { width = 0, height = 0, fontSize = 0 } = size ?? {};
  const [left, top, floor] = [2.4 * fontSize, 0.6 * fontSize, height - 2.2 * fontSize];
  const pitch = (width - left) / fitness.length;
  const xOf = (place: number) => width - (place + 1) * pitch;
  const shareOf = (value: number) => Math.max(0.02, (value - least) / (most - least));
  const yOf = (value: number) => floor - shareOf(value) * (floor - top);
  const parents = new Set(next?.candidates.flatMap(({ parents }) => parents.map(({ tree }) => tree?.text)));
  const hasRules = candidates.length > 0;
  const outline = before?.fitness.map((value, _, { length }) => `V${yOf(value)}h${(left - width) / length}`);
  const legend: LegendEntry[] = [
    ...(hasRules ? [...KINDS, { text: t.parentKey }] : []),
    ...(before ? [{ text: t.beforeKey }] : []),
  ];
  const pick = ({ currentTarget, clientX }: MouseEvent) => {
    const place = Math.floor(((currentTarget as Element).getBoundingClientRect().right - clientX) / pitch);
    if (place < candidates.length) onPick(place);
  };
  return (
    <>
      <div ref={ref} class="chart fills">
        <div data-figure={t.population} data-legend={JSON.stringify(legend)}>
          {size && (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the card of the picked candidate has buttons that do the same.
            <svg
              class="population"
              viewBox={`0 0 ${width} ${height}`}
              role="img"
              aria-label={t.spread(fitness)}
              onClick={pick}
            >
              <path d={`M${left} ${top}H${width}M${left} ${floor}H${width}`} />
              <g text-anchor="end">
                <text x={left - 6} y={top + fontSize / 3}>
                  {decimal(most)}
                </text>
                <text x={left - 6} y={floor}>
                  {decimal(least)}
                </text>
                <text x={width} y={height - fontSize / 3}>
                  {t.fittest(fitness[0])}
                </text>
              </g>
              <text x={left} y={height - fontSize / 3}>
                {t.leastFit}
              </text>
              {hasRules && <rect class="picked" x={xOf(picked)} y={top} width={pitch} height={floor - top} />}
              <g class="members" transform={`translate(0 ${floor})`}>
                {fitness.map((value, at) => (
                  <rect
                    key={at}
                    x={xOf(at) + 0.12 * pitch}
                    y={top - floor}
                    width={0.76 * pitch}
                    height={floor - top}
                    fill={hasRules ? colourOf(candidates[at]) : COLOURS.bred}
                    style={{ scale: `1 ${shareOf(value)}` }}
                  />
                ))}
              </g>
              {outline && <path class="before" d={`M${width} ${floor}${outline.join('')}`} />}
              {hasRules && (
                <g class="so-far" transform={`translate(${left} ${yOf(bestFitness)})`}>
                  <path d={`M0 0H${width - left}`} />
                  <text y={shareOf(bestFitness) > 0.5 ? 1.1 * fontSize : -0.4 * fontSize}>{t.soFar(bestFitness)}</text>
                </g>
              )}
              {hasRules && fitness[0] === 0 && bestFitness > 0 && (
                <text x={left} y={floor - 0.6 * fontSize}>
                  {t.allZero}
                </text>
              )}
              {candidates.map(
                ({ tree }, at) =>
                  tree &&
                  parents.has(tree.text) && (
                    <circle key={at} cx={xOf(at) + pitch / 2} cy={floor + fontSize / 2} r={fontSize / 5} />
                  ),
              )}
            </svg>
          )}
        </div>
      </div>
      <ChartKey legend={legend} />
    </>
  );
}
