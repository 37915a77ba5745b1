import { simulate, trainSegmenter } from 'tempolearn';

export const home = await simulate('home', { days: 30 });
export const later = await simulate('home', { seed: 2, days: 8 });
export const segmenter = await trainSegmenter(home, home.activities);
