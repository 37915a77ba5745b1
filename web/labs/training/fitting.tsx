import { Check, X } from 'lucide-preact';
import { heatMap, palette } from 'tempolearn/charts';
import { Card, Chart, Scroller, Transport, useStepping, useTicker, Workbench } from '../../controls/index.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { dataDownload } from '../../own-data/download.js';
import { prefersStillness } from '../../state/display.js';
import { fixed } from '../../texts/format.js';
import { texts } from '../../texts/training.js';
import { fittingCode } from './code.js';
import type { Fit } from './engine/fit.js';
import { ModelControls } from './model-controls.js';
import { Objective } from './objective.js';
import { chosenRound, manualQuery } from './settings.js';
import { Weights } from './weights.js';

const t = texts.fit;
const engine = connect('training');
const TICK_MILLISECONDS = 320;
/** Late rounds change little, so a run takes them in growing strides. */
const STRIDE_SHARE = 0.1;
const THE_END = 9999;

function Relatedness({ fit }: { fit?: Fit }) {
  return (
    <Card name="omega" title={t.omega} note={t.omegaNote}>
      {fit && (
        <Chart
          title={t.omega}
          fills
          legend={[
            { text: t.tied.together, color: palette[0] },
            { text: t.tied.opposed, color: palette[4] },
          ]}
          inputs={[fit]}
          draw={(size) => {
            const cells = fit.relatedness.flatMap((values, row) =>
              values.map((value, column) => ({
                row: `${row + 1} ${fit.classes[row]}`,
                column: String(column + 1),
                value: row === column ? undefined : value,
              })),
            );
            return heatMap(cells, { ...size, max: 0.6, format: (value) => fixed(value, 2).replace('0.', '.') });
          }}
        />
      )}
    </Card>
  );
}

function HeldOut({ fit }: { fit?: Fit }) {
  const answers = fit?.answers.toSorted((a, b) => String(a.label).localeCompare(String(b.label))) ?? [];
  const right = answers.filter(({ label, predicted }) => label === predicted).length;
  return (
    <Card name="held-out" title={t.heldOut(right, answers.length)} note={fit && t.heldOutNote(answers.length)}>
      <Scroller class="answers">
        {answers.map((answer) => {
          const isRight = answer.label === answer.predicted;
          const Mark = isRight ? Check : X;
          return (
            <span key={answer.name} class={isRight ? 'answer' : 'answer wrong'} title={t.answer(answer)}>
              <Mark role="img" aria-label={t.answer(answer)} size="1em" strokeWidth={3} />
            </span>
          );
        })}
      </Scroller>
    </Card>
  );
}

export function Fitting() {
  const { step, isPlaying, playFrom, stopAt } = useStepping(chosenRound, prefersStillness.value ? THE_END : 1);
  const round = Math.max(1, step);
  const request = { ...manualQuery.value, round };
  const task = useTask((run) => engine.fitAt(request, run), request);
  const fit = task.value;
  // Once it has reached the end it stays there, so a slider then shows its effect on the optimum.
  const at = round === THE_END || fit?.finished ? (fit?.rounds ?? 1) : round;
  useTicker(isPlaying, TICK_MILLISECONDS, () => {
    if (task.status === 'running') return;
    if (task.status !== 'done') stopAt(round);
    else if (fit?.finished) stopAt(THE_END);
    else playFrom(round + Math.ceil(round * STRIDE_SHARE));
  });

  return (
    <Workbench
      layout="fitting"
      tasks={[task]}
      downloads={[
        { label: t.model, file: 'model.json', content: () => engine.modelAt(request) },
        {
          label: t.objectiveChart,
          file: 'objective.csv',
          content: () => engine.csv(fit?.history.map((terms, at) => ({ round: at + 1, ...terms })) ?? []),
        },
        dataDownload(),
      ]}
      code={fit && (() => fittingCode(fit))}
      controls={
        <>
          <Transport
            isPlaying={isPlaying}
            onPlay={(isOn) => {
              if (isOn) playFrom(fit?.finished ? 1 : round);
              else stopAt(round);
              if (isOn && task.status === 'stopped') task.restart();
            }}
            onRewind={at > 1 && (() => stopAt(1))}
            onBack={at > 1 && (() => stopAt(at - 1))}
            onStep={!fit?.finished && (() => stopAt(at + 1))}
            onEnd={!fit?.finished && (() => stopAt(THE_END))}
          />
          <ModelControls />
        </>
      }
    >
      <Objective fit={fit} />
      <Weights fit={fit} />
      <Relatedness fit={fit} />
      <HeldOut fit={fit} />
    </Workbench>
  );
}
