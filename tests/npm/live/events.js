/** The starts and ends of some intervals, in order of time. */
export function eventsOf(intervals) {
  const events = intervals.flatMap(({ action, start, end = start, recording, attributes, ...more }, id) => [
    { type: 'start', action, time: start, recording, attributes: { ...attributes, ...more }, id },
    { type: 'end', action, time: end, recording, id },
  ]);
  return events.sort((a, b) => a.time - b.time);
}

export function feed(live, events) {
  for (const { type, ...event } of events) live[type](event);
  return live;
}

export const restarted = (model, live, options) => model.live(JSON.parse(JSON.stringify(live)), options);
