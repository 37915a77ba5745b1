import type { Outcome } from 'tempolearn';
import { bars, type ChartOptions } from 'tempolearn/charts';
import { texts } from '../texts/rules.js';
import type { Forecast, HitRates } from './summaries.js';

interface Share {
  name: string;
  share: number;
}

/** Shares of one, as labelled bars. The first stands out. */
export function Shares({ rows }: { rows: Share[] }) {
  return (
    <dl class="odds">
      {rows.map(({ name, share }, place) => (
        <div key={place} style={{ '--share': share }}>
          <dt>{name}</dt>
          <dd>{texts.share(share)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The same as a chart to export. */
const sharesChart = (title: string, rows: Share[]) => ({
  title,
  draw: (options: ChartOptions) =>
    bars(
      rows.map(({ name, share }) => ({ name, value: share })),
      { ...options, format: 'percent', xDomain: [0, 1] },
    ),
});

interface OddsProps {
  forecast: Pick<Forecast, 'outcomes' | 'reason'>;
  nameOf: (outcome: Outcome) => string;
}

const oddsOf = ({ forecast, nameOf }: OddsProps) =>
  forecast.outcomes.map((outcome) => ({ name: nameOf(outcome), share: outcome.probability }));

export const oddsChart = (title: string, odds: OddsProps) => sharesChart(title, oddsOf(odds));

/** What a model expects next, and the rule that made it so. */
export function Odds({ forecast, nameOf }: OddsProps) {
  return (
    <>
      <Shares rows={oddsOf({ forecast, nameOf })} />
      <p class="reason" data-name="reason">
        <b>{texts.because}</b> {texts.reason(forecast.reason)}
      </p>
    </>
  );
}

type Contestants = HitRates & { best?: number; before?: number };

const contestOf = (hitRates: Contestants) =>
  (['rules', 'markov', 'guessing', 'best', 'before'] as const).flatMap((who) => {
    const share = hitRates[who];
    return share === undefined ? [] : { name: texts.contestants[who], share };
  });

/** The rules' hit rate beside those of simpler ways to predict. */
export const Contest = ({ hitRates }: { hitRates: Contestants }) => <Shares rows={contestOf(hitRates)} />;

export const contestChart = (hitRates: Contestants) => sharesChart(texts.test, contestOf(hitRates));

const MOST_MARKS = 24;

export const Mark = ({ isHit }: { isHit: boolean }) => (
  <span class={isHit ? 'hit-mark hit' : 'hit-mark'} role="img" aria-label={isHit ? texts.hit : texts.miss}>
    <svg viewBox="0 0 12 12" aria-hidden="true">
      <path d={isHit ? 'M3 6.4l2 2 4-4.6' : 'M3.7 3.7l4.6 4.6m0-4.6L3.7 8.3'} />
    </svg>
  </span>
);

/** How often the likeliest outcome has come true, with a mark for each of the latest. */
export function RunningScore({ hits }: { hits: boolean[] }) {
  const first = Math.max(0, hits.length - MOST_MARKS);
  const right = hits.filter(Boolean).length;
  return (
    <>
      <p class="verdict" data-name="running-score">
        <strong>{hits.length > 0 ? texts.share(right / hits.length) : '–'}</strong> {texts.rightOf(right, hits.length)}
      </p>
      <p class="hit-marks">
        {hits.slice(first).map((isHit, at) => (
          <Mark key={first + at} isHit={isHit} />
        ))}
      </p>
    </>
  );
}
