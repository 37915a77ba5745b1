import { useMemo } from 'preact/hooks';
import { palette } from 'tempolearn/charts';
import { Card, Slider, Workbench } from '../../controls/index.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { streamProgram, trainingDownload } from '../../rules/exports.js';
import { isGoingOn } from '../../rules/going-on.js';
import { usePlayback } from '../../rules/playback.js';
import { StreamTimeline } from '../../rules/stream-timeline.js';
import { texts } from '../../texts/cards.js';
import { texts as shared } from '../../texts/rules.js';
import type { Game } from './engine.js';
import { nameOf } from './events.js';
import { cardsAt } from './game.js';
import type { GameProps } from './game-controls.js';
import { settings, stream } from './settings.js';
import { RoundsCard, Table } from './table.js';

const t = texts.watch;
const engine = connect('cards');
const BEAT_MILLISECONDS = 900;
const MOMENTS_IN_VIEW = 12;
const MOST_LANES = 6;
// Far enough in that there is something to see at once.
const OPENING_ROUND = 5;

function timelineOf({ rows, speaker }: Game) {
  const recorded = rows.filter(({ fault }) => fault !== 'missed');
  const bars = recorded.map((row) => ({ ...row, action: nameOf(row), lane: t.lane(row.action, row.place) }));
  const spoken = new Set(recorded.filter(({ action }) => action === speaker).map(nameOf));
  return {
    rows: bars,
    lanes: [...new Set([speaker, ...bars.map(({ lane }) => lane)])].slice(0, MOST_LANES).sort(),
    color: (name: string) => palette[spoken.has(name) ? 1 : 5],
  };
}

/** A card keeps its place for as long as it lies there, unless another has it. */
function placesAt(game: Game, time: number) {
  const cards = cardsAt(game, time).map((row) => ({ ...row, key: row.start }));
  const isApart = new Set(cards.map(({ place }) => place)).size === cards.length;
  return Array.from({ length: game.deck.width }, (_, at) =>
    isApart ? cards.find(({ place }) => place === at) : cards.at(at),
  );
}

export function Watch({ speaker, controls }: GameProps) {
  const table = { stream: stream.value, speaker };
  const task = useTask(() => engine.game(table), table);
  const game = task.value;
  const rounds = game?.rounds;
  const timeline = useMemo(() => game && timelineOf(game), [game]);
  const pacing = { beat: BEAT_MILLISECONDS / settings.speed.value };
  const opening = rounds?.at(OPENING_ROUND)?.start ?? game?.moments.at(MOMENTS_IN_VIEW);
  const { time, isPlaying, transport } = usePlayback(game?.moments ?? [], pacing, opening);
  const spoken = game?.rows.find((row) => row.action === game.speaker && isGoingOn(row, time));

  return (
    <Workbench
      layout="watching"
      tasks={[task]}
      downloads={[trainingDownload(table.stream)]}
      code={() => streamProgram(table.stream, ['intervalsToCsv'], ['process.stdout.write(intervalsToCsv(training));'])}
      controls={
        <>
          {transport}
          <Slider of={settings.speed} format={shared.times} />
          {controls}
        </>
      }
    >
      <section class="table-area" data-name="table" aria-label={texts.table}>
        <Table
          places={game ? placesAt(game, time) : []}
          speaker="person"
          word={spoken ? nameOf(spoken) : ''}
          aside={spoken?.fault && t.faults[spoken.fault]}
          isAnnounced={!isPlaying}
        />
      </section>
      <RoundsCard
        title={t.rounds}
        note={rounds?.length === 0 ? t.noRounds(speaker) : t.roundsNote}
        rounds={rounds?.filter(({ start }) => start <= time) ?? []}
      />
      <Card name="record" title={t.record}>
        {game && timeline && (
          <StreamTimeline
            title={t.record}
            {...timeline}
            {...game.axis}
            now={time + game.pace * 0.95}
            span={MOMENTS_IN_VIEW * game.pace}
          />
        )}
      </Card>
    </Workbench>
  );
}
