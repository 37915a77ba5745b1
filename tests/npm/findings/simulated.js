// Simulated data sets, with nothing in them or with one effect planted. The tests run a few of each, and
// tests/bench/findings.js runs 300.
import { uniformDraws } from '../support/random.js';
import { noise } from './noise.js';

export function draws(seed) {
  const uniform = uniformDraws(seed);
  return {
    uniform,
    between: (low, high) => low + (high - low) * uniform(),
    wait: (mean) => -mean * Math.log(uniform()),
    pick: (items) => items[Math.floor(uniform() * items.length)],
  };
}

const ACTIONS = ['a', 'b', 'c', 'd'];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();
const withFields = (rows, fields) => rows.map((row) => ({ ...row, ...fields }));
const retimed = (rows, change) => rows.map((row) => ({ ...row, start: change(row.start), end: change(row.end) }));
const inHundredths = (rows) => retimed(rows, (time) => Math.round(time * 100) / 100);
const overlap = (one, other) => one.start < other.end && other.start < one.end;

/** One action that starts and stops at random. */
function stream(random, action, { length = 400, pause = 20, duration = 2 } = {}) {
  const rows = [];
  for (let start = random.wait(pause); start < length; ) {
    const end = start + duration * random.between(0.2, 1.8);
    rows.push({ action, start, end });
    start = end + random.wait(pause);
  }
  return rows;
}

const independent = (random, shape, actions = ACTIONS) => actions.flatMap((action) => stream(random, action, shape));

/** Behaviours one at a time. `choose` gets the previous one. */
function sequence(random, { count = 300, actions = ACTIONS, repeats = false, gap = () => 0, length, choose } = {}) {
  let [time, previous] = [0, undefined];
  return times(count, () => {
    const action = choose?.(previous) ?? random.pick(actions.filter((each) => repeats || each !== previous));
    const row = {
      action,
      start: time,
      end: time + (length?.() ?? (1 + actions.indexOf(action)) * random.between(1, 4)),
    };
    [time, previous] = [row.end + gap(), action];
    return row;
  });
}

/** One subject's states, and its events, which take no notice of them. */
function animal(random, name, count, states = ['in', 'out']) {
  const named = (values) => values.map((value) => `${name}: ${value}`);
  const rows = sequence(random, { count, actions: named(states) });
  const shape = { length: rows.at(-1).end, pause: 8, duration: 1 };
  return inHundredths([...rows, ...independent(random, shape, named(['call', 'preen']))]);
}

const bursts = (random, action, length) =>
  stream(random, action, { length, pause: 150, duration: 30 }).flatMap(({ start, end }) =>
    retimed(stream(random, action, { length: end - start, pause: 3, duration: 1 }), (time) => time + start),
  );

const replies = (random, rows, given, target, share) =>
  rows
    .filter(({ action }) => action === given && random.uniform() < share)
    .map((call) => ({ ...call, action: target, start: call.end + 1, end: call.end + 1 + call.end - call.start }));

const shortRecordings = (random) =>
  times(30, (recording) =>
    withFields(retimed(independent(random, { length: 60, pause: 10 }), Math.round), { recording }),
  );

/** `make` gets whether the recording has the first label. */
const twoLabels = (count, make) =>
  times(2 * count, (recording) =>
    withFields(make(recording < count), { recording, label: recording < count ? 'x' : 'y' }),
  );

/** Nothing relates these actions but their coding. */
export const unrelated = {
  'independent actions': (random) => inHundredths(independent(random, { length: 1500 })),
  'one at a time, in random order': (random) => retimed(sequence(random), Math.round),
  'five separate days': (random) =>
    inHundredths(times(5, (day) => retimed(independent(random), (time) => time + day * 86_400))),
  'whole seconds': (random) => retimed(independent(random, { length: 1000, pause: 10 }), Math.round),
  'whole seconds, in short recordings': shortRecordings,
  'videos that outlast their coding': (random) => ({
    intervals: shortRecordings(random),
    recordings: times(30, (recording) => ({ recording, observed: { start: 0, end: 85 } })),
  }),
  'clipped to short recordings': (_, seed) => noise({ seed, recordings: 60, length: 20 }),
  'frames written in milliseconds': (random) =>
    retimed(independent(random, { length: 300, pause: 2, duration: 0.4 }), (time) =>
      Number((Math.round(time * 29.97) / 29.97).toFixed(3)),
    ),
  'two coders on whole seconds, and one not': (random) => [
    ...retimed(independent(random, { length: 1000, pause: 10 }, ['a', 'b']), Math.round),
    ...inHundredths(stream(random, 'c', { length: 1000 })),
  ],
  'one at a time, with pauses and repeats': (random) =>
    inHundredths(sequence(random, { repeats: true, gap: () => random.wait(4) })),
  'one at a time, in short recordings': (random) =>
    times(30, (recording) => withFields(inHundredths(sequence(random, { count: 10 })), { recording })),
  'one at a time, roughly timed': (random) =>
    inHundredths(sequence(random, { gap: () => random.between(-0.15, 0.15) })),
  'instants that never repeat': (random) => sequence(random, { length: () => 0, gap: () => random.wait(5) }),
  'instants in clusters': (random) =>
    sequence(random, { repeats: true, length: () => 0, gap: () => random.wait(random.uniform() < 0.7 ? 1 : 20) }),
  'two animals, and instants': (random) =>
    inHundredths([
      ...sequence(random, { count: 150 }),
      ...sequence(random, { count: 150, actions: ['p', 'q', 'r', 's'] }),
      ...stream(random, 'call', { length: 900, duration: 0 }),
    ]),
  'a few states that take turns': (random) => animal(random, 'bird', 10),
  'many animals, each watched briefly': (random) =>
    times(12, (recording) => withFields(animal(random, `bird ${recording}`, 4 + recording), { recording })),
  'many pairs of animals': (random) =>
    times(8, (recording) =>
      times(2, (mate) =>
        withFields(animal(random, `bird ${recording}.${mate}`, 14, ['in', 'out', 'up']), { recording }),
      ),
    ),
  'an animal that comes and goes': (random) =>
    times(10, (recording) => {
      const isThere = ({ start }) => Math.abs(start - 30 * recording) < 50;
      const callsOf = (name) => independent(random, { length: 300, pause: 10 }, [`${name}: call`, `${name}: peck`]);
      return withFields(inHundredths([...callsOf('host'), ...callsOf('guest').filter(isThere)]), { recording });
    }),
  'dependent tiers': (random) =>
    inHundredths(
      ['child', 'parent'].flatMap((tier) =>
        stream(random, tier, { length: 1000, pause: 10 }).flatMap((row) => {
          const middle = random.between(row.start + 0.1, row.end - 0.1);
          const word = () => `${tier} words: ${random.pick(['x', 'y', 'z'])}`;
          return [
            row,
            { ...row, action: `${tier} type: ${random.pick(['cry', 'talk', 'talk', 'laugh'])}` },
            { ...row, action: word(), end: middle },
            { ...row, action: word(), start: middle },
          ];
        }),
      ),
    ),
  'events within trials': (random) =>
    inHundredths(
      times(20, (trial) =>
        retimed(
          [{ action: 'trial', start: 0, end: 45 }, ...independent(random, { length: 40, pause: 10 })],
          (time) => time + trial * 60,
        ),
      ),
    ),
  'a shared daily rhythm': (random) =>
    inHundredths(
      independent(random, { length: 5000 }).filter(
        ({ start }) => 2 * random.uniform() < 1 + 0.9 * Math.sin(start / 160),
      ),
    ),
  'activity that dies down': (random) =>
    times(10, (recording) =>
      withFields(
        inHundredths(
          independent(random, { pause: 8 }).filter(({ start }) => random.uniform() < Math.exp(-start / 150)),
        ),
        { recording },
      ),
    ),
  'independent bursts': (random) => inHundredths(ACTIONS.flatMap((action) => bursts(random, action, 3000))),
  'independent bursts, in short recordings': (random) =>
    times(15, (recording) =>
      withFields(inHundredths(ACTIONS.flatMap((action) => bursts(random, action, 400))), { recording }),
    ),
  'regular rhythms': (random) =>
    inHundredths(
      ACTIONS.flatMap((action, at) =>
        retimed(
          sequence(random, { count: 80, actions: [action], repeats: true, gap: () => random.between(10, 20) }),
          (time) => time + at,
        ),
      ),
    ),
};

/** The labels differ at most in how much was watched. */
export const alike = {
  'equal recordings': (random) => twoLabels(15, () => inHundredths(independent(random, { length: 200 }))),
  'ten recordings for each person, or one': (random) =>
    times(20, (group) =>
      times(group < 10 ? 10 : 1, (at) =>
        withFields(inHundredths(independent(random, { length: 150 })), {
          recording: `${group} ${at}`,
          group,
          label: group < 10 ? 'x' : 'y',
        }),
      ),
    ),
  'recordings three times as long': (random) =>
    twoLabels(20, (isFirst) => inHundredths(independent(random, { length: isFirst ? 450 : 150 }))),
  'recordings a third longer': (random) =>
    twoLabels(40, (isFirst) => inHundredths(independent(random, { length: isFirst ? 100 : 75 }))),
  'lengths that vary, or do not': (random) =>
    twoLabels(25, (isFirst) => inHundredths(independent(random, { length: isFirst ? 150 : 30 + random.wait(120) }))),
  'longer sequences': (random) =>
    twoLabels(20, (isFirst) => inHundredths(sequence(random, { count: isFirst ? 45 : 15 }))),
};

const withRateOfA = (random, pause, duration) => [
  ...stream(random, 'a', { length: 300, pause, duration }),
  ...independent(random, { length: 300, pause: 30, duration }, ['b', 'c']),
];

/** The labels differ in how often an action happens, and in no arrangement. */
export const ratesOnly = {
  'one rate differs': (random) => twoLabels(15, (isFirst) => inHundredths(withRateOfA(random, isFirst ? 8 : 30, 0))),
  'one rate differs, of states': (random) =>
    twoLabels(20, (isFirst) => inHundredths(withRateOfA(random, isFirst ? 8 : 30, 3))),
  'one rate differs, and both labels reply': (random) =>
    twoLabels(20, (isFirst) => {
      const rows = withRateOfA(random, isFirst ? 10 : 30, 0);
      return inHundredths([...rows, ...replies(random, rows, 'a', 'b', 0.5)]);
    }),
  'one behaviour of a sequence is commoner': (random) =>
    twoLabels(20, (isFirst) =>
      inHundredths(
        sequence(random, {
          count: 40,
          choose: (last) => (isFirst && last !== 'a' && random.uniform() < 0.6 ? 'a' : undefined),
        }),
      ),
    ),
};

/** Each has one effect, in which b follows or avoids a. */
export const planted = {
  'a reply after 1 s': (random) => {
    const rows = independent(random, { length: 1500, duration: 1 });
    return inHundredths([...rows, ...replies(random, rows, 'a', 'b', 0.5)]);
  },
  'a transition': (random) =>
    inHundredths(sequence(random, { choose: (last) => (last === 'a' && random.uniform() < 0.5 ? 'b' : undefined) })),
  'an avoidance': (random) => {
    const rows = independent(random, { length: 2000, pause: 12, duration: 3 });
    const others = rows.filter(({ action }) => action === 'a');
    return inHundredths(
      rows.filter(
        (row) => row.action !== 'b' || !others.some((other) => overlap(row, other)) || random.uniform() < 0.2,
      ),
    );
  },
};

/** In one label b answers a, and in the other a answers b. */
export const plantedOrder = (random) =>
  twoLabels(15, (isFirst) => {
    const [given, target] = isFirst ? ['a', 'b'] : ['b', 'a'];
    const calls = stream(random, given, { length: 300, pause: 50, duration: 1 });
    return inHundredths([
      ...independent(random, { length: 300, pause: 30, duration: 1 }),
      ...calls,
      ...replies(random, calls, given, target, 1),
    ]);
  });
