import { connect } from '../../../engine/client.js';
import { useTask } from '../../../engine/use-task.js';
import type { Cell } from '../../../state/work.js';
import { settings as park } from '../common/settings.js';
import type { Footage } from '../video/footage.js';
import { type Detector, polygonsOf, settings as video } from '../video/state.js';
import { lessonSize } from '../video/use-learning.js';
import { usePlayer } from '../video/use-player.js';
import { NO_WALKS, type Walks } from './state.js';
import type { Seen } from './watch.js';

const engine = connect('follow');

export const FEWEST_PEOPLE = 3;
/** Enough for a figure a tenth of the picture's height to be followed. */
const SENSED = 400;
/** So that the example opens on people who are well on their way. */
const EXAMPLE_LEAD_IN = 12;
/** What is stored stays small, however long a webcam runs. */
const MOST_KEPT = { visits: 2000, hits: 2000, alerts: 30 };

function recorded(walks: Walks, { visits, hits, alerts, people }: Seen, time: number): Walks {
  return {
    visits: [...walks.visits, ...visits].slice(-MOST_KEPT.visits),
    hits: [...walks.hits, ...hits].slice(-MOST_KEPT.hits),
    alerts: [...walks.alerts, ...alerts].slice(-MOST_KEPT.alerts),
    people: Math.max(walks.people, ...people.map(({ number }) => number)),
    time,
  };
}

/** The visits of the first people to have left, so that it learns again each time that they have grown by a fifth. */
function lessonOf({ visits }: Walks) {
  const people = [...new Set(visits.map(({ recording }) => recording))];
  const taught = new Set(people.slice(0, lessonSize(people.length, FEWEST_PEOPLE)));
  return { visits: visits.filter(({ recording }) => taught.has(recording)) };
}

/** Plays footage through the tracker, learns from the people who have left, and writes what happens into `walks`. */
export function useFollowing(footage: Footage | undefined, shapes: Detector[], walks: Cell<Walks>) {
  const source = video.source.value;
  const zones = polygonsOf(shapes);
  const lesson = source === 'example' ? { seed: park.seed.value, zones } : lessonOf(walks.value);
  const learning = useTask(
    (run) => engine.learn(lesson, run),
    'seed' in lesson ? lesson : [lesson.visits.length, lesson.visits.at(-1)],
  );
  const isLearning = learning.status === 'running';
  const of = JSON.stringify([footage?.name, shapes]);

  // The example waits for its rules, so that even its first picture has predictions.
  const player = usePlayer(source === 'example' && isLearning ? undefined : footage, {
    side: SENSED,
    of,
    leadIn: source === 'example' && walks.value.of !== of ? EXAMPLE_LEAD_IN : 0,
    isAwaited: source !== 'webcam' && isLearning,
    resume() {
      if (walks.value.of !== of) walks.value = NO_WALKS;
      return walks.value.time;
    },
    sense: async (shot) => ({
      ...(await engine.see({ ...shot, zones, peopleBefore: walks.value.people, model: learning.value?.json })),
      time: shot.time,
    }),
    record(seen) {
      const hasNews = seen.visits.length + seen.hits.length + seen.alerts.length > 0;
      const hasNewcomer = seen.people.some(({ number }) => number > walks.value.people);
      if (hasNews || hasNewcomer) walks.value = { ...recorded(walks.value, seen, seen.time), of };
    },
    forget() {
      walks.value = NO_WALKS;
    },
  });
  return { ...player, learning };
}
