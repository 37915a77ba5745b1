// Asks a live predictor for chances throughout a stream, and compares them with what then happened.
import { recordingsOf } from './simulated-faults.js';

/**
 * Asks about every action and span: just after each start and end, or else at the ticks of a clock with this period,
 * until `linger` after the recording's last event. Gives ten bins of { count, said, happened }.
 */
export function chanceBins(model, data, { actions, spans, period, linger = 0 }) {
  const bins = Array.from({ length: 10 }, () => ({ count: 0, said: 0, happened: 0 }));
  const recordings = recordingsOf(data);
  for (const rows of recordings) {
    const events = rows
      .flatMap(({ action, start, end }, id) => [
        { type: 'start', action, time: start, id },
        { type: 'end', action, time: end, id },
      ])
      .sort((a, b) => a.time - b.time);
    const last = events.at(-1).time;
    const times = period
      ? Array.from(
          { length: (last + linger - events[0].time) / period },
          (_, at) => events[0].time + (at + 0.5) * period,
        )
      : [...new Set(events.map(({ time }) => time + 0.01))];
    const live = model.live();
    let fed = 0;
    for (const time of times) {
      for (; events[fed]?.time < time; fed++) {
        const { type, ...event } = events[fed];
        live[type](event);
      }
      // A lone stream is cut off at its end, so what would have followed is not known.
      for (const span of spans.filter((each) => recordings.length > 1 || time + each <= last)) {
        const coming = new Set(
          rows.filter(({ start }) => start >= time && start <= time + span).map(({ action }) => action),
        );
        for (const action of actions) {
          const chance = live.chance(action, span, time);
          const bin = bins[Math.min(9, Math.floor(10 * chance))];
          bin.count++;
          bin.said += chance;
          bin.happened += coming.has(action);
        }
      }
    }
  }
  return bins.map(({ count, said, happened }) => ({ count, said: said / count, happened: happened / count }));
}
