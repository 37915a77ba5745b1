import { bars, histogram, palette, patternDiagram } from 'tempolearn/charts';
import { Chart } from '../../../controls/index.js';
import { texts } from '../../../texts/findings.js';
import type { Result } from './summaries.js';

const t = texts.evidence;

/** One result in words, with the figures behind them. */
export function Evidence({ result, isInSeconds }: { result: Result; isInSeconds?: boolean }) {
  const { sentences, shape, evidence, latencies } = result;
  const [title, rows, scale] =
    'shares' in evidence
      ? [t.shares, evidence.shares, { format: 'percent' as const, xDomain: [0, 1] as [number, number] }]
      : [
          t.counts,
          [
            { name: t.seen, value: evidence.count },
            { name: t.expected, value: evidence.expected, color: palette[8] },
          ],
          {},
        ];
  return (
    <>
      {sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      <div class="findings-figures">
        {shape && <Chart title={t.diagram} inputs={[result]} draw={(size) => patternDiagram(shape, size)} />}
        <Chart title={title} inputs={[result]} draw={(size) => bars(rows, { ...size, ...scale, xLabel: title })} />
        {latencies && (
          <Chart
            title={t.latencies}
            inputs={[result]}
            draw={(size) => histogram(latencies, { ...size, xLabel: t.latency(isInSeconds), yLabel: t.responses })}
          />
        )}
      </div>
    </>
  );
}
