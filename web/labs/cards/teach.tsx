import { Plus, Shuffle, Sparkles, Trash2, Undo2 } from 'lucide-preact';
import { Button, Seed, Select, Workbench } from '../../controls/index.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { modelDownload, rowsProgram, streamDownload } from '../../rules/exports.js';
import { oddsChart } from '../../rules/odds.js';
import { RulesCard } from '../../rules/rule-views.js';
import { texts } from '../../texts/cards.js';
import { texts as shared } from '../../texts/rules.js';
import { nameOf, wordOf } from './events.js';
import {
  addWord,
  canUndo,
  correctRound,
  dealAgain,
  onTable,
  pick,
  removeRound,
  removeWord,
  rounds,
  say,
  startAfresh,
  typedWords,
  undo,
  words,
} from './invented-game.js';
import { eventOf, NUMBERS, type PackCard, SUITS } from './pack.js';
import { settings } from './settings.js';
import { RoundsCard, Table } from './table.js';
import { TEACHING_OPTIONS, taughtRows } from './taught.js';

const t = texts.teach;
const engine = connect('cards');
const LONGEST_WORD = 16;
const FEWEST_WORDS = 2;

/** The props of a button that a double click or a held key presses only once. */
const once = (act: () => void) => ({
  onClick: ({ detail }: MouseEvent) => detail <= 1 && act(),
  onKeyDown: (event: KeyboardEvent) => event.repeat && event.key === 'Enter' && event.preventDefault(),
});

const Remover = ({ label, onRemove }: { label: string; onRemove: () => void }) => (
  <Button label={label} icon={Trash2} kind="quiet" isCompact {...once(onRemove)} />
);

function WordFields() {
  const typed = typedWords.value;
  const type = (changed: string[]) => {
    typedWords.value = changed;
  };
  return (
    <fieldset class="field word-fields" data-name="words">
      <legend>{t.words}</legend>
      {typed.map((word, at) => (
        <div key={at}>
          <input
            type="text"
            aria-label={t.word(at + 1)}
            placeholder={t.usualWords[at]}
            maxLength={LONGEST_WORD}
            value={word}
            onInput={({ currentTarget }) => type(typed.with(at, currentTarget.value))}
          />
          {typed.length > FEWEST_WORDS && (
            <Remover label={t.removeWord(words.value[at])} onRemove={() => removeWord(at)} />
          )}
        </div>
      ))}
      {typed.length < t.usualWords.length && <Button label={t.addWord} icon={Plus} kind="quiet" onClick={addWord} />}
    </fieldset>
  );
}

function CardPicker({ place }: { place: number }) {
  const card = onTable.value[place];
  const change = (changes: Partial<PackCard>) => pick(onTable.value.with(place, { ...card, ...changes }));
  return (
    <div class="card-picker">
      <Select
        label={t.number(place)}
        options={NUMBERS.map(String)}
        value={NUMBERS.indexOf(card.number)}
        onChange={(at) => change({ number: NUMBERS[at] })}
      />
      <Select
        label={t.suit(place)}
        options={SUITS.map((suit) => t.suits[suit])}
        value={card.suit}
        onChange={(suit) => change({ suit })}
      />
    </div>
  );
}

const roundEditor = (index: number) => (
  <>
    <Select
      label={t.wordOfRound(index + 1)}
      options={words.value}
      value={rounds.value[index].wordPlace}
      onChange={(word) => correctRound(index, word)}
    />
    <Remover label={t.removeRound(index + 1)} onRemove={() => removeRound(index)} />
  </>
);

export function Teach() {
  const taught = rounds.value.map(({ cards, word }) => ({ cards, word }));
  const cards = onTable.value.map(eventOf);
  const hasRounds = taught.length > 0;
  const task = useTask(
    async (run) => (hasRounds ? engine.teach({ rounds: taught, cards }, run) : undefined),
    [taught, cards],
  );
  const model = hasRounds ? task.value?.model : undefined;
  const forecast = hasRounds && task.status === 'done' ? task.value?.forecast : undefined;
  const guess = forecast?.outcomes[0];
  const streak = rounds.value.length - 1 - rounds.value.findLastIndex(({ isHit }) => !isHit);

  return (
    <Workbench
      layout="teaching"
      tasks={[task]}
      charts={forecast && [oddsChart(t.odds, { forecast, nameOf: wordOf })]}
      downloads={
        hasRounds
          ? [modelDownload(() => engine.taughtJson(taught)), streamDownload(() => engine.taughtCsv(taught))]
          : []
      }
      code={hasRounds ? () => rowsProgram(taughtRows(taught), TEACHING_OPTIONS) : undefined}
      controls={
        <>
          <WordFields />
          <Seed of={settings.seed} />
          <Button label={t.newGame} icon={Sparkles} disabled={!hasRounds} onClick={startAfresh} />
          <div class="note hint ideas">
            <b>{t.ideasTitle}</b>
            <ul>
              {t.ideas.map((idea) => (
                <li key={idea}>{idea}</li>
              ))}
            </ul>
          </div>
        </>
      }
    >
      <section class="table-area" data-name="table" aria-label={texts.table}>
        <Table
          places={cards.map((card) => ({ ...card, key: nameOf(card) }))}
          speaker="computer"
          word={guess ? t.guess(wordOf(guess)) : hasRounds ? '' : t.noIdea}
          aside={guess && t.sure(shared.share(guess.probability))}
          isAnnounced
        >
          {(place) => <CardPicker place={place} />}
        </Table>
        <div class="word-buttons" data-name="answers">
          <b>{t.youSay}</b>
          {words.value.map((word, at) => (
            <Button key={at} label={word} kind="primary" {...once(() => say(at, guess && wordOf(guess) === word))} />
          ))}
          <span class="row">
            <Button label={t.dealAgain} icon={Shuffle} onClick={dealAgain} />
            <Button label={t.undo} icon={Undo2} aria-disabled={!canUndo.value} onClick={undo} />
          </span>
        </div>
      </section>
      <RulesCard title={t.theory} model={model} note={t.progress(taught.length, model?.ruleCount ?? 0, streak)}>
        <ol class="steps">
          {t.steps.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
      </RulesCard>
      <RoundsCard title={t.rounds(taught.length)} note={t.roundsNote} rounds={rounds.value} editor={roundEditor} />
    </Workbench>
  );
}
