import { batch } from '@preact/signals';
import { DataControls, WindowSlider } from '../../controls/data-controls.js';
import { Slider } from '../../controls/index.js';
import { actionCount, percent } from '../../texts/format.js';
import { texts } from '../../texts/mining.js';
import { query, settings, THRESHOLDS } from './settings.js';
import type { Thresholds as Values } from './suggestion.js';

/** The controls that both screens share. `mined` is the result on the screen. */
export function Thresholds({ mined }: { mined?: { thresholds: Values; isOneRecording: boolean } }) {
  const suggested = query.value.thresholds ? undefined : mined?.thresholds;
  // A slider shows what was suggested. Moving it takes all three over from there.
  const slider = (name: keyof Values) => {
    const { id, label, stops } = settings[name];
    return {
      id,
      label,
      stops,
      get value() {
        return suggested?.[name] ?? settings[name].value;
      },
      set value(value) {
        batch(() => {
          for (const other of THRESHOLDS) settings[other].value = suggested?.[other] ?? settings[other].value;
          settings[name].value = value;
          if (suggested) settings.suggests.value = false;
        });
      },
    };
  };
  return (
    <>
      <Slider of={settings.size} format={actionCount} />
      <WindowSlider of={slider('window')} />
      <Slider of={slider('minSupport')} />
      {!mined?.isOneRecording && <Slider of={slider('minShare')} format={percent} hint={texts.frequentHint} />}
      {suggested && <p class="note hint">{texts.suggestedHint}</p>}
      <DataControls />
    </>
  );
}
