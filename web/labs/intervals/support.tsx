import { useState } from 'preact/hooks';
import { lines } from 'tempolearn/charts';
import { EditableTimeline } from '../../controls/editable-timeline.js';
import { Card, Chart, Choice, Slider, Transport, useTicker, Workbench } from '../../controls/index.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { literal, program } from '../../export/code.js';
import { prefersStillness } from '../../state/display.js';
import { decimal, fixed } from '../../texts/format.js';
import { texts } from '../../texts/intervals.js';
import { PARTY_DURATION, rowsOf, settings, WIDEST_WINDOW } from './settings.js';
import { Sweep, until } from './sweep.js';

const t = texts.support;
const engine = connect('intervals');
const TICK_MILLISECONDS = 50;
const TICKS_PER_MINUTE = 8;
/** A window that has been all the way stays at the end, wherever a wider window or a moved bar puts that. */
const THE_END = Number.POSITIVE_INFINITY;

/** The times that a bar stays between: those of its neighbours, so that none can hide in another. */
function roomOf(rows: ReturnType<typeof rowsOf>, index: number) {
  const { action, start, end } = rows[index];
  const lane = rows.filter((row) => row.action === action);
  const ends = lane.map((row) => row.end).filter((time) => time <= start);
  const starts = lane.map((row) => row.start).filter((time) => time >= end);
  return [Math.max(0, ...ends), Math.min(PARTY_DURATION, ...starts)] as const;
}

function Fraction({ above, below }: { above: string; below: string }) {
  return (
    <span class="fraction">
      <mark>{above}</mark>
      <span class="unseen"> / </span>
      <span>{below}</span>
    </span>
  );
}

export function Support() {
  const [isPlaying, setPlaying] = useState(!prefersStillness.value);
  const [wantedEdge, setEdge] = useState(isPlaying ? 0 : THE_END);
  const rows = rowsOf(settings.party.value);
  const window = settings.window.value;
  const pattern = { actions: texts.actions, relations: [settings.relation.value] };
  const task = useTask(
    () => engine.support({ rows, pattern, window, windows: settings.window.stops }),
    [rows, pattern, window],
  );

  const { found, curve = [] } = task.value ?? {};
  const { travel = { start: 0, end: PARTY_DURATION }, spans = [], instances = [] } = found ?? {};
  const edge = Math.min(travel.end, Math.max(travel.start, wantedEdge));
  const isAtEnd = edge === travel.end;
  const inView = instances.filter(({ span }) => span.start <= edge && edge <= span.end).flatMap(({ rows }) => rows);
  const seenSoFar = spans.reduce((sum, span) => sum + until(edge, span).end - span.start, 0);
  const moveTo = (time: number) => {
    setPlaying(false);
    setEdge(time >= travel.end ? THE_END : time);
  };
  useTicker(isPlaying && found !== undefined, TICK_MILLISECONDS, () =>
    isAtEnd ? moveTo(THE_END) : setEdge(edge + 1 / TICKS_PER_MINUTE),
  );

  return (
    <Workbench
      layout="support"
      tasks={[task]}
      downloads={[
        { label: texts.download, file: 'intervals.csv', content: () => engine.csv(rows) },
        {
          label: t.curve,
          file: 'support.csv',
          content: () => engine.csv(curve.map(({ x, y }) => ({ window: x, support: y }))),
        },
      ]}
      code={() =>
        program(
          ['findPattern'],
          [
            `const party = ${literal(rows)};`,
            `const { support } = await findPattern(party, ${literal(pattern)}, ${literal({ window })});`,
            'console.log(support);',
          ],
        )
      }
      controls={
        <>
          <Transport
            isPlaying={isPlaying}
            onPlay={(isOn) => {
              setPlaying(isOn);
              if (isOn && isAtEnd) setEdge(0);
            }}
            onRewind={() => moveTo(0)}
            onBack={() => moveTo(Math.ceil(edge) - 1)}
            onStep={() => moveTo(Math.floor(edge) + 1)}
          />
          <Choice of={settings.relation} />
          <Slider of={settings.window} format={t.minutes} hint={t.windowHint} />
        </>
      }
    >
      <Card
        name="party"
        title={t.timeline(`${texts.actions[0]} ${texts.relationVerbs[settings.relation.value]} ${texts.actions[1]}`)}
        note={t.timelineNote(instances.length)}
      >
        <EditableTimeline
          title={t.chart}
          rows={rows.map((row, index) => ({ ...row, highlighted: inView.includes(index) }))}
          options={{
            xDomain: [0, PARTY_DURATION + WIDEST_WINDOW],
            xLabel: texts.minutes,
            lanes: [...texts.actions, t.seenLane],
          }}
          limitsOf={(index) => roomOf(rows, index)}
          step={1}
          onChange={(index, { start, end }) => {
            settings.party.value = settings.party.value.with(index, [start, end]);
          }}
        >
          {(layout) => (
            <Sweep {...{ layout, window, edge, travel, spans }} isSeen={inView.length > 0} onMove={moveTo} />
          )}
        </EditableTimeline>
      </Card>
      <Card name="formula" title={t.formula} note={isAtEnd ? t.finished : t.unfinished}>
        {found && (
          <div class="formula">
            <p>
              {t.support} = <Fraction above={t.seen} below={t.whole} />
            </p>
            <p class="figures">
              = <Fraction above={fixed(seenSoFar, 1)} below={`${found.window} + ${found.recordingLength}`} /> ={' '}
              <strong data-name="support" class={isAtEnd ? undefined : 'so-far'}>
                {fixed(isAtEnd ? found.support : seenSoFar / (travel.end - travel.start), 3)}
              </strong>
              {!isAtEnd && <span class="note">{t.soFar}</span>}
            </p>
          </div>
        )}
      </Card>
      <Card name="curve" title={t.curve}>
        <Chart
          title={t.curve}
          fills
          inputs={[curve]}
          draw={(size) =>
            lines(curve, {
              ...size,
              xLabel: settings.window.label,
              yLabel: t.support,
              yDomain: [0, 1],
              cursor: window,
              format: decimal,
            })
          }
        />
      </Card>
    </Workbench>
  );
}
