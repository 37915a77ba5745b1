import type { ComponentChildren, ComponentType } from 'preact';
import { Choice, Seed, Select, Slider, Workbench } from '../../controls/index.js';
import { SourceTitle } from '../../controls/source-title.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { keptPerData, ownSource } from '../../state/data.js';
import { texts } from '../../texts/cards.js';
import { percent } from '../../texts/format.js';
import { settings } from './settings.js';

const engine = connect('cards');
const SIMULATED_SPEAKER = 'speech';

/** A place in the list of the user's actions. */
const chosenSpeaker = keptPerData('cards.speaker', 0);

export interface GameProps {
  /** The action to predict. */
  speaker: string;
  /** The controls of the stream. */
  controls: ComponentChildren;
}

/** Gives a screen the game that it is about: a simulated one, or the user's stream with an action to predict. */
export const withGame = (Screen: ComponentType<GameProps>) => () => {
  const own = ownSource.value;
  const task = useTask(async () => own && engine.speakers(own), own);
  const title = <SourceTitle simulator={texts.simulator} />;
  if (!own) {
    const controls = (
      <>
        {title}
        <Choice of={settings.game} />
        <Slider of={settings.rounds} />
        <Slider of={settings.noise} format={percent} />
        <Seed of={settings.seed} />
      </>
    );
    return <Screen speaker={SIMULATED_SPEAKER} controls={controls} />;
  }

  const speakers = task.value ?? [];
  const place = chosenSpeaker.value < speakers.length ? chosenSpeaker.value : 0;
  if (speakers.length === 0) {
    return (
      <Workbench layout="" tasks={[task]} controls={title}>
        {null}
      </Workbench>
    );
  }
  const choose = (chosen: number) => {
    chosenSpeaker.value = chosen;
  };
  const controls = (
    <>
      {title}
      <div class="field">
        <b>{texts.speaker}</b>
        <Select label={texts.speaker} options={speakers} value={place} onChange={choose} />
      </div>
    </>
  );
  return <Screen speaker={speakers[place]} controls={controls} />;
};
