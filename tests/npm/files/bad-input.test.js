import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { intervalRows, intervalsToCsv, read, readSeries, toCsv } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { runProgram } from '../support/cli.js';
import { fixture, lines, opportunityRun, refusal, spansIn, warningsIn, workbook } from './support.js';

test.each([
  ['action,start,end / a,0,1 / b,soon,3', /Row 3, column "start": "soon" is not a number.*Correct it/],
  ['action,start,end / a,1.5 s,2 s / b,3,4', /Row 2, column "start": "1.5 s" is not a number/],
  ['action,start,end / a,0,1 / b,5,3', /Row 3, column "end": "3" puts the end before the start/],
  ['time,action / ,a / ,b / 2,a', /Row 2, column "time": there is no time, as in most rows/],
  ['action,start,end / a,0,1 / b,2,1e999', /Row 3, column "end": "1e999"/],
  ['action,start,end / ,0,1 / ,2,3', /"action" is empty/],
  ['action,start,end / a,0,5,1,5', /Row 2, column 4: "1" lies beyond.*decimal comma/],
  ['action,start,end / a,0,1 / "b,2,3 / c,4,5', /Row 3 has a quotation mark/],
  ['action,start,start / a,0,1', /Two columns are called "start"/],
  ['action,time / a,2024-01-31 / b,2024-02-30', /Row 3, column "time": "2024-02-30" is not a date/],
  ['action,time / a,31/01/2024 / b,01/31/2024', /Row 3, column "time".*same order/],
  ['action,start,end / a,5,"1,200"', /Row 2, column "end": "1,200".*decimalMark/s],
  ['recording,action,start / r,a,0 / ,b,1', /Row 3, column "recording": it is empty/],
  ['recording,label,action,start / r,x,a,0 / r,y,b,1', /Row 3, column "label": "y" differs from "x" in row 2/],
  ['action,end / a,1', /No column was recognised as the start time.*"action", "end".*--start/],
  ['start,end,colour,shape / 0,1,red,round', /No column was recognised as the action.*"action":"colour"/s],
  ['action,start,end', /no rows of data/],
  ['', /It is empty/],
  ['{"action":"a","start":0} / {"action":"b","sta', /Row 2 is not valid JSON/],
  ['[{"action":"a","start":0}, 5]', /Row 2 is not an object/],
  ['```json / [{"action":"a","start":0}] / ```', /JSON under a comment or a code fence/],
  ['PK\x03\x04 and no more', /no Excel workbook/],
])('%j is refused', async (text, message) => {
  const error = await refusal({ name: 'day.txt', content: lines(text) });
  expect(error.code).toBe('invalid-file');
  expect(error.message).toMatch(/^day\.txt: /);
  expect(error.message).toMatch(message);
});

test.each([
  ['action,start,end / a,0,1 / b,,3', ['a 0 1', 'b 3 3'], /no start as an instant at its end: row 3/],
  ['action,start,end / a,0,1 / b,, / c,2,3', ['a 0 1', 'c 2 3'], /no time: row 3/],
  ['action,start,end / a,0,1 / a,2, / b,3,4', ['a 0 1', 'a 2 2', 'b 3 4'], /no end as an instant: row 3\.$/],
  ['action,start,end / a,0,1 / b,2', ['a 0 1', 'b 2 2'], /row 3. The file may have been cut short/],
  ['action,start,end / a,0,1 / ,2,3 / NA,4,5 / b,6,7', ['a 0 1', 'b 6 7'], /no action: rows 3, 4/],
])('the incomplete rows of %j are reported', async (text, wanted, warning) => {
  const data = await read(lines(text));
  expect(spansIn(data)).toEqual(wanted);
  expect(warningsIn(data)).toMatch(warning);
});

test('a refusal carries enough for a preview', async () => {
  const { file } = await refusal(lines('start,end,colour,shape / 0,1,red,round'));
  expect(file.firstRows).toEqual([['0', '1', 'red', 'round']]);
  expect(file.columns.map(({ role }) => role)).toEqual(['start', 'end', 'attribute', 'attribute']);
});

test('mistakes in the call are named', async () => {
  const text = lines('action,start / a,0');
  expect((await refusal(text, { lable: 'x' })).message).toMatch(/lable is not an option/);
  expect((await refusal(text, { shape: 'wide' })).message).toMatch(/one of intervals, log, samples/);
  expect((await refusal(text, { label: 'kind' })).message).toMatch(/No column is "kind".*"action", "start"/);
  expect((await refusal('data/day.csv')).message).toMatch(/looks like a file's name/);
  expect((await refusal([{ action: 'a', start: 0 }])).message).toMatch(/need no reading/);
  await expect(read(text, { signal: AbortSignal.abort('enough') })).rejects.toBe('enough');
});

describe('limits', () => {
  test('too many rows or bytes are refused, and the next call works', async () => {
    async function* endless() {
      for (const piece = Buffer.alloc(2 ** 20, 'a,1\n'); ; ) yield piece;
    }
    const tooLarge = (message) => ({ code: 'too-large', message: expect.stringMatching(message) });
    expect(await refusal(endless())).toMatchObject(tooLarge(/500,000,000 bytes/));
    expect(await refusal('a,1\n'.repeat(6_000_002))).toMatchObject(tooLarge(/6,000,000 rows/));
    expect(await refusal(`[${'{},'.repeat(10_000_000)}{}]`)).toMatchObject(tooLarge(/20,000,000 values/));
    expect((await read('action,start\na,1')).intervals).toHaveLength(1);
  });

  test("filling Node's heap is an ordinary error, and the next call works", async () => {
    const script = `
      import { read } from 'tempolearn';
      const table = (rows) => 'action,start,end,colour\\n' + 'a,0.5,1.5,red\\n'.repeat(rows);
      for (const rows of [1e6, 5e4]) console.log(await read(table(rows)).then((data) => data.intervals.length, (error) => error.code));`;
    const flags = ['--max-old-space-size=160', '--input-type=module', '--eval', script];
    expect(await runProgram(process.execPath, flags)).toMatchObject({ status: 0, stdout: 'too-large\n50000\n' });
  });

  test('a workbook with one far cell is refused before it is filled', async () => {
    const far = { address: 'XFD1048576', type: 'n', value: 1 };
    expect((await refusal(workbook({ Data: [['action', 'start'], [far]] }))).code).toBe('too-large');
  });
});

describe('export', () => {
  const HOSTILE = [
    '<img src=x onerror=alert(1)>',
    '=1+1',
    "'=1+1",
    '@sum',
    '-2',
    '__proto__',
    'constructor',
    'a,"b"\nc',
    'NA',
    '#1',
    'total',
  ];

  test('no cell is a formula, while negative numbers stay numbers', () => {
    expect(toCsv([{ '=a': '=1+1', b: -2, c: '+x', d: ['p', 'q'], e: Int32Array.of(1, 2) }])).toBe(
      `"'=a",b,c,d,e\n"'=1+1",-2,"'+x",p; q,1; 2\n`,
    );
  });

  test('intervals read back unchanged from CSV and JSON', async () => {
    const name = fc.constantFrom(...HOSTILE, 'walk', 'é', '007');
    const key = fc.constantFrom(
      '__proto__',
      '=x',
      'start',
      'label',
      'id',
      'subject',
      'comment',
      'state',
      'time',
      'event',
      'colour',
    );
    const time = fc.oneof(
      fc.integer({ min: -5000, max: 5000 }).map((count) => count / 1000),
      fc.double({ min: 1e-9, max: 1e8, noNaN: true }),
    );
    const row = fc.tuple(
      name,
      name,
      time,
      time,
      fc.uniqueArray(key, { maxLength: 3 }),
      name.filter((text) => text !== '-2'),
    );
    const property = fc.asyncProperty(
      fc.array(row, { minLength: 1, maxLength: 6 }),
      fc.boolean(),
      async (rows, isCut) => {
        const intervals = rows.map(([recording, action, a, b, keys, value]) => ({
          ...(isCut && { recording, label: `=${recording}`, group: recording }),
          action,
          start: Math.min(a, b),
          end: Math.max(a, b),
          ...(keys.length > 0 && {
            attributes: Object.fromEntries(keys.map((one) => [one, one === 'time' ? a : value])),
          }),
        }));
        for (const text of [
          intervalsToCsv(intervals),
          JSON.stringify({ intervals }),
          JSON.stringify(intervalRows(intervals)),
        ]) {
          expect((await read(text)).intervals, text).toEqual(intervals);
        }
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 200 });
    expect(Object.keys(Object.prototype)).toEqual([]);
  });

  test('dates too', async () => {
    const text = lines('action,start,end / a,1969-12-31T23:59:59.25,2024-03-31T02:30:00.000123');
    expect(intervalsToCsv(await read(text))).toBe(text);
  });
});

test('damaged files give sound intervals or an ordinary error', async () => {
  const samples = [
    ...readdirSync(new URL('fixtures', import.meta.url), { recursive: true })
      .filter((name) => name.includes('.'))
      .sort()
      .map((name) => fixture(name).content),
    workbook({
      Data: [
        ['action', 'start'],
        ['a', { style: 'date', value: 45322.5 }],
      ],
    }),
    opportunityRun([
      [1, 101, 0, 0],
      [2, 101, 205, 0],
    ]),
    lines('date;start;end;action / 31/01/2024;10:00;11:00;a / 01/02/2024;23:00;1:00;b'),
    lines('time,sensor,state / 1,a,on / 2,a,off / 3,b,on'),
    lines('t,legs,hand / 0,sit,1 / 1,sit,0 / 2,stand,1 / 3,stand,1'),
    '{"intervals":[{"action":"a","start":0,"attributes":{"b":1}}],"recordings":[{"recording":"r"}]}',
    '[{"id":1,"rows":[{"action":"a","start":0}]},{"id":2,"rows":[]}]',
  ].map((sample) => Buffer.from(sample).toString('latin1'));
  const piece = fc.constantFrom(
    '',
    '"',
    ',',
    ';',
    '\t',
    '\n',
    '\0',
    '-',
    ':',
    '9',
    '1e308',
    '\\',
    '[',
    '{}',
    'null',
    '<',
    '\xff',
    ' ',
    '#',
  );
  const edit = fc.tuple(fc.nat(), fc.constantFrom(0, 1, 1, 3, 20, 1e4), piece);
  const property = fc.asyncProperty(
    fc.constantFrom(...samples),
    fc.array(edit, { minLength: 1, maxLength: 4 }),
    async (sample, edits) => {
      const text = edits.reduce(
        (so, [at, cut, put]) => so.slice(0, at % (so.length + 1)) + put + so.slice((at % (so.length + 1)) + cut),
        sample,
      );
      const bytes = Buffer.from(text, 'latin1');
      const expected = (error) => {
        if (error.name !== 'TempolearnError') throw error;
        return { intervals: [] };
      };
      await readSeries(bytes).catch(expected);
      await read('recording,action,start\nmorning,a,1\n', { labels: bytes }).catch(expected);
      for (const { action, start, end } of (await read(bytes).catch(expected)).intervals) {
        expect(action.length > 0 && Number.isFinite(start) && Number.isFinite(end) && start <= end).toBe(true);
      }
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 500 });
});
