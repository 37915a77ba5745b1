import { palette } from 'tempolearn/charts';
import { ChartKey } from '../../controls/chart-key.js';
import { Card, Scroller, useSize } from '../../controls/index.js';
import { PatternTile } from '../../controls/pattern-tile.js';
import type { LegendEntry } from '../../export/picture.js';
import { fixed } from '../../texts/format.js';
import { texts } from '../../texts/training.js';
import type { Fit } from './engine/fit.js';

const t = texts.fit;
const HEAD_EMS = 1.9;
const SIGNS = [
  { text: t.speaks.for, color: palette[0] },
  { text: t.speaks.against, color: palette[4] },
];

/**
 * W as bars: a column for each activity, a line for each pattern. A row that is zero leaves its line blank. Lengths
 * go with the square root of the weight, so that a slight weight can be told from none.
 */
function Matrix({ fit: { rows, classes } }: { fit: Fit }) {
  const [ref, size] = useSize();
  const { width = 0, height = 0, fontSize = 0 } = size ?? {};
  const top = HEAD_EMS * fontSize;
  const [column, line] = [width / classes.length, (height - top) / rows.length];
  const largest = Math.max(...rows.flat().map(Math.abs));
  const bar = (x: number, row: number, length: number) => `M${x} ${top + row * line}h${length}v${line * 0.8}H${x}z`;
  const barsOf = (sign: number) =>
    rows.flatMap((weights, row) =>
      weights.map((weight, label) =>
        weight * sign > 0
          ? bar((label + 0.5) * column, row, sign * Math.sqrt(Math.abs(weight) / largest) * column * 0.48)
          : '',
      ),
    );
  const legend: LegendEntry[] = [...SIGNS, ...classes.map((name, label) => ({ text: `${label + 1}: ${name}` }))];
  const inUse = rows.map((weights, row) => (weights.some(Boolean) ? bar(0, row, width) : ''));
  return (
    <div ref={ref} class="chart fills">
      <div data-figure={t.weights} data-legend={JSON.stringify(legend)}>
        {size && (
          <svg class="tempolearn-chart" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={t.matrix(rows)}>
            <path d={inUse.join('')} fill="currentColor" fill-opacity={0.08} />
            {classes.map((name, label) => (
              <g key={name} transform={`translate(${(label + 0.5) * column})`} fill="currentColor">
                <title>{name}</title>
                <circle cy={fontSize * 0.8} r={fontSize * 0.72} />
                <text y={fontSize * 1.15} text-anchor="middle" class="column-number">
                  {label + 1}
                </text>
                <path d={`M0 ${top}V${height}`} stroke="currentColor" stroke-opacity={0.3} />
              </g>
            ))}
            <path d={barsOf(1).join('')} fill={palette[0]} />
            <path d={barsOf(-1).join('')} fill={palette[4]} />
          </svg>
        )}
      </div>
    </div>
  );
}

/** A window that joins few actions leaves little more than a pattern for each. */
const FEW_PATTERNS = 24;

export function Weights({ fit }: { fit?: Fit }) {
  const isShortOfPatterns = fit && 'files' in fit.source && fit.rowCount < FEW_PATTERNS;
  return (
    <Card
      name="weights"
      title={fit ? t.rowsInUse(fit) : t.weights}
      note={isShortOfPatterns ? t.fewPatterns : fit && t.weightsNote(fit)}
    >
      {fit && (
        <div class="weights">
          <Matrix fit={fit} />
          <Scroller class="strongest">
            {fit.strongest.map((row, label) => {
              const caption = (
                <>
                  <span>
                    <span class="number">{label + 1}</span> <b>{fit.classes[label]}</b>
                  </span>
                  {row ? `+${fixed(row.weight, 2)}` : t.noRow}
                </>
              );
              return row?.pattern ? (
                <PatternTile key={label} pattern={row.pattern}>
                  {caption}
                </PatternTile>
              ) : (
                <p key={label} class="tile pattern">
                  <span class="caption">{caption}</span>
                </p>
              );
            })}
          </Scroller>
        </div>
      )}
      <ChartKey legend={SIGNS} />
    </Card>
  );
}
