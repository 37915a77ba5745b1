import { Shuffle } from 'lucide-preact';
import { DataControls, WindowSlider } from '../../../controls/data-controls.js';
import { Button, Choice, Field, Select, Slider } from '../../../controls/index.js';
import { ownSource } from '../../../state/data.js';
import { texts } from '../../../texts/findings.js';
import { actionCount } from '../../../texts/format.js';
import { pair, settings } from './settings.js';

function ActionSelect({ side, actions }: { side: 'given' | 'target'; actions: string[] }) {
  return (
    <div class="field findings-action">
      <span aria-hidden>{texts.sides[side]}</span>
      <Select
        label={texts.sides[side]}
        options={[texts.anyAction, ...actions]}
        value={actions.indexOf(pair.value[side] ?? '') + 1}
        onChange={(place) => {
          pair.value = { ...pair.value, [side]: actions[place - 1] };
        }}
      />
    </div>
  );
}

function Shuffler() {
  const { shuffle } = settings;
  const setTo = (seed: number) => () => {
    shuffle.value = seed;
  };
  return (
    <Field of={shuffle}>
      <div class="row">
        <Button label={shuffle.label} icon={Shuffle} kind="primary" onClick={setTo(shuffle.value + 1)} />
        {shuffle.value > 0 && <Button label={texts.unshuffle} onClick={setTo(0)} />}
      </div>
    </Field>
  );
}

export function Controls({ actions = [], isInSeconds = false }: { actions?: string[]; isInSeconds?: boolean }) {
  const question = settings.question.value;
  const time = (span: number) => texts.time(span, isInSeconds);
  return (
    <>
      <Choice of={settings.question} hint={texts.hints[question]} />
      {question === 'contrast' && !ownSource.value && <Shuffler />}
      {question === 'responses' ? (
        <>
          <Slider of={settings.within} format={(span) => (span ? time(span) : texts.next)} hint={texts.chooseFirst} />
          <ActionSelect side="given" actions={actions} />
          <ActionSelect side="target" actions={actions} />
        </>
      ) : (
        <>
          <Slider of={settings.size} format={actionCount} />
          <WindowSlider of={settings.window} />
          {ownSource.value && <Slider of={settings.tolerance} format={time} hint={texts.toleranceHint} />}
        </>
      )}
      <DataControls />
    </>
  );
}
