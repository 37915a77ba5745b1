import { Readable } from 'node:stream';
import { learnSignals, read, readSeries } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { lines, refusal, spans, spansIn, utc, warningsIn, workbook } from './support.js';

const CLEAN = lines(
  'recording,label,action,start,end / r1,tea,pour,0.5,2 / r1,tea,stir,1.25,1200.5 / r2,café,pour,3,4',
);
const { intervals: expected } = await read(CLEAN);

test('a clean table gives plain rows', () => {
  expect(expected).toStrictEqual([
    { recording: 'r1', label: 'tea', action: 'pour', start: 0.5, end: 2 },
    { recording: 'r1', label: 'tea', action: 'stir', start: 1.25, end: 1200.5 },
    { recording: 'r2', label: 'café', action: 'pour', start: 3, end: 4 },
  ]);
});

describe('as people save them', () => {
  const bytes = Buffer.from(CLEAN);
  const separated = (mark) => CLEAN.replaceAll(',', mark);
  const asJson = (rows) => rows.map((row) => JSON.stringify(row));
  test.each(
    Object.entries({
      bytes,
      blob: new Blob([bytes]),
      'a stream of single bytes': Readable.from(
        [...Buffer.from(CLEAN.replaceAll('\n', '\r\n'))].map((byte) => Buffer.of(byte)),
      ),
      'a byte-order mark': Buffer.from(`\uFEFF${CLEAN}`),
      'UTF-16': Buffer.from(`\uFEFF${separated('\t')}`, 'utf16le'),
      'old Mac line ends': CLEAN.replaceAll('\n', '\r'),
      'separate accents': CLEAN.normalize('NFD'),
      'semicolons and decimal commas': separated(';').replaceAll('.', ','),
      'grouped thousands': CLEAN.replace('1200.5', '"1,200.5"'),
      pipes: separated(' | '),
      'lined-up spaces': separated('   '),
      'lined-up tabs': separated('\t').replace(/(?<=\d)\t/g, ' \t\t'),
      'quotes after spaces': CLEAN.replace(/[^,\n]+/g, ' "$&"'),
      'other names and capitals': CLEAN.replace(/.*/, 'Session ID,CLASS,Behaviour,Onset (s),End_Time'),
      'prose above': `Kitchen study, day one\nExported: 2024-03-01, 10:00\n\n${CLEAN}`,
      'empty rows and columns': CLEAN.replaceAll('\n', ',\n,,,,,\n'),
      'a repeated header': CLEAN.replace('\nr2', '\nrecording,label,action,start,end\nr2'),
      totals: `${CLEAN}Total,,,4.75,1206.5\n`,
      'a label in the first row alone': CLEAN.replace('tea,stir', ',stir'),
      JSON: JSON.stringify(expected, undefined, 2),
      'JSON Lines': asJson(expected).join('\n'),
      'JSON columns': JSON.stringify(
        Object.fromEntries(Object.keys(expected[0]).map((key) => [key, expected.map((row) => row[key])])),
      ),
      'JSON lists under a header': JSON.stringify({
        columns: Object.keys(expected[0]),
        data: expected.map(Object.values),
      }),
      'JSON lists by recording': JSON.stringify(
        Object.fromEntries(
          ['r1', 'r2'].map((id) => [
            id,
            expected.filter((row) => row.recording === id).map(({ recording, ...row }) => row),
          ]),
        ),
      ),
      'JSON objects by recording': JSON.stringify({
        r1: { label: 'tea', events: expected.slice(0, 2).map(({ recording, label, ...row }) => row) },
        r2: { label: 'café', events: [{ action: 'pour', start: 3, end: 4 }] },
      }),
      'JSON nested in recordings': JSON.stringify({
        data: ['r1', 'r2'].map((id) => ({
          id,
          label: expected.find((row) => row.recording === id).label,
          events: expected
            .filter((row) => row.recording === id)
            .map(({ action, start, end }) => ({ action, start, end })),
        })),
      }),
      xlsx: workbook({
        Notes: [['Coded in March']],
        Data: [['Kitchen study'], [], Object.keys(expected[0]), ...expected.map(Object.values)],
      }),
    }),
  )('%s', async (_, source) => {
    expect((await read(source)).intervals).toStrictEqual(expected);
  });

  test('another encoding is refused until it is named', async () => {
    const latin = Buffer.from(CLEAN, 'latin1');
    expect((await refusal(latin)).message).toMatch(/Row 4 is not UTF-8.*café.*"encoding":"windows-1252"/s);
    expect((await read(latin, { encoding: 'windows-1252' })).intervals).toEqual(expected);
  });

  test('what is skipped is reported', async () => {
    const data = await read(`A title\n${CLEAN}# checked\nRows: 3\n`);
    expect(warningsIn(data)).toMatch(/row 1 \("A title"\).*row 6 \("# checked"\), row 7 \("Rows: 3"\)/s);
  });

  test('an action called "total" is no footer', async () => {
    expect(await spans('action,start,end / add,1,2 / add,2,4 / total,4,5')).toContain('total 4 5');
  });

  test('rows that cross the pieces of a long file stay whole', async () => {
    const rows = Array.from({ length: 20_000 }, (_, index) => `"a, ""b""\n${index % 7}",${index},"${index + 1}"\n`);
    const { intervals } = await read(Buffer.from(`action,start,end\n${rows.join('')}`));
    expect(intervals).toEqual(
      rows.map((_, index) => ({ action: `a, "b"\n${index % 7}`, start: index, end: index + 1 })),
    );
  });
});

describe('columns', () => {
  test.each([
    ['onset,duration,trial_type / 0.1,0.2,go / 1,0,stop', ['go 0.1 0.3', 'stop 1 1']],
    ['label,start,end / sleep,0,8 / eat,8,9', ['eat 8 9', 'sleep 0 8']],
    ['event_id,event_type,from,to / 1,a,0,1 / 2,a,2,3', ['a 0 1', 'a 2 3']],
    ['id,name,start,end / 7,door,0,1 / 7,door,2,3 / 8,tap,2,3', ['door 0 1', 'door 2 3', 'tap 2 3']],
    ['id,action,start,end / 7,a,0,1 / 7,b,2,3 / 8,a,2,3', ['7|a 0 1', '7|b 2 3', '8|a 2 3']],
    ['video,activity,label,start,end / v,tea,pour,0,1 / v,tea,stir,1,2', ['v|pour 0 1', 'v|stir 1 2']],
    ['video,label,what,start,end / v,tea,pour,0,1 / v,tea,stir,1,2', ['v|pour 0 1', 'v|stir 1 2']],
    ['video,label,start,end / v,run,0,1 / w,sit,1,2', ['v|run 0 1', 'w|sit 1 2']],
    ['subject,trial,action,start,end / A,1,a,0,1 / B,1,b,0,1', ['A 1|a 0 1', 'B 1|b 0 1']],
    ['co,od,do / chůze,0,2 / běh,2,3', ['běh 2 3', 'chůze 0 2']],
    ['walk,0,2 / run,2,3', ['run 2 3', 'walk 0 2']],
    ['action,start_ms,end_ms / a,9,1500', ['a 0.009 1.5']],
    ['action,start,end / ,(min),(min) / a,0.1,2', ['a 6 120']],
    ['action,start,end / tap,1, / hold,2,3', ['hold 2 3', 'tap 1 1']],
  ])('%s', async (text, wanted) => expect(await spans(text)).toEqual(wanted));

  test('are named by name or position, and joined', async () => {
    const text = 'hand,verb,a,b,take / left,reach,0,2,x / right,hold,1,3,y';
    expect(await spans(text, { action: ['Hand', 2], start: 'a', duration: '4', recording: 'take' })).toEqual([
      'x|left reach 0 2',
      'y|right hold 1 4',
    ]);
  });

  test('null leaves a role without a column', async () => {
    const { intervals } = await read(CLEAN, { recording: null, label: null, ignoreColumn: 'recording' });
    expect(intervals[0]).toStrictEqual({ action: 'pour', start: 0.5, end: 2, attributes: { label: 'tea' } });
  });

  test('several subjects in a recording go into the action, and one is its group', async () => {
    const head = 'session,subject,action,start,end';
    expect(await spans(`${head} / s,Ann,talk,0,1 / s,Bo,nod,0,2`)).toEqual(['s|Ann: talk 0 1', 's|Bo: nod 0 2']);
    const { intervals } = await read(lines(`${head} / s,Ann,talk,0,1 / t,Bo,nod,0,2`));
    expect(intervals.map(({ action, group }) => [action, group])).toEqual([
      ['talk', 'Ann'],
      ['nod', 'Bo'],
    ]);
  });

  test('attributes keep their types, without ids and free text', async () => {
    const rows = Array.from(
      { length: 40 },
      (_, at) =>
        `card,${at * 2},${at * 2 + 1},${['red', ''][at % 2]},${[1.5, 'NA'][at % 2]},00${at % 3},x${at * 7},${at + 1},note`,
    );
    const text = `action,start,end,colour,weight,pin,serial,line,comment\n${rows.join('\n')}`;
    const data = await read(text);
    expect(data.intervals.slice(0, 2).map(({ attributes }) => attributes)).toEqual([
      { colour: 'red', weight: 1.5, pin: '000' },
      { pin: '001' },
    ]);
    expect(warningsIn(data)).toMatch(/Left out "serial".*"line".*"comment"/);
    expect((await read(text, { attributeColumn: 'serial' })).intervals[1].attributes.serial).toBe('x7');
  });

  test('guesses and lookalikes are reported', async () => {
    expect(warningsIn(await read(lines('co,od,do / a,0,2 / b,3,5')))).toMatch(/Took "od" and "do".*Took "co"/s);
    expect(warningsIn(await read(lines('action,start,end / walk,0,2 / Walk,3,5')))).toMatch(
      /Row 3, column "action": "Walk" and "walk"/,
    );
  });
});

describe('times', () => {
  const start = utc('2024-01-31T14:05:00');
  test.each([
    '2024-01-31T14:05:00',
    '2024-01-31 14:05',
    '20240131T140500Z',
    '2024/01/31 2:05 PM',
    '31/01/2024 14:05',
    '1/31/24 2:05:00 pm',
    '31.01.2024 14:05:00,000',
    '31-Jan-2024 14:05:00',
    'January 31st, 2024 at 2:05 p.m.',
    '2024-01-31T15:35:00+01:30',
    'Wed, 31 Jan 2024 14:05:00 GMT',
    'Wed Jan 31 2024 09:05:00 GMT-0500 (Eastern Standard Time)',
    'Wed Jan 31 14:05:00 2024',
  ])('%s', async (text) => {
    expect(await read(`action;time\na;${text}`)).toMatchObject({ dates: true, intervals: [{ start, end: start }] });
  });

  test.each([
    ['action,date,start,end / a,2024-01-31,14:05,15:05', 3600],
    ['action,date,start,end / a,20240131,14:05,15:05', 3600],
    ['action,date,start,end / a,45322,14:05,15:05', 3600],
    ['action,date,start,end / a,2024-01-31,14:05,02:05', 12 * 3600],
    ['action,Start date,Start time,End date,End time / a,2024-01-31,14:05:00,2024-02-02,14:05:00', 48 * 3600],
    ['action,start,duration / a,2024-01-31 14:05,1:30', 5400],
    ['action,start,duration / a,2024-01-31 14:05,1 days 00:00:01.500000', 86_401.5],
    ['action,start,duration (min) / a,2024-01-31 14:05,2', 120],
    ['action,start,end / a,2024-01-31 14:05,14:06', 60],
  ])('%s', async (text, length) => {
    expect((await read(lines(text))).intervals).toEqual([{ action: 'a', start, end: start + length }]);
  });

  test('any moment reads back from its ISO text', async () => {
    const moments = Array.from({ length: 300 }, (_, at) => 1e12 + at * 987_654_321);
    const { intervals } = await read(
      `event,time\n${moments.map((time) => `a,${new Date(time).toISOString()}\n`).join('')}`,
    );
    expect(intervals.map((interval) => interval.start)).toEqual(moments.map((time) => time / 1000));
  });

  test('clock times', async () => {
    expect(await spans('action,start,end / a,0:00:01.1,1:02:03')).toEqual(['a 1.1 3723']);
    expect(await spans('action,start,end / a,01:30,45:10')).toEqual(['a 90 2710']);
    expect(await spans('action,start,end / a,01:30,02:00')).toEqual(['a 5400 7200']);
    expect(await spans('action,start,end / a,01:30,02:00', { timeUnit: 's' })).toEqual(['a 90 120']);
  });

  test('an unclear day and month needs the option, unless another date settles it', async () => {
    const text = lines('action,time / a,01/02/2024 10:00');
    expect((await refusal(text)).message).toMatch(/Row 2, column "time".*"01\/02\/2024".*dateOrder/s);
    expect((await read(text, { dateOrder: 'mdy' })).intervals[0].start).toBe(utc('2024-01-02T10:00'));
    expect((await read(`${text}b,13/02/2024 10:00`)).intervals[0].start).toBe(utc('2024-02-01T10:00'));
  });

  test('numbers become dates only when asked', async () => {
    const text = lines(`action,time / a,${start * 1000}`);
    expect(warningsIn(await read(text))).toMatch(/unix-ms/);
    expect(await read(text, { timeUnit: 'unix-ms' })).toMatchObject({ dates: true, intervals: [{ start }] });
    expect((await refusal(text, { timeUnit: 'unix' })).message).toMatch(/Row 2, column "time".*years 1000 to 9999/);
    expect((await read(lines('action,time / a,45322.586805556'), { timeUnit: 'excel' })).intervals[0].start).toBe(
      start,
    );
  });

  test('seconds since 1970 keep their values but get their unit, and bare day numbers are pointed out', async () => {
    const data = await read(lines(`action,time / a,${start}`));
    expect(data).toMatchObject({ unit: 'seconds', intervals: [{ start }] });
    expect(data.dates).toBeUndefined();
    expect(warningsIn(await read(lines('action,timestamp / a,45322 / b,45323')))).toMatch(/serial dates.*excel/);
    expect(warningsIn(await read(lines('action,time / a,45322 / b,45323')))).toBe('');
  });

  test.each([
    ['1,5', '1.800', 1800],
    ['1.5', '1.800', 1.8],
    ['1.5', '1,800', 1800],
    ['1,5', '1,800', 1.8],
  ])('beside the time %s, the attribute %s is %d', async (time, written, pitch) => {
    const { intervals } = await read(`action\ttime\tpitch\na\t${time}\t${written}`, { attributeColumn: 'pitch' });
    expect(intervals[0].attributes).toEqual({ pitch });
  });

  test('the unit of signals reaches their intervals', async () => {
    const signals = await readSeries(lines('time (ms),x / 0,1 / 500,5 / 1000,2'));
    expect((await learnSignals(signals)).encode(signals).unit).toBe('seconds');
  });

  test('a long table lets other work run, and can be stopped', async () => {
    const text = `action,time\n${'"a\nb",1\n'.repeat(300_000)}`;
    const stopper = new AbortController();
    setTimeout(() => stopper.abort(new Error('stopped')));
    await expect(read(text, { signal: stopper.signal })).rejects.toThrow('stopped');
    expect((await read(text)).summary).toMatchObject({ intervals: 300_000, actions: 1 });
  });

  test('an error says whether the table may be signals', async () => {
    expect((await refusal(lines('time,x,y / 0,0.5,1.5 / 1,0.7,-1.2'))).mayBeSignals).toBe(true);
    expect((await refusal(lines('action,start,end / a,5,3'))).mayBeSignals).toBeFalsy();
  });

  test("a workbook's dates and clock times are exact", async () => {
    const times = Array.from({ length: 50 }, (_, at) => at * 1237 + 1);
    const sheet = (style, days) =>
      workbook({ Data: [['event', 'time'], ...times.map((time) => ['a', { style, value: days + time / 864e5 }])] });
    const startsOf = async (bytes) => (await read(bytes)).intervals.map((interval) => interval.start);
    expect(await startsOf(sheet('clock', 0))).toEqual(times.map((time) => time / 1000));
    expect(await startsOf(sheet('date', 45322))).toEqual(
      times.map((time) => (utc('2024-01-31T00:00') * 1000 + time) / 1000),
    );
  });
});

describe('workbooks', () => {
  const head = ['action', 'start', 'end'];
  const bytes = workbook({
    Mon: [head, ['a', 0, 1]],
    Key: [
      ['code', 'meaning'],
      ['a', 'ask'],
    ],
    Tue: [head, ['b', 2, 3]],
  });

  test('sheets with one header are recordings, and others are reported', async () => {
    const data = await read(bytes);
    expect(spansIn(data)).toEqual(['Mon|a 0 1', 'Tue|b 2 3']);
    expect(warningsIn(data)).toMatch(/other sheets: "Key"/);
    expect(spansIn(await read(bytes, { sheet: 'tue' }))).toEqual(['b 2 3']);
  });

  test('an error cell is named', async () => {
    const content = workbook({ Data: [head, ['a', 0, { type: 'e', value: '#REF!' }]] });
    expect((await refusal({ name: 'a.xlsx', content })).message).toMatch(
      /^a.xlsx, sheet Data: Row 2, column "end": "#REF!"/,
    );
  });
});
