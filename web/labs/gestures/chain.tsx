import { lines, timeline } from 'tempolearn/charts';
import { Card, Chart, Scroller } from '../../controls/index.js';
import { ReasonTile } from '../../controls/reason-tile.js';
import { texts as t } from '../../texts/gestures.js';
import { seriesOf } from './capture.js';
import type { gesturesEngine } from './engine.js';

type Answer = Awaited<ReturnType<typeof gesturesEngine.answer>>;

/** From the signal, through its intervals, to the patterns that decided. */
export function Chain({ answer }: { answer: Answer }) {
  const signals = answer
    ? seriesOf(answer.samples, '').flatMap(({ name, values }) => values.map((y, x) => ({ x, y, series: name })))
    : [];
  const intervals = answer?.intervals ?? [];
  return (
    <>
      <Card name="signal" title={t.signal} note={t.signalNote}>
        {answer && <Chart title={t.signal} fills inputs={[answer]} draw={(size) => lines(signals, size)} />}
      </Card>
      <Card name="intervals" title={t.intervals} note={t.intervalsNote}>
        <Scroller>
          {answer && <Chart title={t.intervals} inputs={[answer]} draw={(size) => timeline(intervals, size)} />}
        </Scroller>
      </Card>
      <Card name="reasons" title={t.reasons} note={answer && t.reasonsNote(answer)}>
        <Scroller class="tiles">
          {answer?.familiar &&
            answer.reasons.map((reason) => <ReasonTile key={reason.what} reason={reason} label={answer.label} />)}
        </Scroller>
      </Card>
    </>
  );
}
