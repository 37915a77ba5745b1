import { read } from 'tempolearn';
import { expect, test } from 'vitest';
import { spansIn, utc } from './support.js';

const KEYS = ['concept:name', 'lifecycle:transition', 'time:timestamp', 'concept:instance', 'org:resource'];
const stamp = (minute) => `2024-01-31T09:0${minute}:00`;

/** Each event is "activity transition minute instance resource". */
function bothForms(events) {
  const rows = events
    .map((event) => event.split(' '))
    .map(([name, transition, minute, instance = '', resource = '']) => [
      name,
      transition,
      stamp(minute),
      instance,
      resource,
    ]);
  const xml = (row) => row.map((value, at) => (value ? `<string key="${KEYS[at]}" value="${value}"/>` : '')).join('');
  return {
    csv: [['case:concept:name', ...KEYS], ...rows.map((row) => ['K', ...row])].join('\n'),
    xes: `<log><trace><string key="concept:name" value="K"/>${rows.map((row) => `<event>${xml(row)}</event>`).join('')}</trace></log>`,
  };
}

test.each([
  ['steps of one name overlap', ['a start 1', 'a start 2', 'a complete 3', 'a complete 4'], ['a 1 3', 'a 2 4']],
  ['instances pair them', ['a start 1 i', 'a start 2 j', 'a complete 3 j', 'a complete 4 i'], ['a 1 4', 'a 2 3']],
  [
    'a pause does not end the work',
    ['a SCHEDULE 0', 'a START 1', 'a SUSPEND 2', 'a RESUME 3', 'a COMPLETE 4'],
    ['a 1 4'],
  ],
  ['an abort does', ['a start 1', 'a ate_abort 2', 'b ate_abort 3', 'c complete 4'], ['a 1 2', 'c 4 4']],
  ['a start with no end is an instant', ['a start 1', 'b start 2', 'b complete 5'], ['a 1 1', 'b 2 5']],
  ['nothing starts', ['a schedule 0', 'a complete 1', 'b complete 5'], ['a 1 1', 'b 5 5']],
  ['another person completes it', ['a start 1 i Sue', 'a complete 2 i Bob'], ['a 1 2']],
  ["a transition of the log's own", ['a start 1', 'a queued 2', 'a complete 3'], ['a 1 3', 'a 2 2']],
  ['the latest event comes first', ['a complete 3', 'a start 1'], ['a 1 3']],
])('a table and XES agree where %s', async (_, events, wanted) => {
  const { csv, xes } = bothForms(events);
  const [table, log] = await Promise.all([read(csv), read(xes)]);
  const dated = (span) => `K|${span.replace(/\d/g, (minute) => utc(stamp(minute)))}`;
  expect(spansIn(table)).toEqual(wanted.map(dated));
  expect(table.intervals).toEqual(log.intervals);
  expect(table.summary.warnings).toEqual(log.summary.warnings);
});

test("an interval has its first event's attributes, and a transition only if it is not standard", async () => {
  const { intervals } = await read(bothForms(['a start 1 i Sue', 'a queued 2 i Sue', 'a complete 3 i Bob']).csv);
  expect(intervals.map(({ attributes }) => attributes)).toEqual([
    { 'org:resource': 'Sue' },
    { 'org:resource': 'Sue', 'lifecycle:transition': 'queued' },
  ]);
});
