import { Evolution } from '../../rules/evolution.js';
import { searchOptions } from '../../rules/settings.js';
import { ownSource } from '../../state/data.js';
import { texts } from '../../texts/cctv.js';
import { texts as shared } from '../../texts/rules.js';
import { settings, stream, TEST_WALKERS, targetOptions } from './common/settings.js';
import { ParkControls } from './replay.js';
import { TargetChoice } from './target.js';

export const testNote = () => (ownSource.value ? shared.ownTest : texts.test(TEST_WALKERS));

export function Train() {
  return (
    <Evolution
      problem={{ stream: stream.value, options: { ...searchOptions(settings), ...targetOptions.value } }}
      search={settings}
      testNote={testNote()}
    >
      <ParkControls shown={['walkers', 'traffic', 'noise']} />
      {ownSource.value && <TargetChoice />}
    </Evolution>
  );
}
