import { Eraser, RotateCcw, SkipForward } from 'lucide-preact';
import type { Outcome } from 'tempolearn';
import { Button, Card, Scroller, Toggle, Workbench } from '../../controls/index.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { literal } from '../../export/code.js';
import { downloadsOf, modelProgram, tableDownload } from '../../rules/exports.js';
import { Odds, oddsChart, RunningScore } from '../../rules/odds.js';
import { texts } from '../../texts/cards.js';
import { CardFace, hasDrawing } from './card-face.js';
import type { GameEvent } from './events.js';
import { nameOf, wordOf } from './events.js';
import type { GameProps } from './game-controls.js';
import type { Move } from './opponent.js';
import { played, problemOf, settings, stream } from './settings.js';
import { RoundsCard, Table } from './table.js';

const t = texts.play;
const engine = connect('cards');

export function Play({ speaker, controls }: GameProps) {
  const table = { stream: stream.value, speaker };
  const game = useTask(() => engine.game(table), table);
  const { hand = [], width = 0 } = game.value?.deck ?? {};
  const opening = game.value?.rounds.at(0)?.cards.map(({ action, attributes }) => ({ action, attributes })) ?? [];

  // Cards of different actions can have the same attributes.
  const cards = [...hand, ...opening];
  const moveName = (card: GameEvent) =>
    cards.some((other) => other.action !== card.action && nameOf(other) === nameOf(card))
      ? `${card.action} ${nameOf(card)}`
      : nameOf(card);
  // Moves outlast a change of noise, so that its effect on the same cards shows, but not a change of game.
  const gameName = 'simulator' in table.stream ? table.stream.simulator : speaker;
  const names = played.value?.game === gameName ? played.value.moves : opening.map(moveName);
  const moves = names.flatMap((name): Move | [] =>
    name === null ? 'clear' : (cards.find((card) => moveName(card) === name) ?? []),
  );
  const deal = (all: typeof names) => {
    played.value = { game: gameName, moves: all };
  };
  const make = (move: Move) => deal([...names, move === 'clear' ? null : moveName(move)]);

  const generation = settings.generation.value < 0 ? undefined : settings.generation.value;
  const finish = () => {
    settings.generation.value = -1;
  };
  const problem = { ...problemOf(speaker), generation };
  const request = game.status === 'done' ? { problem, moves } : undefined;
  const task = useTask(async (run) => request && engine.play(request, run), request);
  const state = task.value;
  const rounds = state?.rounds ?? [];
  const hits = rounds.flatMap(({ isHit }) => isHit ?? []);
  const odds = state && {
    forecast: state.forecast,
    nameOf: (outcome: Outcome) => (outcome.end ? t.end : t.choice(wordOf(outcome))),
  };
  const callRows = () =>
    rounds.map(({ cards, word, rightWord }) => ({ cards: cards.map(nameOf).join(' + '), word, rightWord }));
  const code =
    state &&
    (() =>
      modelProgram(problem, [
        `const live = model.live(${literal(state.history)});`,
        `for (const { text, probability } of live.predict(${state.askedAt}).outcomes) console.log(text, probability);`,
      ]));

  return (
    <Workbench
      layout="playing"
      tasks={[game, task]}
      charts={odds && [oddsChart(t.odds, odds)]}
      downloads={[...downloadsOf(problem), tableDownload(t.rounds, 'calls.csv', callRows)]}
      code={code}
      controls={
        <>
          <Toggle of={settings.silence} hint={t.silenceHint} />
          {controls}
          <Button label={t.newScore} icon={RotateCcw} onClick={() => deal([])} />
        </>
      }
    >
      <section class="table-area" data-name="table" aria-label={texts.table}>
        <Table
          places={Array.from({ length: width }, (_, place) => {
            const card = state?.cards.at(place);
            return card && { ...card, key: `${state?.deals} ${moveName(card)}` };
          })}
          speaker="computer"
          word={state?.word ?? ''}
          aside={state?.call && t.verdict(state.call)}
          isHit={state?.call?.isHit}
          isAnnounced
        />
      </section>
      <Card
        name="hand"
        title={t.hand}
        note={game.value && hand.length === 0 ? t.noHand : t.handNote}
        tools={<Button label={t.clear} icon={Eraser} onClick={() => make('clear')} />}
      >
        <div class="hand">
          {/* A name that is written on so small a card could not be read. */}
          {hand.map((card) => (
            <button
              key={JSON.stringify(card)}
              type="button"
              class={hasDrawing(card) ? undefined : 'named'}
              onClick={() => make(card)}
            >
              {hasDrawing(card) ? <CardFace card={card} name={moveName(card)} /> : moveName(card)}
            </button>
          ))}
        </div>
      </Card>
      <Card name="score" title={t.score} note={t.rulesOf(generation)}>
        <RunningScore hits={hits} />
        {generation !== undefined && <Button label={t.finish} icon={SkipForward} onClick={finish} />}
      </Card>
      <Card name="odds" title={t.odds}>
        <Scroller>{odds && <Odds {...odds} />}</Scroller>
      </Card>
      <RoundsCard title={t.rounds} note={rounds.length === 0 ? t.noCalls : undefined} rounds={rounds} />
    </Workbench>
  );
}
