// Puts simulated faults into ordinary data, and counts how many of them an alert catches.

/** Intervals before a fault that its trial keeps as history. */
const HISTORY = 100;
/** An alert up to this many starts after a wrong step still counts as finding it. */
const GRACE = 1;

export function recordingsOf({ intervals }) {
  const recordings = new Map();
  for (const row of intervals) {
    if (!recordings.has(row.recording)) recordings.set(row.recording, []);
    recordings.get(row.recording).push(row);
  }
  return [...recordings.values()].map((rows) => rows.sort((a, b) => a.start - b.start));
}

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** The silences of one recording, as [from, to]. */
function silencesOf(rows) {
  const times = rows.flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b);
  return times.slice(1).flatMap((time, at) => (time > times[at] ? [[times[at], time]] : []));
}

/** Each fault changes the rows around `at`, and gives them with the span in which an alert finds it. */
function faultsFor(training, random) {
  const actions = [...new Set(training.intervals.map(({ action }) => action))];
  const longSilence = quantile(
    recordingsOf(training).flatMap((rows) => silencesOf(rows).map(([from, to]) => to - from)),
    0.99,
  );
  const around = (rows, first, last) => ({
    rows,
    from: rows[first].start,
    to: (rows[last + GRACE] ?? rows[last]).start,
  });
  const faults = {
    skipped: (rows, at) => around(rows.toSpliced(at, 1), at, at),
    added(rows, at) {
      const start = (rows[at].start + rows[at + 1].start) / 2;
      const action = actions[Math.floor(random() * actions.length)];
      return around(rows.toSpliced(at + 1, 0, { action, start, end: start }), at + 1, at + 1);
    },
    swapped(rows, at) {
      const [first, second] = rows.slice(at);
      if (first.action === second.action || first.start === second.start) return undefined;
      const moved = (row, { start }) => ({ ...row, start, end: start + row.end - row.start });
      return around(rows.toSpliced(at, 2, moved(second, first), moved(first, second)), at, at + 1);
    },
    silence(rows, at) {
      const length = longSilence * (1 + 3 * random());
      const later = (time) => (time > rows[at].start ? time + length : time);
      const shifted = rows.map((row) => ({ ...row, start: later(row.start), end: later(row.end) }));
      const to = shifted.find(({ start }) => start > rows[at].start)?.start;
      return to && { rows: shifted, from: rows[at].start + 1e-3, to };
    },
    stuck(rows, at) {
      const { start, end } = rows[at];
      const to = start + (end - start) * 10 ** (1 + 3 * random());
      return (
        end > start && {
          rows: rows.with(at, { ...rows[at], end: to }),
          from: start + 1e-3,
          to,
          action: rows[at].action,
        }
      );
    },
  };
  if (training.intervals.every(({ start, end }) => start === end)) delete faults.stuck;
  return faults;
}

/** For each kind of fault, trials that are each a recording of their own. */
export function faultTrials(training, test, count, random) {
  const places = recordingsOf(test).flatMap((rows) => rows.slice(0, -1).map((_, at) => [rows, at]));
  return Object.entries(faultsFor(training, random)).map(([kind, put]) => {
    const trials = [];
    while (trials.length < count) {
      const [rows, at] = places[Math.floor(random() * places.length)];
      const first = Math.max(0, at - HISTORY);
      const trial = put(rows.slice(first, at + GRACE + 3), at - first);
      if (trial) trials.push({ ...trial, rows: trial.rows.map((row) => ({ ...row, recording: `${trials.length}` })) });
    }
    return { kind, trials };
  });
}

export function shareFound(trials, alerts) {
  const isFound = (trial, index) =>
    alerts.some(
      ({ recording, time, kind, action }) =>
        recording === `${index}` &&
        time >= trial.from &&
        time <= trial.to &&
        (trial.action === undefined || (kind === 'too-long' && action === trial.action)),
    );
  return trials.filter(isFound).length / trials.length;
}

/**
 * The peer: the surprise of a smoothed Markov model of this order, each action's longest duration and the longest
 * silence. It gives every candidate alert with a score, which is infinite for the last two.
 */
export function markovAlerts(training, order) {
  const counts = new Map();
  const longest = new Map();
  let longestSilence = 0;
  const count = (key) => counts.get(key) ?? 0;
  const contextsAt = (rows, at) =>
    Array.from({ length: order + 1 }, (_, length) =>
      JSON.stringify(Array.from({ length }, (_, back) => rows[at - 1 - back]?.action)),
    );
  for (const rows of recordingsOf(training)) {
    rows.forEach(({ action, start, end }, at) => {
      longest.set(action, Math.max(longest.get(action) ?? 0, end - start));
      for (const key of contextsAt(rows, at).flatMap((context) => [context, context + action]))
        counts.set(key, count(key) + 1);
    });
    for (const [from, to] of silencesOf(rows)) longestSilence = Math.max(longestSilence, to - from);
  }
  return (data) =>
    recordingsOf(data).flatMap((rows) => {
      const { recording } = rows[0];
      const starts = rows.map(({ action, start }, at) => {
        const smooth = (shorter, context) => (count(context + action) + shorter) / (count(context) + 1);
        return { recording, time: start, score: 1 / contextsAt(rows, at).reduce(smooth, 1 / longest.size) };
      });
      const durations = rows
        .filter(({ action, start, end }) => end - start > longest.get(action))
        .map(({ action, start }) => ({ kind: 'too-long', action, time: start + longest.get(action) }));
      const silences = silencesOf(rows)
        .filter(([from, to]) => to - from > longestSilence)
        .map(([from]) => ({ time: from + longestSilence }));
      return [...starts, ...[...durations, ...silences].map((alert) => ({ ...alert, recording, score: Infinity }))];
    });
}
