import { computed } from '@preact/signals';
import * as v from 'valibot';
import { windowOptions } from '../../../engine/window.js';
import { dataSource, ownSource, selection } from '../../../state/data.js';
import { choice, defineSettings, numeric, setting } from '../../../state/setting.js';
import { windowSetting } from '../../../state/window.js';
import { texts } from '../../../texts/findings.js';
import type { Analysis } from './analysis.js';

export const settings = defineSettings('findings', {
  question: choice(texts.question, 'contrast', texts.questions),
  size: numeric(texts.size, 2, [2, 3]),
  window: Object.assign(windowSetting(), { label: texts.window }),
  tolerance: numeric(texts.tolerance, 0, [0, 0.001, 0.002, 0.01, 0.02, 0.04, 0.05, 0.1, 0.2, 0.5, 1]),
  /** In the data's unit of time. At 0, a response is the next thing to start. */
  within: numeric(texts.within, 0, [0, 0.5, 1, 2, 3, 5, 10, 30, 60, 300, 3600, 86_400]),
  /** The seed by which the example's labels are shuffled. At 0 they are the true ones. */
  shuffle: setting(texts.shuffle, 0, v.pipe(v.number(), v.integer(), v.minValue(0))),
  pair: setting('', {}, v.partial(v.object({ given: v.string(), target: v.string() }))),
  /** The text of a result. */
  picked: setting('', '', v.string()),
});

export const pair = selection(settings.pair);
export const picked = selection(settings.picked);

export const analysis = computed<Analysis>(() => {
  const { question, size, window, tolerance, within, shuffle } = settings;
  const source = dataSource.value;
  if (question.value === 'responses') {
    return { question: 'responses', source, shuffle: 0, options: { window: within.value || undefined, ...pair.value } };
  }
  return {
    question: question.value,
    source,
    shuffle: question.value === 'contrast' && !ownSource.value ? shuffle.value : 0,
    options: { maxSize: size.value, ...windowOptions(window.value), tolerance: tolerance.value || undefined },
  };
});
