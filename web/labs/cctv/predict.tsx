import type { Outcome } from 'tempolearn';
import { Card, Choice, Scroller, Slider, Workbench } from '../../controls/index.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { downloadsOf, modelProgram, PRINT_HIT_RATE, PRINT_RULES } from '../../rules/exports.js';
import { Contest, contestChart, Odds, oddsChart, RunningScore } from '../../rules/odds.js';
import { ownSource } from '../../state/data.js';
import { texts } from '../../texts/cctv.js';
import { list } from '../../texts/format.js';
import { texts as shared } from '../../texts/rules.js';
import { problem, settings } from './common/settings.js';
import { ParkControls, ReplayView, useReplay } from './replay.js';
import { TargetChoice } from './target.js';
import { testNote } from './train.js';

const t = texts.predict;
const engine = connect('cctv');
// That is just before the junction.
const OPENING_SIGHTING = 1;

/** Shorter than the outcome's own text, which also names each attribute. */
const nameOf = ({ intervals, text }: Outcome) =>
  list(intervals.map(({ action, attributes = {} }) => [action, ...Object.values(attributes)].join(' · '))) || text;

export function Predict() {
  const { task, replay, time, transport } = useReplay('test', OPENING_SIGHTING);
  const isUnseen = replay?.rows.length === 0;
  const request = isUnseen ? undefined : problem.value;
  const training = useTask(async (run) => request && engine.predict(request, run), request);
  // Forecasts for cameras that have since moved would be nonsense.
  const found = training.status === 'done' ? training.value : undefined;
  const forecast = found?.forecasts.findLast((each) => each.time <= time);
  const odds = forecast && { forecast, nameOf };
  const hits = found?.hits.filter((point) => point.time <= time).map(({ hit }) => hit);
  const note = found ? shared.chooserNotes[found.chooser] : training.status === 'running' && t.training;

  return (
    <Workbench
      layout="predicting"
      tasks={[task, training]}
      charts={found && [...(odds ? [oddsChart(t.next, odds)] : []), contestChart(found.hitRates)]}
      downloads={downloadsOf(problem.value)}
      code={() => modelProgram(problem.value, [PRINT_HIT_RATE, PRINT_RULES])}
      controls={
        <>
          {transport}
          <Slider of={settings.speed} format={shared.times} />
          <Choice of={settings.method} />
          <ParkControls shown={['walkers', 'traffic', 'turnLeft', 'noise']} />
          {ownSource.value && <TargetChoice />}
        </>
      }
    >
      <ReplayView replay={replay} time={time} prediction={found && forecast && { ...found, forecast }} />
      <Card name="next" title={t.next} note={isUnseen ? texts.unseen : note}>
        {forecast?.wait && (
          <p class="wait" data-name="wait">
            <b>{t.when}</b> {t.wait(forecast.wait, time - forecast.time, replay?.isInSeconds)}
          </p>
        )}
        <Scroller>{odds && <Odds {...odds} />}</Scroller>
      </Card>
      <Card name="score" title={t.score} note={found?.isCrowded && t.crowded}>
        <RunningScore hits={hits ?? []} />
      </Card>
      <Card name="test" title={shared.test} note={testNote()}>
        {training.value && <Contest hitRates={training.value.hitRates} />}
      </Card>
    </Workbench>
  );
}
