import { connect } from '../../../engine/client.js';
import { useTask } from '../../../engine/use-task.js';
import type { Sighting } from './engine.js';

const engine = connect('video');

export const FEWEST_TO_LEARN = 6;
const GROWTH = 1.2;
/** Far more than a rule can reach back. */
const REMEMBERED = 100;

const FEWEST_TO_COMPARE = 100;

/** It takes many sightings to tell whether weights would do better than a list. */
const optionsFor = (size: number) => (size < FEWEST_TO_COMPARE ? { chooser: 'ordered' as const } : { overlap: false });

/** How many to learn from, so that it learns again each time that they have grown by a fifth. */
export function lessonSize(available: number, fewest = FEWEST_TO_LEARN): number {
  let size = 0;
  for (let next = fewest; next <= available; next = Math.ceil(next * GROWTH)) size = next;
  return size;
}

/** Learns from motion as it comes in, and predicts the next. While it is at rest it learns from all there is. */
export function useLearning(rows: Sighting[], isAtRest: boolean) {
  const ended = rows.filter(({ end }) => end !== undefined);
  const size = isAtRest && ended.length >= FEWEST_TO_LEARN ? ended.length : lessonSize(ended.length);
  const lesson = ended.sort((a, b) => Number(a.end) - Number(b.end)).slice(0, size);
  const learning = useTask(
    async (run) => (size > 0 ? engine.learn({ rows: lesson, options: optionsFor(size) }, run) : undefined),
    [size, lesson.at(-1)],
  );
  const learnt = size > 0 ? learning.value : undefined;
  const intervals = rows.slice(-REMEMBERED);
  const expecting = useTask(
    async () => learnt && engine.expect({ json: learnt.json, intervals }),
    [learnt?.rows.at(-1), rows.length, ended.length],
  );
  return { tasks: [learning, expecting], learnt, forecast: learnt && expecting.value, ended };
}
