// The meaning of a saved rule, worked out the slow way from docs/reference/rules.md.

const UNKNOWN = Infinity;

/** What was known just before `time`. Names are kept as text. */
export function historyAt(intervals, time) {
  const known = intervals
    .filter(({ start }) => start < time)
    .map((interval) => ({ ...interval, end: interval.end < time ? interval.end : UNKNOWN }));
  return { known, now: Math.max(...known.flatMap(({ start, end }) => (end < time ? [start, end] : [start]))) };
}

const compare = (a, b) => (a === b ? 0 : a === undefined || a < b ? -1 : 1);

function allen(a, b) {
  if (a.start > b.start || (a.start === b.start && a.end > b.end)) return allen(b, a) + 7;
  const tests = [
    [6, a.start === b.start && a.end === b.end],
    [5, a.start === b.start],
    [4, a.end === b.end],
    [3, a.end > b.end],
    [2, a.end > b.start],
    [1, a.end === b.start],
    [0, true],
  ];
  return tests.find(([, holds]) => holds)[0];
}

const ended = ({ end }) => (end === UNKNOWN ? Number.NaN : end);
const ifBoth = (u, v, result) => (u === undefined || v === undefined ? Number.NaN : result);

/** `u` and `v` are the attributes that the leaf reads from `a` and `b`. */
export const QUANTITIES = {
  elapsed: ({ known, now }) => now - Math.min(...known.map(({ start }) => start)),
  'event-count': ({ known, horizon }) => Math.min(known.length, horizon),
  count: ({ a, known, horizon }) =>
    Math.min(horizon, known.filter(({ action, start }) => action === a?.action && start <= a.start).length),
  lag: ({ a, known, horizon }) =>
    a ? Math.min(horizon, known.filter(({ start }) => start > a.start).length) : horizon,
  attribute: ({ u }) => u,
  odd: ({ u }) => Math.abs(u % 2),
  present: () => true,
  entering: ({ a, now }) => a.start === now,
  existing: ({ a, now }) => a.start < now && a.end === UNKNOWN,
  leaving: ({ a, now }) => a.end === now,
  left: ({ a, now }) => a.end < now,
  ongoing: ({ a }) => a.end === UNKNOWN,
  'since-start': ({ a, now }) => now - a.start,
  'since-end': ({ a, now }) => now - ended(a),
  duration: ({ a }) => ended(a) - a.start,
  same: ({ u, v }) => ifBoth(u, v, u === v),
  order: ({ u, v }) => Math.sign(u - v),
  difference: ({ u, v }) => u - v,
  spread: ({ u, v }) => Math.abs(u - v),
  sum: ({ u, v }) => u + v,
  distance: ({ a, b }) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2),
  relation: ({ a, b }) => allen(a, b),
  intersects: ({ a, b }) => a.start < b.end && b.start < a.end,
  'start-order': ({ a, b }) => compare(a.start, b.start),
  'end-order': ({ a, b }) => compare(a.end, b.end),
  'duration-order': ({ a, b }) => Math.sign(ended(a) - a.start - (ended(b) - b.start)),
  'start-gap': ({ a, b }) => b.start - a.start,
  gap: ({ a, b }) => b.start - ended(a),
};
const TYPES = Object.keys(QUANTITIES);
const isPair = (type) => TYPES.indexOf(type) >= TYPES.indexOf('same');

/** The latest of the bindings that make the rule true, each as its intervals. None if it does not fire. */
export function naiveMatch(rule, { names, attributes, types, horizon }, { known, now }) {
  const read = (interval, attribute) => {
    const value = interval[attributes[attribute]];
    return types[attribute] === 'number' || value === undefined ? value : names.indexOf(value);
  };
  const byContent = (a, b) => attributes.reduce((order, _, at) => order || compare(read(a, at), read(b, at)), 0);
  const latest = ({ action, attribute, value }) =>
    known
      .filter((each) => (action < 0 || read(each, 0) === action) && (attribute < 0 || read(each, attribute) === value))
      .sort((a, b) => b.start - a.start || byContent(b, a) || compare(b.end, a.end))
      .slice(0, horizon)
      .sort((a, b) => b.start - a.start || compare(b.end, a.end));

  const holds = (nodes, bound) => {
    const { type, first, second, attribute, otherAttribute, comparison, value } = nodes.shift();
    if (type === 'not') return !holds(nodes, bound);
    if (type === 'and') return [holds(nodes, bound), holds(nodes, bound)].every(Boolean);
    if (type === 'or') return [holds(nodes, bound), holds(nodes, bound)].some(Boolean);
    const [a, b] = [bound[first], bound[isPair(type) ? second : first]];
    if ((!a || !b) && TYPES.indexOf(type) >= TYPES.indexOf('attribute')) return false;
    const [u, v] = [a && read(a, attribute), b && read(b, otherAttribute)];
    const measured = Number(QUANTITIES[type]({ a, b, now, u, v, known, horizon }));
    return { equals: measured === value, 'at-most': measured <= value, above: measured > value }[comparison];
  };

  const recent = latest({ action: -1, attribute: -1 });
  let bindings = [{ bound: [], ranks: [] }];
  for (const variable of rule.variables) {
    bindings = bindings.flatMap(({ bound, ranks }) => {
      if (variable.rank >= 0) return { bound: [...bound, latest(variable)[variable.rank]], ranks };
      return recent.flatMap((each, rank) =>
        ranks.includes(rank) ? [] : { bound: [...bound, each], ranks: [...ranks, rank] },
      );
    });
  }
  const recency = ({ ranks }) => ranks.toSorted().join();
  const matches = bindings.filter(({ bound }) => holds([...rule.condition], bound));
  const best = matches.map(recency).sort()[0];
  return matches.filter((match) => recency(match) === best).map(({ bound }) => bound.filter(Boolean));
}
