import { Toggle } from '../../controls/index.js';
import { Evolution } from '../../rules/evolution.js';
import { ownSource } from '../../state/data.js';
import { texts } from '../../texts/cards.js';
import { texts as shared } from '../../texts/rules.js';
import type { GameProps } from './game-controls.js';
import { problemOf, settings, TEST_ROUNDS } from './settings.js';

export function Evolve({ speaker, controls }: GameProps) {
  const testNote = ownSource.value ? shared.ownTest : texts.evolve.test(TEST_ROUNDS);
  return (
    <Evolution problem={problemOf(speaker)} search={settings} testNote={testNote}>
      <Toggle of={settings.silence} />
      {controls}
    </Evolution>
  );
}
