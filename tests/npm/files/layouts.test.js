// The same intervals, written in many layouts, give those intervals or a question, and never others.
import fc from 'fast-check';
import { read } from 'tempolearn';
import { expect, test } from 'vitest';
import { spansIn } from './support.js';

/** The usual names, names that only hint, and names that say nothing. */
const NAMES = {
  recording: ['recording', 'Session ID', 'case', 'video_name', 'sid', 'otos'],
  action: ['action', 'Behaviour', 'event_type', 'label', 'name', 'type', 'mitä'],
  start: ['start', 'Onset', 'Start Time', 'time', 'timestamp', 'bout_start', 'alku'],
  end: ['end', 'Offset', 'Stop Time', 'bout_end', 'completed_at', 'loppu'],
  duration: ['duration', 'dur', 'Duration_sf', 'time spent', 'kesto'],
  time: ['time', 'timestamp', 'Time_Relative', 'aika'],
  state: ['state', 'status', 'Event kind', 'tila'],
  date: ['date', 'Day', 'päivä'],
};

const FIRST_DAY = Date.UTC(2024, 2, 14, 8) / 1000;
const iso = (time) => new Date(time * 1000).toISOString();
const clock = (time) => iso(time).slice(11, 19);

/** For each spelling, where its times begin and how one is written. */
const SPELLINGS = {
  number: [0, String],
  decimals: [0.25, (time) => time.toFixed(3)],
  clock: [0, clock],
  iso: [FIRST_DAY, iso],
  american: [FIRST_DAY, (time) => new Date(time * 1000).toLocaleString('en-US', { timeZone: 'UTC' })],
  dateApart: [FIRST_DAY, clock],
};

const EXTRAS = {
  '': (_, row) => row + 1,
  colour: (rank) => ['red', 'green', 'blue'][rank % 3],
  weight: (rank) => (rank % 97) / 4,
  comment: (rank) => (rank % 3 ? '' : 'seen from behind the fence'),
  coder: () => 'AB',
  checked: (rank) => rank % 2 === 0,
  exported: () => '2024-06-30 12:00:00',
};

const step = fc.tuple(
  fc.constantFrom('walk', 'peck', 'preen'),
  fc.integer({ min: 1, max: 40 }),
  fc.integer({ min: 1, max: 25 }),
);

/** Each recording's intervals in order of their starts. An action may overlap the others, but not itself. */
const intervalsOf = (recordings, origin) =>
  recordings.flatMap((steps, index) => {
    let start = origin;
    const free = {};
    // Every recording has two actions, so that nothing but the action's column could be taken for it.
    return [['walk', 1, 3], ['peck', 2, 7], ...steps].map(([action, gap, length]) => {
      start = Math.max(start, free[action] ?? 0) + gap;
      free[action] = start + length;
      return { recording: recordings.length > 1 ? `r${index}` : undefined, action, start, end: start + length };
    });
  });

function rowsOf(intervals, { shape, words }, spell) {
  if (shape === 'log') {
    return intervals
      .flatMap((one) =>
        [one.start, one.end].map((time, at) => ({ ...one, at: time, time: spell(time), state: words[at] })),
      )
      .sort((a, b) => (a.recording ?? '').localeCompare(b.recording ?? '') || a.at - b.at);
  }
  return intervals.map((one) => ({
    ...one,
    at: one.start,
    start: spell(one.start),
    end: spell(one.end),
    duration: one.end - one.start,
  }));
}

const FIELDS = {
  ends: ['start', 'end'],
  lengths: ['start', 'duration'],
  both: ['start', 'end', 'duration'],
  log: ['time', 'state'],
};

const layouts = fc
  .record({
    recordings: fc.array(fc.array(step, { minLength: 4, maxLength: 12 }), { minLength: 1, maxLength: 4 }),
    names: fc.record(
      Object.fromEntries(Object.entries(NAMES).map(([role, names]) => [role, fc.constantFrom(...names)])),
    ),
    shape: fc.constantFrom(...Object.keys(FIELDS)),
    words: fc.constantFrom(
      ['on', 'off'],
      ['START', 'STOP'],
      ['State start', 'State stop'],
      ['open', 'closed'],
      ['start', 'complete'],
    ),
    spelling: fc.constantFrom(...Object.keys(SPELLINGS)),
    extras: fc.subarray(Object.keys(EXTRAS), { maxLength: 3 }),
    separator: fc.constantFrom(',', ';', '\t'),
    rank: fc.func(fc.noBias(fc.nat(9999))),
  })
  .filter(
    // Nothing tells an amount with a meaningless name from an attribute, where the one time is not called a start.
    ({ names, shape }) => !(shape === 'lengths' && names.duration === 'kesto' && /^time/.test(names.start)),
  );

function write(intervals, layout) {
  const { names, shape, spelling, extras, separator, rank } = layout;
  const rows = rowsOf(intervals, layout, SPELLINGS[spelling][1]).map((row) => ({
    ...row,
    date: iso(row.at).slice(0, 10),
  }));
  const fields = [
    intervals[0].recording && 'recording',
    'action',
    ...FIELDS[shape],
    spelling === 'dateApart' && 'date',
  ];
  const columns = [
    ...fields.filter(Boolean).map((field) => [names[field], ...rows.map((row) => row[field])]),
    ...extras.map((name) => [name, ...rows.map((_, row) => EXTRAS[name](rank(name, row), row))]),
  ].sort(([a], [b]) => (a && rank(a) + 1) - (b && rank(b) + 1));
  return columns[0].map((_, row) => columns.map((cells) => `"${cells[row]}"`).join(separator)).join('\n');
}

/** The first reading that some answers lead to and that passes, if there is one. */
async function answered(text, options, passes, depth) {
  try {
    return passes(await read(text, options));
  } catch (error) {
    if (!error.question || depth === 0) return false;
    for (const choice of error.question.choices) {
      if (await answered(text, { ...options, ...choice.options }, passes, depth - 1)) return true;
    }
    return false;
  }
}

test('any layout gives the right intervals, or a question that leads to them', async () => {
  const counts = { read: 0, asked: 0 };
  const property = fc.asyncProperty(layouts, async (layout) => {
    const intervals = intervalsOf(layout.recordings, SPELLINGS[layout.spelling][0]);
    const wanted = spansIn({ intervals });
    const text = write(intervals, layout);
    const result = await read(text).catch((error) => error);
    counts[result.question ? 'asked' : 'read']++;
    if (!result.question) return void expect(result.intervals ? spansIn(result) : result.message, text).toEqual(wanted);
    expect(
      await answered(text, {}, (data) => String(spansIn(data)) === String(wanted), 5),
      `${result.message}\n${text}`,
    ).toBe(true);
  });
  await fc.assert(property, { seed: 12, numRuns: 400, endOnFailure: true });
  expect(counts.asked).toBeLessThan(counts.read);
});
