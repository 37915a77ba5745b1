import type { LivePredictor, RuleModel } from 'tempolearn';
import { groupBy } from '../../engine/group-by.js';
import type { Run } from '../../engine/service.js';
import { lanesOf } from '../../engine/views.js';
import { modelOf, type Part, type Problem, partsOf, type Stream, setUp } from '../../rules/streams.js';
import {
  excerptOf,
  type Forecast,
  forecastOf,
  hitRatesOf,
  momentsOf,
  type Replayed,
  replayedOf,
  unlistedOf,
} from '../../rules/summaries.js';

const MOST_SENSORS = 12;
/** With more than this of the probability in outcomes that are not listed, on average, the list says little of one action. */
const MOST_UNLISTED = 0.15;

/** A stream to play back, with the `scene` behind it if it is simulated. */
function replayOf(data: Part) {
  const { rows, axis } = excerptOf(data);
  const { scene } = data;
  const sensors = scene?.cameras.map(({ name }) => name) ?? lanesOf(rows, [], MOST_SENSORS).lanes;
  const recordings = replayedOf(data).map(({ name, rows, shift, over }) => ({
    name,
    from: rows[0].start + shift,
    over,
  }));
  const moments = [...momentsOf(rows).moments, ...recordings.flatMap(({ over }) => over ?? [])].sort((a, b) => a - b);
  return { rows, sensors, scene, axis, isInSeconds: Boolean(scene || data.dates || data.unit), recordings, moments };
}

export type Replay = ReturnType<typeof replayOf>;

/** A forecast whose chances may be those of starting `within` some time, and not of coming next. */
export type Outlook = Forecast & { within?: number };

const nextOutlook = (live: LivePredictor): Outlook => forecastOf(live.predict());

/** For data in which actions start together in too many combinations to list. */
const soonOutlook = (actions: string[]) => (live: LivePredictor) => {
  const forecast = forecastOf(live.predict());
  const within = forecast.wait?.high;
  const chances = within === undefined ? [] : actions.map((action) => [action, live.chance(action, within)] as const);
  return { ...forecast, within, chances: new Map(chances.toSorted(([, a], [, b]) => b - a)) };
};

/** What the model expects just after each moment of a recording, knowing only what has happened by then. */
function forecastsOf(model: RuleModel, { rows, shift, over }: Replayed, outlookOf: typeof nextOutlook) {
  const live = model.live();
  const events = rows.map((row, id) => ({ action: row.action, attributes: row.attributes, id, row }));
  const at = (edge: 'start' | 'end') => groupBy(events, ({ row }) => row[edge]);
  const [starts, ends] = [at('start'), at('end')];
  const forecasts = momentsOf(rows).moments.map((time) => {
    for (const { row, ...event } of starts.get(time) ?? []) live.start({ ...event, time });
    for (const { row, ...event } of ends.get(time) ?? []) live.end({ ...event, time });
    return { time: time + shift, ...outlookOf(live) };
  });
  // Once it is over, the question is how the next recording begins.
  if (over !== undefined) forecasts.push({ time: over, ...outlookOf(model.live()) });
  return forecasts;
}

export const cctvEngine = {
  replay: async ({ stream, part }: { stream: Stream; part: 'training' | 'test' }) =>
    replayOf((await partsOf(stream))[part]),

  actions: async (stream: Stream) =>
    [...new Set((await partsOf(stream)).training.intervals.map(({ action }) => action))].sort(),

  async predict(problem: Problem, run: Run) {
    const { training, test, options } = await setUp(problem);
    const model = await modelOf(problem, run);
    const replayed = replayedOf(test);
    const byName = new Map(replayed.map((each) => [each.name, each]));
    const intervals = replayed.flatMap(({ rows }) => rows);
    const { predictions } = await model.predict({ intervals, dates: test.dates }, run);
    const hits = predictions.flatMap(({ recording = '', time, actual, hit }) => {
      const { shift = 0, over } = byName.get(recording) ?? {};
      const known = actual.end ? over : time + shift;
      return known === undefined ? [] : { time: known, hit };
    });
    const learnt = new Set(model.targets.length > 0 ? model.targets : training.intervals.map(({ action }) => action));
    const predicted = replayOf(test).sensors.filter((action) => learnt.has(action));
    const unlisted = predictions.reduce((sum, { outcomes }) => sum + unlistedOf(outcomes), 0);
    const isCrowded = unlisted > MOST_UNLISTED * predictions.length;
    const outlookOf = isCrowded ? soonOutlook(predicted) : nextOutlook;
    return {
      isCrowded,
      chooser: model.chooser,
      predicted,
      ends: options.ends,
      forecasts: replayed.flatMap((each) => forecastsOf(model, each, outlookOf)),
      hits: hits.sort((a, b) => a.time - b.time),
      hitRates: { ...hitRatesOf(await model.predict(test, run)), best: test.scene?.bestHitRate },
    };
  },
};
