// What the text of Bennett and Magee (2008) says of its results, in sections 6 and 7.
import type { Experiment, ExperimentName } from './reproduction-types.js';

export const PUBLISHED_GENERATIONS = 65;

export const PUBLISHED: Record<ExperimentName, Record<'clean' | 'noisy', Experiment['published']>> = {
  snap: {
    clean: {
      exact: 5,
      of: 5,
      text: 'Every run succeeded. Coverage fell short of 100% only at the first one or two test items, for lack of history.',
    },
    noisy: { exact: 2, of: 5, text: 'Two runs of five were exact. The others learnt some of the noise.' },
  },
  uno: {
    clean: { exact: 1, of: 5, text: 'One run of five was exact but for the first test items. The others came close.' },
    noisy: { exact: 0, of: 5, text: 'No run was exact, because the models learnt some of the noise.' },
  },
  path: {
    clean: { text: 'Every run predicted well once it had some history. Some missed the rare moves.' },
    noisy: { text: 'Every run learnt the common moves, and also some of the noise, which lowered its scores.' },
  },
  overlap: {
    clean: { text: 'Models that learnt from one action at a time can predict actions that overlap.' },
    noisy: { text: 'Its text says nothing of overlap after noisy training.' },
  },
};
