import { Check } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { Relation } from 'tempolearn';
import { palette } from 'tempolearn/charts';
import { EditableTimeline } from '../../controls/editable-timeline.js';
import { Card, Stat, Transport, useTicker, Workbench } from '../../controls/index.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { literal, program } from '../../export/code.js';
import { prefersStillness } from '../../state/display.js';
import { kept } from '../../state/work.js';
import { texts } from '../../texts/intervals.js';
import { PAIR_DURATION, rowsOf, settings, type Times } from './settings.js';

const t = texts.relations;
const engine = connect('intervals');
const STEP_MILLISECONDS = 900;
const found = kept<Relation[]>('intervals.found', []);

/** One pair for each relation, with every relation above its inverse. The core names them. */
const EXAMPLES = [
  [15, 19],
  [13, 18],
  [10, 17],
  [10, 13],
  [9, 11],
  [7, 17],
  [7, 13],
  [1, 5],
  [2, 7],
  [3, 10],
  [3, 13],
  [4, 16],
  [7, 10],
].map((dance) => [[7, 13], dance] as Times[]);

/** Moves the second interval along, and round to the other side when it runs out of room. */
function slid([first, [start, end]]: Times[], by: number): Times[] {
  const places = PAIR_DURATION - (end - start) + 1;
  const moved = (start + by + places) % places;
  return [first, [moved, moved + end - start]];
}

function Thumbnail({ pair }: { pair: Times[] }) {
  return (
    <svg viewBox={`0 0 ${PAIR_DURATION} 6`} aria-hidden="true">
      {pair.map(([start, end], row) => (
        <rect key={row} x={start} y={row * 3 + 0.3} width={end - start} height={2.4} rx={0.6} fill={palette[row]} />
      ))}
    </svg>
  );
}

/** The four starts and ends, from first to last. */
function EndPoints({ pair }: { pair: Times[] }) {
  const points = pair.flatMap((times, row) =>
    times.map((time, side) => ({ time, row, text: t.points[side](texts.actions[row]) })),
  );
  const moments = [...new Set(points.map(({ time }) => time))].sort((a, b) => a - b);
  return (
    <ol class="end-points" aria-label={t.order}>
      {moments.map((moment) => (
        <li key={moment}>
          <b>{moment}</b>
          {points
            .filter(({ time }) => time === moment)
            .map(({ row, text }) => (
              <span key={text} style={{ '--color': palette[row] }}>
                {text}
              </span>
            ))}
        </li>
      ))}
    </ol>
  );
}

export function Relations() {
  // While it plays, the bars move without changing the link.
  const isUntouched = settings.pair.value === settings.pair.initial;
  const [playing, setPlaying] = useState(isUntouched && !prefersStillness.value ? settings.pair.value : undefined);
  const [isMoved, setMoved] = useState(false);
  const pair = playing ?? settings.pair.value;
  const place = (times: Times[]) => {
    settings.pair.value = times;
    setPlaying(undefined);
    setMoved(true);
  };
  const hold = () => {
    if (playing) settings.pair.value = playing;
    setPlaying(undefined);
    setMoved(false);
  };
  useTicker(playing !== undefined, STEP_MILLISECONDS, () => setPlaying((now) => now && slid(now, 1)));

  const rows = rowsOf(pair);
  const names = useTask(() => engine.relations(EXAMPLES.map(rowsOf)), null);
  const both = useTask(() => engine.relations([rows, rows.toReversed()]), pair);
  const [relation, inverse] = both.value ?? [];
  // Only what the pupil finds gets a tick, and not what plays by itself.
  const placed = isMoved && !playing && both.status === 'done' ? relation : undefined;
  useEffect(() => {
    if (placed && !found.value.includes(placed)) found.value = [...found.value, placed];
  }, [placed]);
  const [music, dance] = texts.actions;

  return (
    <Workbench
      layout="relations"
      tasks={[names, both]}
      downloads={[{ label: texts.download, file: 'intervals.csv', content: () => engine.csv(rows) }]}
      code={() =>
        program(
          ['allenRelation'],
          [`console.log(await allenRelation(${rows.map(({ start, end }) => literal({ start, end })).join(', ')}));`],
        )
      }
      controls={
        <>
          <Transport
            isPlaying={playing !== undefined}
            onPlay={(isOn) => (isOn ? setPlaying(pair) : hold())}
            onBack={() => place(slid(pair, -1))}
            onStep={() => place(slid(pair, 1))}
          />
          <Stat name="found" value={t.foundCount(found.value.length, EXAMPLES.length)} label={t.found} />
          <div class="field order">
            <p class="field-head">{t.order}</p>
            <p class="note hint">{t.orderHint}</p>
            <EndPoints pair={pair} />
          </div>
        </>
      }
    >
      <Card name="pair" title={t.timeline} isTitleHidden>
        <p class="verdict" aria-live={playing ? 'off' : 'polite'}>
          {relation && (
            <>
              <strong>
                {music} <mark>{texts.relationVerbs[relation]}</mark> {dance}
              </strong>{' '}
              <span>{t.inverse(`${dance} ${texts.relationVerbs[inverse]} ${music}`)}</span>
            </>
          )}
        </p>
        <EditableTimeline
          title={t.timeline}
          rows={rows}
          options={{ xDomain: [0, PAIR_DURATION], xLabel: texts.minutes }}
          step={1}
          onApproach={() => playing && hold()}
          onChange={(index, { start, end }) => place(pair.with(index, [start, end]))}
        />
      </Card>
      <Card name="gallery" title={t.gallery} note={t.galleryNote}>
        <div class="gallery">
          {names.value?.map((name, index) => (
            <button
              key={name}
              type="button"
              class={`tile ${name}`}
              aria-pressed={name === relation}
              onClick={() => place(EXAMPLES[index])}
            >
              <Thumbnail pair={EXAMPLES[index]} />
              <span>
                {texts.relationNames[name]} {found.value.includes(name) && <Check aria-hidden size="1em" />}
              </span>
            </button>
          ))}
        </div>
      </Card>
    </Workbench>
  );
}
