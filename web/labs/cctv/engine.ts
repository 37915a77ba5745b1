import type { Interval, RuleModel } from 'tempolearn';
import { groupBy } from '../../engine/group-by.js';
import type { Run } from '../../engine/service.js';
import { lanesOf } from '../../engine/views.js';
import { modelOf, type Part, type Problem, partsOf, type Stream } from '../../rules/streams.js';
import { excerptOf, forecastOf, hitRatesOf, momentsOf, replayedOf } from '../../rules/summaries.js';

const MOST_SENSORS = 12;

/** A stream to play back, with the `scene` behind it if it is simulated. */
function replayOf(data: Part) {
  const { rows, axis } = excerptOf(data);
  const { scene } = data;
  const sensors = scene?.cameras.map(({ name }) => name) ?? lanesOf(rows, [], MOST_SENSORS).lanes;
  return { rows, sensors, scene, axis, isInSeconds: Boolean(scene || data.dates || data.unit), ...momentsOf(rows) };
}

export type Replay = ReturnType<typeof replayOf>;

/** What the model expects just after each moment of a recording, knowing only what has happened by then. */
function forecastsOf(model: RuleModel, rows: Interval[], shift: number) {
  const live = model.live();
  const events = rows.map((row, id) => ({ action: row.action, attributes: row.attributes, id, row }));
  const at = (edge: 'start' | 'end') => groupBy(events, ({ row }) => row[edge]);
  const [starts, ends] = [at('start'), at('end')];
  return momentsOf(rows).moments.map((time) => {
    for (const { row, ...event } of starts.get(time) ?? []) live.start({ ...event, time });
    for (const { row, ...event } of ends.get(time) ?? []) live.end({ ...event, time });
    return { time: time + shift, ...forecastOf(live.predict()) };
  });
}

export const cctvEngine = {
  replay: async ({ stream, part }: { stream: Stream; part: 'training' | 'test' }) =>
    replayOf((await partsOf(stream))[part]),

  actions: async (stream: Stream) =>
    [...new Set((await partsOf(stream)).training.intervals.map(({ action }) => action))].sort(),

  async predict(problem: Problem, run: Run) {
    const { test } = await partsOf(problem.stream);
    const model = await modelOf(problem, run);
    const replayed = replayedOf(test);
    const shifts = new Map(replayed.map(({ rows, shift }) => [rows[0].recording, shift]));
    const intervals = replayed.flatMap(({ rows }) => rows);
    const { predictions } = await model.predict({ intervals, dates: test.dates }, run);
    const hits = predictions.map(({ recording, time, hit }) => ({ time: time + (shifts.get(recording) ?? 0), hit }));
    return {
      chooser: model.chooser,
      forecasts: replayed.flatMap(({ rows, shift }) => forecastsOf(model, rows, shift)),
      hits: hits.sort((a, b) => a.time - b.time),
      hitRates: { ...hitRatesOf(await model.predict(test, run)), best: test.scene?.bestHitRate },
    };
  },
};
