import { lines, palette } from 'tempolearn/charts';
import { Card, Chart } from '../../controls/index.js';
import { fixed } from '../../texts/format.js';
import { texts } from '../../texts/training.js';
import type { Fit } from './engine/fit.js';

const t = texts.fit;
const TERMS = ['loss', 'relatedness', 'ridge', 'sparsity'] as const;

/** The formula with the value of each term, which is also the legend of the chart beneath it. */
export function Objective({ fit }: { fit?: Fit }) {
  const history = fit?.history ?? [];
  // One round alone would be an area with no width.
  const drawn = history.length === 1 ? [history[0], history[0]] : history;
  const rows = TERMS.flatMap((term) =>
    drawn.map((terms, at) => ({ x: at + 1, y: terms[term], series: t.terms[term].name })),
  );
  return (
    <Card name="objective" title={t.objective(fit?.objective)} note={fit && t.state(fit)}>
      <ul class="terms">
        {TERMS.map((term, index) => (
          <li key={term} style={{ '--color': palette[index] }}>
            <span class="maths">{t.terms[term].formula}</span>
            <b>{fixed(history.at(-1)?.[term] ?? 0, 2)}</b>
            <span class="note">{t.terms[term].name}</span>
          </li>
        ))}
      </ul>
      {fit && (
        <Chart
          title={t.objectiveChart}
          fills
          legend={TERMS.map((term, at) => ({
            text: `${t.terms[term].name}: ${t.terms[term].formula}`,
            color: palette[at],
          }))}
          inputs={[fit]}
          draw={(size) =>
            lines(rows, {
              ...size,
              stacked: true,
              legend: false,
              xScale: 'log',
              xDomain: [1, Math.max(10, history.length)],
              xLabel: t.rounds,
            })
          }
        />
      )}
    </Card>
  );
}
