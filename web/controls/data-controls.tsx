import { kitchen, ownSource } from '../state/data.js';
import { windowText } from '../state/window.js';
import { percent } from '../texts/format.js';
import { texts } from '../texts/own-data.js';
import { texts as shell } from '../texts/shell.js';
import { Seed, Slider, type Stops } from './fields.js';
import { SourceTitle } from './source-title.js';

export function WindowSlider({ of }: { of: Stops }) {
  return <Slider of={of} format={windowText} hint={shell.window.hint} />;
}

/** Says which data a screen is working on, with the simulator's controls if it is the kitchen. */
export function DataControls() {
  const own = ownSource.value;
  return (
    <>
      <SourceTitle simulator={texts.kitchen} />
      {!own && <Slider of={kitchen.noise} format={percent} />}
      {!own && <Seed of={kitchen.seed} />}
    </>
  );
}
