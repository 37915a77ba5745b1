import fc from 'fast-check';
import { read, readSeries } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { lines, refusal, spans, spansIn, utc, warningsIn } from './support.js';

describe('logs', () => {
  test.each([
    'time,sensor,state / 1,door,ON / 2,tap,on / 4,door,OFF / 7,tap,off',
    'time,sensor,value / 1,door,1 / 2,tap,1 / 4,door,0 / 7,tap,0',
    'time,behavior,event / 7,tap,stop / 4,door,stop / 2,tap,start / 1,door,start',
    '1 door OPEN / 2 tap ON / 4 door CLOSE / 7 tap OFF',
    'time,door,tap / 1,on, / 2,,on / 4,off, / 7,,off',
  ])('%s', async (text) => expect(await spans(text)).toEqual(['door 1 4', 'tap 2 7']));

  test('rows that do not pair are reported', async () => {
    const data = await read(lines('time,sensor,state / 0,a,off / 1,a,on / 2,a,on / 3,a,off / 4,b,on / 6,heat,21.5'));
    expect(spansIn(data)).toEqual(['a 1 3', 'b 4 6']);
    expect(warningsIn(data)).toMatch(/"heat".*readSeries.*Merged.*row 4.*Left out.*row 2.*never switched off.*row 6/s);
  });

  test('states may be any words, which are reported', async () => {
    const text = lines('time,sensor,state / 1,a,on / 2,a,off / 3,a,onn / 4,a,dim / 6,a,unavailable');
    const data = await read(text);
    expect(spansIn(data)).toEqual(['a 1 2', 'a: dim 4 6', 'a: onn 3 4']);
    expect(warningsIn(data)).toMatch(/"onn", "dim" for states/);
    const { intervals } = await read(text, { shape: 'intervals' });
    expect(intervals[2]).toEqual({ action: 'a', start: 3, end: 3, attributes: { state: 'onn' } });
  });

  test('without a state, each row lasts until the next', async () => {
    expect(await spans('time,action / 0,sit / 5,walk / 7,sit', { shape: 'log' })).toEqual([
      'sit 0 5',
      'sit 7 7',
      'walk 5 7',
    ]);
  });
});

describe('samples', () => {
  test.each([
    ['time,x,activity / 0,.3,sit / 0.1,.1,sit / 0.2,.7,walk / 0.3,.2,walk', ['sit 0 0.2', 'walk 0.2 0.4']],
    [
      't,legs,hand / 0,sit, / 1,sit,reach / 2,stand,reach / 3,stand,',
      ['hand: reach 1 3', 'legs: sit 0 2', 'legs: stand 2 4'],
    ],
    ['time,graze,rest / 0,1,0 / 1,1,1 / 2,0,1 / 3,1,0', ['graze 0 2', 'graze 3 4', 'rest 1 3']],
    ['time,label / 0,a / 1,a / 2,a / 3,a / 90,a / 91,b / 92,b', ['a 0 4', 'a 90 91', 'b 91 93']],
    ['time,action / 1,a / 2,b / 3,a / 4,c', ['a 1 1', 'a 3 3', 'b 2 2', 'c 4 4']],
  ])('%s', async (text, wanted) => expect(await spans(text)).toEqual(wanted));

  test.each([
    ['legs,hand / r,tea,0,sit, / r,tea,1,sit,stir / r,tea,2,walk,stir / r,tea,3,walk,', 'r|hand: stir 1 3'],
    ['door,tap / r,tea,0,1,0 / r,tea,1,1,1 / r,tea,2,0,1 / r,tea,3,0,0', 'r|tap 1 3'],
  ])("a recording's label is not one of its tracks: %s", async (rest, span) => {
    const data = await read(lines(`recording,label,time,${rest}`));
    expect(spansIn(data)).toContain(span);
    expect(new Set(data.intervals.map(({ label }) => label))).toEqual(new Set(['tea']));
  });

  test('rows without times are numbered when asked', async () => {
    expect(await spans('x,label / .1,a / .2,a / .3,b', { shape: 'samples' })).toEqual(['a 0 2', 'b 2 3']);
  });

  test('a label that changes cuts the samples into recordings', async () => {
    const data = await read(lines('t,legs,job / 0,sit,tea / 1,sit,tea / 2,sit,mop / 3,stand,mop'), {
      action: 'legs',
      label: 'job',
    });
    expect(spansIn(data)).toEqual(['part 1|sit 0 2', 'part 2|sit 2 3', 'part 2|stand 3 4']);
    expect(data.recordings[1]).toEqual({ recording: 'part 2', label: 'mop', observed: { start: 2, end: 4 } });
  });
});

test('the three shapes agree, in any order of rows', async () => {
  const track = fc.array(fc.boolean(), { minLength: 8, maxLength: 8 }).map((bits) => [true, ...bits, false]);
  const property = fc.asyncProperty(track, track, fc.func(fc.integer()), async (door, tap, rank) => {
    const runs = Object.entries({ door, tap }).flatMap(([name, bits]) =>
      bits.flatMap((bit, at) => (bit && !bits[at - 1] ? [[name, at, bits.indexOf(false, at)]] : [])),
    );
    const shuffled = (head, rows) => [head, ...rows.map(String).sort((a, b) => rank(a) - rank(b))].join('\n');
    const wanted = runs.map((run) => run.join(' ')).sort();
    expect(await spans(shuffled('action,start,end', runs))).toEqual(wanted);
    expect(
      await spans(
        shuffled(
          'sensor,time,state',
          runs.flatMap(([name, on, off]) => [
            [name, on, 'on'],
            [name, off, 'off'],
          ]),
        ),
      ),
    ).toEqual(wanted);
    expect(
      await spans(
        shuffled(
          'time,door,tap',
          door.map((bit, at) => [at, +bit, +tap[at]]),
        ),
      ),
    ).toEqual(wanted);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

const file = (name, text) => ({ name, content: lines(text) });

describe('several files', () => {
  const plain = [file('data/one.csv', 'action,start,end / a,0,1'), file('data/two.tsv', 'event\ttime / b\t5')];

  test('each is a recording, unless they are joined', async () => {
    expect(spansIn(await read(plain))).toEqual(['one|a 0 1', 'two|b 5 5']);
    expect(spansIn(await read(plain, { joinFiles: true }))).toEqual(['a 0 1', 'b 5 5']);
  });

  test('recordings that share a name are kept apart', async () => {
    const data = await read(['p.csv', 'q.csv'].map((name) => file(name, 'trial,action,start / 1,a,0')));
    expect(spansIn(data)).toEqual(['p 1|a 0 0', 'q 1|a 0 0']);
    expect(warningsIn(data)).toMatch(/--join-files/);
  });

  test('dates and plain numbers do not mix', async () => {
    expect((await refusal([plain[0], file('dated.csv', 'action,time / a,2024-01-01')])).message).toMatch(
      /dated.csv has dates, but data\/one.csv/,
    );
  });

  test.each(['file,diet,person / two.mp4,fruit,Bo / one.mp4,seed,Ann', 'one,seed / two,fruit'])(
    'labels from %s',
    async (text) => {
      const { intervals } = await read(plain, {
        labels: lines(text),
        label: text.includes('diet') ? 'diet' : undefined,
      });
      expect(intervals.map(({ label }) => label)).toEqual(['seed', 'fruit']);
    },
  );

  test('labels that match nothing, or not everything, are reported', async () => {
    expect(warningsIn(await read(plain, { labels: lines('id,class / one,x / six,y') }))).toMatch(
      /no label for "two".*no recording called "six"/s,
    );
    expect((await refusal(plain, { labels: file('key.csv', 'id,class / six,y') })).message).toMatch(
      /^key.csv: No column names a recording/,
    );
  });

  test('labelled spans cut a stream into recordings', async () => {
    const stream = lines('action,start,end / a,0,12 / b,10,10 / c,30,31');
    const data = await read(stream, { labels: lines('label,start,end / cook,10,20 / wash,2,10 / nap,40,50') });
    expect(spansIn(data)).toEqual(['part 1|a 2 10', 'part 2|a 10 12', 'part 2|b 10 10']);
    expect(data.recordings.map(({ label, observed }) => `${label} ${observed.start}`)).toEqual([
      'wash 2',
      'cook 10',
      'nap 40',
    ]);
    expect(warningsIn(data)).toMatch(/1 interval outside/);
  });
});

describe('readSeries', () => {
  const plainly = ({ series }) =>
    series.map(({ times, values, ...rest }) => ({ ...rest, times: [...times], values: [...values] }));

  test('a column for each signal', async () => {
    const data = await readSeries(
      lines('patient;class;time;pulse;offset / p;ill;0;60,5;1 / p;ill;2;;2 / q;well;0;70;3'),
    );
    const shared = { recording: 'p', label: 'ill', times: [0, 2] };
    expect(plainly(data).slice(0, 2)).toMatchObject([
      { ...shared, name: 'pulse', values: [60.5, Number.NaN] },
      { ...shared, name: 'offset', values: [1, 2] },
    ]);
    expect(data.series).toHaveLength(4);
  });

  test('the header is found above a row that lacks its value', async () => {
    expect(plainly(await readSeries(lines('time,speed / 0, / 1,22.5 / 2,25')))).toEqual([
      { name: 'speed', times: [0, 1, 2], values: [Number.NaN, 22.5, 25] },
    ]);
  });

  test('a row for each reading', async () => {
    const data = await readSeries(
      lines('timestamp,sensor,value / 2024-01-01 10:00,heat,20 / 2024-01-01 10:00,light,5 / 2024-01-01 11:00,heat,21'),
    );
    expect(data.dates).toBe(true);
    expect(plainly(data)[0]).toEqual({
      name: 'heat',
      times: [utc('2024-01-01T10:00'), utc('2024-01-01T11:00')],
      values: [20, 21],
    });
  });

  test('rows without a time are numbered, and a bad cell is named', async () => {
    expect(plainly(await readSeries(lines('x,y / 1,2 / 3,4')))[1]).toEqual({
      name: 'y',
      times: [0, 1],
      values: [2, 4],
    });
    expect(plainly(await readSeries(lines('pulse / 60 / 61')))).toEqual([
      { name: 'pulse', times: [0, 1], values: [60, 61] },
    ]);
    await expect(readSeries(lines('time,x / 0,1 / 1,2 / 2,err'))).rejects.toThrow(/Row 4, column "x": "err"/);
  });
});
