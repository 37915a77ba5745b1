import { useState } from 'preact/hooks';
import { bars, heatMap, palette } from 'tempolearn/charts';
import { Card, Chart, Select, Workbench } from '../../controls/index.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { dataDownload } from '../../own-data/download.js';
import { goTo } from '../../state/link.js';
import { count, percent } from '../../texts/format.js';
import { texts } from '../../texts/training.js';
import { type BaselineScore, scoreBaselines } from './baselines.js';
import { testingCode } from './code.js';
import type { Score } from './engine/evaluation.js';
import { ModelControls } from './model-controls.js';
import { chosenRecording, query, tuning } from './settings.js';

const t = texts.test;
const engine = connect('training');

function Comparison({ methods }: { methods: BaselineScore[] }) {
  const rows = Object.entries(t.models).map(([model, name]) => {
    const { accuracy = Number.NaN, interval } = methods.find((each) => each.model === model) ?? {};
    return { name, value: accuracy, ...interval, color: model === 'amtl' ? palette[0] : palette[8] };
  });
  const format = (value: number) => (Number.isNaN(value) ? '…' : percent(value));
  return (
    <Card name="baselines" title={t.baselines} note={tuning().value ? t.tunedNote : t.baselinesNote}>
      <Chart
        title={t.baselines}
        fills
        inputs={[JSON.stringify(rows)]}
        draw={(size) => bars(rows, { ...size, xDomain: [0, 1], format })}
      />
    </Card>
  );
}

export function Testing() {
  const asked = query.value;
  const scoring = useTask((run) => engine.evaluate(asked, run), asked);
  const score = scoring.value;
  const compared = scoring.status === 'done' ? asked : undefined;
  const comparing = useTask<BaselineScore[]>(
    async (run, show) => (compared ? scoreBaselines(compared, run, show) : []),
    compared,
  );

  const methods = score ? [{ ...score, model: 'amtl' as const }, ...(comparing.value ?? [])] : [];
  const [chosen, choose] = useState('');
  const groups: (Score['mistakes'] | Score['cells'][number])[] = score
    ? [score.mistakes, ...score.cells.filter((cell) => cell.count > 0)]
    : [];
  const nameOf = (group: (typeof groups)[number]) => ('predicted' in group ? t.cell(group) : t.mistakes);
  const group = groups.find((each) => nameOf(each) === chosen) ?? groups.at(0);
  const explain = (index: number) => {
    chosenRecording.value = index;
    goTo('training/why');
  };

  return (
    <Workbench
      layout="testing"
      tasks={[scoring, comparing]}
      downloads={[
        { label: t.predictions, file: 'predictions.csv', content: () => engine.predictionsCsv(asked) },
        {
          label: t.baselines,
          file: 'methods.csv',
          content: () => engine.csv(methods.map(({ model, accuracy, interval }) => ({ model, accuracy, ...interval }))),
        },
        { label: t.model, file: 'model.json', content: () => engine.trainedModel(asked) },
        dataDownload(),
      ]}
      code={() => testingCode(asked)}
      controls={<ModelControls offersTuning />}
    >
      <Card name="confusion" title={t.confusion} isTitleHidden>
        <p class="verdict" data-name="accuracy" aria-live="polite">
          {score && (
            <>
              <strong>
                <mark>{percent(score.accuracy)}</mark> {t.right}
              </strong>{' '}
              <span class="note">{[t.folds(score), t.guessing(score.commonest), ...score.warnings].join(' ')}</span>
            </>
          )}
        </p>
        {score && (
          <Chart
            title={t.confusion}
            fills
            inputs={[score, group]}
            draw={(size) =>
              heatMap(
                score.cells.map((cell) => ({
                  row: cell.label,
                  column: cell.predicted,
                  value: cell.count || undefined,
                  color: cell.label === cell.predicted ? palette[0] : palette[4],
                  highlighted: cell === group,
                })),
                { ...size, xLabel: t.predicted, yLabel: t.truth, format: count },
              )
            }
            onPick={(cell) => choose(t.cell(score.cells[cell]))}
          />
        )}
      </Card>
      <Comparison methods={methods} />
      <Card
        name="recordings"
        title={t.recordings}
        note={group && t.recordingsNote(group.count, group.answers.length)}
        tools={
          group && (
            <Select
              label={t.which}
              options={groups.map(nameOf)}
              value={groups.indexOf(group)}
              onChange={(place) => choose(nameOf(groups[place]))}
            />
          )
        }
      >
        <div class="scroller tiles">
          {group?.answers.map((answer) => (
            <button key={answer.index} type="button" class="tile" onClick={() => explain(answer.index)}>
              <b>{t.cell(answer)}</b>
              <span class="note">{t.sureness(answer)}</span>
            </button>
          ))}
        </div>
      </Card>
    </Workbench>
  );
}
