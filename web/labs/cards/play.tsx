import { Eraser } from 'lucide-preact';
import { Button, Card, Toggle, Workbench } from '../../controls/index.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { literal } from '../../export/code.js';
import { downloadsOf, modelProgram } from '../../rules/exports.js';
import { Odds } from '../../rules/odds.js';
import { texts } from '../../texts/cards.js';
import { CardFace } from './card-face.js';
import { nameOf, wordOf } from './events.js';
import type { GameProps } from './game-controls.js';
import type { Move } from './opponent.js';
import { played, settings, stream } from './settings.js';
import { RoundsCard, Table } from './table.js';

const t = texts.play;
const engine = connect('cards');

export function Play({ speaker, controls }: GameProps) {
  const table = { stream: stream.value, speaker };
  const game = useTask(() => engine.game(table), table);
  const { hand = [], width = 0 } = game.value?.deck ?? {};
  const opening = game.value?.rounds.at(0)?.cards.map(({ action, attributes }) => ({ action, attributes })) ?? [];

  // Moves outlast a change of noise, so that its effect on the same cards shows, but not a change of game.
  const gameName = 'simulator' in table.stream ? table.stream.simulator : speaker;
  const names = played.value?.game === gameName ? played.value.moves : opening.map(nameOf);
  const moves = names.flatMap((name): Move | [] =>
    name === null ? 'clear' : ([...hand, ...opening].find((card) => nameOf(card) === name) ?? []),
  );
  const make = (move: Move) => {
    played.value = { game: gameName, moves: [...names, move === 'clear' ? null : nameOf(move)] };
  };

  const problem = { stream: table.stream, options: { target: speaker, silence: settings.silence.value } };
  const request = game.status === 'done' ? { problem, moves } : undefined;
  const task = useTask(async (run) => request && engine.play(request, run), request);
  const state = task.value;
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
      downloads={downloadsOf(problem)}
      code={code}
      controls={
        <>
          <Toggle of={settings.silence} hint={t.silenceHint} />
          {controls}
        </>
      }
    >
      <section class="table-area" data-name="table" aria-label={texts.table}>
        <Table
          places={Array.from({ length: width }, (_, place) => {
            const card = state?.cards.at(place);
            return card && { ...card, key: `${state?.deals} ${nameOf(card)}` };
          })}
          speaker="computer"
          word={state?.word ?? ''}
          isAnnounced
        />
      </section>
      <Card
        name="hand"
        title={t.hand}
        note={t.handNote}
        tools={<Button label={t.clear} icon={Eraser} onClick={() => make('clear')} />}
      >
        <div class="hand">
          {hand.map((card) => (
            <button key={JSON.stringify(card)} type="button" onClick={() => make(card)}>
              <CardFace card={card} />
            </button>
          ))}
        </div>
      </Card>
      <Card name="odds" title={t.odds}>
        {state && <Odds forecast={state.forecast} nameOf={(outcome) => t.choice(wordOf(outcome))} />}
      </Card>
      <RoundsCard title={t.rounds} rounds={state?.rounds ?? []} />
    </Workbench>
  );
}
