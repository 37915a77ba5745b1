import { holdOut } from 'tempolearn';
import { expect, test } from 'vitest';

const rowsOf = (recording, starts) => starts.map((start) => ({ recording, action: 'a', start, end: start + 1 }));
const namesIn = ({ intervals }) => [...new Set(intervals.map(({ recording }) => recording))].join('');

test.each([
  ['ab', 0.25, 'b'],
  ['ab', 0.99, 'b'],
  ['abcdefgh', 0.25, 'dh'],
  ['abcdefgh', 0.5, 'bdfh'],
])('of the recordings %s, a share of %d holds out %s, whole', (names, share, heldOut) => {
  const intervals = [...names].flatMap((name) => rowsOf(name, [0, 5, 9]));
  const recordings = [...names].map((recording) => ({ recording, observed: { start: 0, end: 20 } }));
  const { training, test } = holdOut({ intervals, recordings }, { share });
  expect(namesIn(test)).toBe(heldOut);
  expect(test.intervals).toHaveLength(3 * heldOut.length);
  expect(test.recordings.map(({ recording }) => recording).join('')).toBe(heldOut);
  expect(namesIn(training)).toBe([...names].filter((name) => !heldOut.includes(name)).join(''));
});

test('of one recording the end is held out, and what starts together stays together', () => {
  const startsOf = (starts) =>
    Object.values(holdOut({ intervals: rowsOf('a', starts) })).map(({ intervals }) =>
      intervals.map(({ start }) => start),
    );
  expect(startsOf([7, 1, 3, 5])).toEqual([[1, 3, 5], [7]]);
  expect(startsOf([0, 0, 0, 0, 4])).toEqual([[0, 0, 0, 0], [4]]);
  expect(() => startsOf([2, 2])).toThrow('start at the same time');
  expect(() => holdOut({ intervals: [] }, { share: 1 })).toThrow('above 0 and below 1');
});

test("a group's recordings stay on one side, unless there is only one group", () => {
  const heldOut = (groups) => {
    const intervals = [...'abcd'].flatMap((name, at) => ({ ...rowsOf(name, [0])[0], group: groups[at] }));
    return namesIn(holdOut({ intervals }).test);
  };
  expect(heldOut('xyxy')).toBe('bd');
  expect(heldOut('xxxx')).toBe('d');
});
