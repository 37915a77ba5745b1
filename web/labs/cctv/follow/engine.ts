import { createTracker, findVisits, type Interval, learnRules, loadModel, type RuleModel, type Zone } from 'tempolearn';
import type { Run } from '../../../engine/service.js';
import { summaryOf } from '../../../rules/summaries.js';
import type { Shot } from '../video/use-player.js';
import { earlierVisits, exampleScene } from './example.js';
import { Watch } from './watch.js';

/** What to learn from: the example's earlier walkers, or the people of a user's film. */
export type Lesson = { seed: number; zones: Zone[] } | { visits: Interval[] };

const OPTIONS = { ends: true };

let current: { id: number; watch: Watch; model?: string } | undefined;

export const followEngine = {
  example: exampleScene,

  async learn(lesson: Lesson, run: Run) {
    const visits = 'visits' in lesson ? lesson.visits : await earlierVisits(lesson.seed, lesson.zones);
    if (visits.length === 0) return undefined;
    const model = await learnRules({ intervals: visits, unit: 'seconds' }, { ...OPTIONS, ...run });
    const people = new Set(visits.map(({ recording }) => recording)).size;
    return { visits, people, options: OPTIONS, summary: summaryOf(model), json: JSON.stringify(model) };
  },

  async see({ zones, peopleBefore, model, ...shot }: Shot & { zones: Zone[]; peopleBefore: number; model?: string }) {
    const { id, ...size } = shot.take;
    if (current?.id !== id) {
      // Someone before a webcam has no feet in the picture, so their middle is what enters a zone.
      const tracker = await createTracker({ ...size, zones, anchor: 'centre' });
      current?.watch.close();
      current = { id, watch: new Watch(tracker, peopleBefore) };
    }
    const run = current;
    if (run.model !== model) {
      run.watch.use(model === undefined ? undefined : ((await loadModel(model)) as RuleModel));
      run.model = model;
    }
    return run.watch.see(shot);
  },

  findZones: async () => (await findVisits(current?.watch.positions ?? [])).zones,
};
