import { Select } from '../../controls/index.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { texts } from '../../texts/cctv.js';
import { stream, target } from './common/settings.js';

const engine = connect('cctv');

/** What to predict in a user's stream: whichever action is next, or whether one action comes. */
export function TargetChoice() {
  const actions = useTask(() => engine.actions(stream.value), stream.value).value ?? [];
  return (
    <div class="field" data-name="target">
      <b>{texts.target}</b>
      <Select
        label={texts.target}
        options={[texts.anyAction, ...actions]}
        value={actions.indexOf(target.value) + 1}
        onChange={(index) => {
          target.value = actions[index - 1] ?? '';
        }}
      />
      <p class="note hint">{texts.targetHint}</p>
    </div>
  );
}
