import { useState } from 'preact/hooks';
import type { NamedPattern } from 'tempolearn';
import { bars, palette } from 'tempolearn/charts';
import { Card, Chart, Workbench } from '../../controls/index.js';
import { WHOLE } from '../../controls/zoomable-timeline.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { keptPerData } from '../../state/data.js';
import { texts } from '../../texts/training.js';
import { whyCode } from './code.js';
import { Editor } from './editor.js';
import type { Chosen, Edits, Explained } from './engine/explanation.js';
import type { Query } from './engine/query.js';
import { ModelControls } from './model-controls.js';
import { Reasons } from './reasons.js';
import { RecordingPicker } from './recording-picker.js';
import { chosenRecording, query } from './settings.js';

const t = texts.why;
const engine = connect('training');
const MOST_PROBABILITIES = 5;

/** The edits to each recording, by `subjectOf`. */
const allEdits = keptPerData<Record<string, Edits>>('training.edits', {});

/** Each seed and level of noise makes other recordings of the same names, as does each way of cutting signals. */
function subjectOf({ source, options }: Query, name: string): string {
  if ('kitchen' in source) return `${source.kitchen.seed} ${source.kitchen.noise} ${name}`;
  return source.isSignals ? `${JSON.stringify(options)} ${name}` : name;
}

function editsOf(query: Query, name: string): Edits {
  const subject = subjectOf(query, name);
  return Object.hasOwn(allEdits.value, subject) ? allEdits.value[subject] : {};
}

function downloadsOf({ query, chosen: { fold, name }, offered }: Chosen, explained?: Explained) {
  const question = { ...query, fold, name, edits: editsOf(query, name) };
  const edits = () => offered.map((each): [string, Edits] => [each.name, editsOf(query, each.name)]);
  const reasons = explained ? [...explained.reasons, ...explained.objections] : [];
  return [
    {
      label: t.downloads.reasons,
      file: 'reasons.csv',
      content: () => engine.csv(reasons.map(({ text, contribution }) => ({ reason: text, contribution }))),
    },
    { label: t.downloads.model, file: 'model.json', content: () => engine.foldModel({ ...query, fold }) },
    {
      label: t.downloads.intervals,
      file: 'intervals.csv',
      content: () => engine.editedCsv({ question, edits: edits() }),
    },
  ];
}

function Probabilities({ explained }: { explained?: Explained }) {
  const all = explained?.probabilities ?? [];
  // The likeliest are shown in order of name, so that the bars keep their places while a recording is edited.
  const likeliest = all.toSorted((a, b) => b.value - a.value).slice(0, MOST_PROBABILITIES);
  const rows = all
    .filter((row) => likeliest.includes(row))
    .map((row) => ({ ...row, color: row.name === explained?.label ? palette[0] : palette[8] }));
  return (
    <Card name="probabilities" title={t.probabilities}>
      <Chart
        title={t.probabilities}
        inputs={[explained]}
        draw={(size) => bars(rows, { ...size, xDomain: [0, 1], format: 'percent' })}
      />
    </Card>
  );
}

export function Why() {
  const request = { ...query.value, recording: chosenRecording.value };
  const choosing = useTask((run) => engine.choose(request, run), request);
  const choice = choosing.value;
  const { chosen, actions = [], query: answered } = choice ?? {};
  const subject = choice ? subjectOf(choice.query, choice.chosen.name) : '';
  const edits = choice ? editsOf(choice.query, choice.chosen.name) : {};
  const undoEdits = () => {
    const { [subject]: undone, ...others } = allEdits.value;
    if (undone === edits) allEdits.value = others;
  };
  const [zoom, setZoom] = useState(WHOLE);
  const [lit, setLit] = useState<NamedPattern>();

  const question = answered && chosen && { ...answered, fold: chosen.fold, name: chosen.name, edits, zoom, lit };
  const explaining = useTask(async (run) => question && engine.explain(question, run), question);
  const explained = explaining.value?.name === chosen?.name ? explaining.value : undefined;

  return (
    <Workbench
      layout="why"
      tasks={[choosing, explaining]}
      downloads={choice && downloadsOf(choice, explained)}
      code={choice && (() => whyCode(choice, edits))}
      controls={
        <>
          <RecordingPicker
            choice={choice}
            onChoose={(index) => {
              chosenRecording.value = index;
              setZoom(WHOLE);
              setLit(undefined);
            }}
          />
          <ModelControls offersTuning />
        </>
      }
    >
      <Card name="recording" title={t.timeline} isTitleHidden>
        <p class="verdict" data-name="answer" aria-live="polite">
          {chosen && explained && (
            <>
              <strong>
                {t.says} <mark>{explained.familiar ? explained.label : t.noneOfThese}</mark>
              </strong>{' '}
              <span>{t.truth(chosen, explained, Object.keys(edits).length > 0)}</span>
            </>
          )}
        </p>
        {chosen && explained && (
          <Editor
            {...{ explained, actions, edits, zoom }}
            onZoom={setZoom}
            onUndo={undoEdits}
            onEdit={(index, bar) => {
              // Otherwise another recording could become the closest call when a slider moves.
              chosenRecording.value = chosen.index;
              allEdits.value = { ...allEdits.value, [subject]: { ...edits, [index]: bar } };
            }}
          />
        )}
      </Card>
      <Probabilities explained={explained} />
      <Reasons explained={explained} onLight={setLit} />
    </Workbench>
  );
}
