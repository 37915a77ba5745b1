import { computed } from '@preact/signals';
import * as v from 'valibot';
import { dataSource, ownSource, selection } from '../../state/data.js';
import { choice, defineSettings, flag, numeric, place, setting } from '../../state/setting.js';
import { windowSetting } from '../../state/window.js';
import { texts } from '../../texts/mining.js';
import type { Query } from './engine.js';

export const settings = defineSettings('mining', {
  sort: choice(texts.sort, 'separation', texts.sorts),
  size: numeric(texts.size, 3, [1, 2, 3, 4]),
  window: windowSetting(),
  minSupport: numeric(texts.minSupport, 0.05, [0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5]),
  minShare: numeric(texts.minShare, 0.1, [0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.75]),
  /** Whether the thresholds for a user's data are suggested, until one is set. */
  suggests: flag('', true),
  /** The text of a pattern, and the index of a recording. */
  picked: setting('', {}, v.partial(v.object({ text: v.string(), recording: v.number() }))),
  level: place(),
});

export const picked = selection(settings.picked);
export const steppedTo = selection(settings.level);

export const THRESHOLDS = ['window', 'minSupport', 'minShare'] as const;

export const query = computed<Query>(() => {
  const { size, window, minSupport, minShare, suggests } = settings;
  const isUntouched = suggests.value && THRESHOLDS.every((name) => settings[name].value === settings[name].initial);
  const thresholds = { window: window.value, minSupport: minSupport.value, minShare: minShare.value };
  return { source: dataSource.value, maxSize: size.value, ...(!(ownSource.value && isUntouched) && { thresholds }) };
});
