// What the command's table and the report say alike.
import type { Experiment, ExperimentResult } from './reproduction-types.js';

const TITLES = { snap: 'Snap', uno: 'Uno', path: 'Path', overlap: 'Overlapping walkers' };

export const METHOD_TITLES = { paper: 'The paper’s method', default: 'Our default', markov: 'Markov model' };

export const experimentTitle = ({ name, noise }: Experiment) => `${TITLES[name]}, ${noise > 0 ? 'noisy' : 'clean'}`;

/** Only the games can be predicted without a miss: walkers choose their way by chance. */
export const isGame = ({ published }: Experiment) => published.exact !== undefined;

export const exactRuns = ({ exact, runs }: ExperimentResult) => `${exact} of ${runs.length}`;

export const publishedExactRuns = ({ published }: Experiment) => `${published.exact} of ${published.of}`;
