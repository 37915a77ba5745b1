// A reading explains every column that matters, or stops with a question whose choices work.
import { writeFileSync } from 'node:fs';
import { dateText, inspect, intervalsToCsv, read, readSeries } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { cli, projectPath, scratchFolder } from '../support/cli.js';
import { fixture, lines, refusal, spansIn, utc, warningsIn } from './support.js';

/** A fixture by its name, or a small table on one line. */
const sourceOf = (text) => (text.includes(' / ') ? lines(text) : fixture(`tables/${text}`));

/** As `spansIn`, with dates as the day of the month and the time. */
const shown = ({ intervals, dates }) => {
  const timeOf = (time) => (dates ? dateText(time).slice(8).replace(/:00$/, '') : time);
  return spansIn({ intervals: intervals.map((one) => ({ ...one, start: timeOf(one.start), end: timeOf(one.end) })) });
};

const rows = (count, rowAt) => Array.from({ length: count }, (_, at) => rowAt(at)).join(' / ');

describe('tables that need no question', () => {
  test.each([
    ['process-two-timestamps.csv', 5, ['K1|weigh 01T08:00 01T08:10', 'K2|pack 02T10:20 02T10:45']],
    ['process-missing-start.csv', 5, ['1|weigh 14T08:10 14T08:10']],
    ['date-time.csv', 2, ['lamp 17T22:36 17T22:40', 'lamp 18T08:05 18T09:00']],
    [
      'home-mixed-states.csv',
      3,
      [
        'lamp 14T07:00:00.1 14T07:10:00.7',
        'door 14T07:02:00.3 14T07:02:30.4',
        'radio: playing 14T07:01:00.2 14T07:08:00.6',
      ],
    ],
    ['sid-recordings.csv', 5, ['k1|A 10 25', 'k2|B 12 20', 'k3|A 5 18']],
    ['song-label-column.csv', 5, ['one.wav|a 0.5 0.6', 'one.wav|b 0.7 0.9', 'two.wav|c 0.65 0.8']],
    ['calendar.csv', 5, ['Gym 14T09:00 14T10:00', 'Choir 15T09:00 15T10:00', 'Market 17T09:00 17T10:00']],
    ['bids-na_events.tsv', 3, ['tone 1 1.2', 'tone 5 5.2', 'beep 7 7.2']],
    ['hdr-binary.csv', 2, ['S1 0 20', 'S2 10 30']],
    ['datavyu.csv', 3, ['p1|left 1000 4000']],
    ['solomon-onoff.csv', 6, ['Behaviour: Dig 0.4 1', 'Light 1.2 1.8']],
    ['what,kind,bout_start,bout_end / sit,STATE,1,4 / hop,POINT,5,5', 2, ['sit 1 4', 'hop 5 5']],
    ['task,start_time,completion_time / a,2024-01-02 10:00,2024-01-02 10:00', 1, ['a 02T10:00 02T10:00']],
    ['time,duration,behavior,type / 0,4,sit,State start / 4,0,sit,State stop', 1, ['sit 0 4']],
    ['time,frame,action / 0.5,12,a / 1,25,b / 3,75,a', 3, ['a 3 3']],
    [
      'time,sensor,value / 1,bell,pressed / 2,door,on / 4,bell,pressed / 5,door,off / 9,bell,pressed',
      4,
      ['door 2 5', 'bell 4 4'],
    ],
    ['a.wav,1,2,dog / b.wav,1,2,cat / a.wav,3,4,cat', 3, ['a.wav|dog 1 2', 'b.wav|cat 1 2']],
    ['onset,duration,trial_type,stim_file / 1,1,go,a.wav / 3,1,go,b.wav / 5,1,stop,a.wav', 3, ['go 3 4']],
    [
      'action,start,end / eat,19:00,20:00 / sleep,23:00,7:00 / wash,7:00,7:30',
      3,
      ['sleep 82800 111600', 'wash 111600 113400'],
    ],
    ['action,start / eat,8:00 / eat,21:00 / walk,7:00', 3, ['walk 25200 25200']],
    ['look.onset,look.offset,look.side / 00:00:01:000,00:00:02:500,left', 1, ['left 1 2.5']],
    ['kind,action,start,end / legs,sit,0,4 / legs,walk,4,9 / hand,wave,1,2 / hand,point,5,6', 4, ['wave 1 2']],
  ])('%s', async (text, count, some) => {
    const found = shown(await read(sourceOf(text)));
    expect(found).toHaveLength(count);
    expect(found).toEqual(expect.arrayContaining(some));
  });

  test.each([
    ['bids-na_events.tsv', /no action: rows 3, 6/],
    ['process-missing-start.csv', /no start.*row 2/],
    ['home-mixed-states.csv', /"heat".*signals/],
    ['clock25.csv', /as minutes and seconds.*--time-unit\) to h/],
    ['action,start,end / wake,7:00,7:30 / work,9:00,17:00', /as hours and minutes.*--time-unit\) to s/],
    ['recording,group,action,start / a,P1,x,0 / b,p1,x,0', /"p1" and "P1" differ only in letter case/],
  ])('%s says what it did', async (text, warning) => expect(warningsIn(await read(sourceOf(text)))).toMatch(warning));

  test('a student with several recordings is their group', async () => {
    const { intervals } = await read(
      lines(`recording,label,student,action,start / ${rows(4, (at) => `r${at},L${at % 2},P${at >> 1},a,0`)}`),
    );
    expect(intervals.map(({ group }) => group)).toEqual(['P0', 'P0', 'P1', 'P1']);
  });
});

describe('questions', () => {
  const cases = rows(30, (at) => `order ${at >> 1},${at % 2 ? 'ship' : 'pack'},${at * at}`);
  const turns = rows(8, (at) => `${at * at},${at % 4 < 2 ? 'pump' : 'fan'},${at % 2 ? 'aus' : 'an'}`);
  test.each([
    ['cowlog.csv', 'code', 4, ['swim 0.5 4.2', 'float 4.2 9', 'climb 12.5 15']],
    ['sensor-type.csv', 'Location', 3, ['Sofa 03T20:10 03T20:40', 'Bed 03T21:00 04T06:15']],
    ['toggl-detailed.csv', undefined, 5, ['u|Garden 14T23:30 15T00:15']],
    ['frames-headerless.txt', undefined, 5, ['wait 1 40']],
    ['bids-trial_events.tsv', 'trial', 5, ['cue 1 1.5', 'cue 7 7.5']],
    ['windows-1252.csv', undefined, 2, ['café 0 2']],
    ['action,start,konec / a,0,2 / b,3,5', 'konec', 2, ['b 3 5']],
    ['action,start,kesto / a,0,2 / b,30,5 / c,50,1', 'kesto', 3, ['b 30 35']],
    ['action,start,end / a,10,2 / b,30,5', 'end', 2, ['b 30 35']],
    ['action,start,end,duration / a,0,90,2 / b,30,40,5 / c,50,99,9', 'duration', 3, ['b 30 40']],
    ['activity,date,minutes / run,2024-01-02,30 / swim,2024-01-03,20', 'minutes', 2, ['run 02T00:00 02T00:30']],
    ['event,date,klo / a,2024-01-02,10:00 / b,2024-01-02,11:30', 'klo', 2, ['b 02T11:30 02T11:30']],
    ['event,päivä,time / a,2024-01-02,10:00 / b,2024-01-03,09:30', 'päivä', 2, ['b 03T09:30 03T09:30']],
    ['action,start,start / a,0,1 / b,5,7', 'start', 2, ['b 5 5']],
    ['take,action,start,end / x,a,0,1 / x,b,2,3 / y,a,1,2 / y,b,3,4', 'take', 4, ['y|a 1 2']],
    [`animal,action,start / ${rows(6, (at) => `m${at >> 1},${'ab'[at % 2]},${at % 2}`)}`, 'animal', 6, ['m2|b 1 1']],
    [`source,activity,time / ${cases}`, 'source', 30, ['order 1|ship 9 9']],
    ['action,start,end,power / lamp,0,1,on / lamp,1,5,off', 'power', 2, ['lamp off 1 5']],
    [`time,action,lage / ${turns}`, 'lage', 8, ['pump: an 0 1']],
    ['recording,label,time,x / r,run,0,0.3 / r,run,1,0.1 / s,sit,0,0.2 / s,sit,1,0.7', 'label', 4, ['s|sit 1 1']],
    [
      'time,device,room,status / 0,lamp,hall,on / 1,lamp,attic,on / 5,lamp,hall,off / 9,lamp,attic,off',
      'room',
      2,
      ['lamp attic 1 9'],
    ],
    ['date,time,event / 2024-01-02,3600,a / 2024-01-03,60,b', 'time', 2, ['b 03T00:01 03T00:01']],
    [
      'Subject,Start,Location / Gym,2024-01-02 09:00,Hall / Choir,2024-01-03 09:00,Church',
      undefined,
      2,
      ['Gym 02T09:00 02T09:00'],
    ],
    ['time,state / 0,sleep / 70,awake / 95,sleep', 'state', 3, ['sleep 0 70']],
    ['action,time / a,01/02/2024 10:00', 'time', 1, ['a 01T10:00 01T10:00']],
    ['action,start,end / a,0,"1,200"', 'end', 1, ['a 0 1200']],
  ])('%s', async (text, column, count, some) => {
    const source = sourceOf(text);
    const { question, message } = await refusal(source);
    expect(question.column).toBe(column);
    expect(message).toContain(question.text);
    const [first] = await Promise.all(
      question.choices.map(({ options }) =>
        read(source, options).catch((error) => {
          // A choice may lead to another question, but not to the same one, or to an error.
          expect(error.question.text).not.toBe(question.text);
        }),
      ),
    );
    expect(shown(first)).toHaveLength(count);
    expect(shown(first)).toEqual(expect.arrayContaining(some));
  });

  test('a column that may be the person is asked about, and an export is not', async () => {
    const text = lines(`recording,label,wer,action,start / ${rows(6, (at) => `r${at},L${at % 2},K${at >> 1},a,0`)}`);
    const { choices } = (await refusal(text)).question;
    expect(choices.map(({ options }) => options)).toEqual([{ group: 'wer' }, { attributeColumn: 'wer' }]);
    const kept = await read(text, choices[1].options);
    expect((await read(intervalsToCsv(kept))).intervals).toEqual(kept.intervals);
  });

  test('a choice keeps the columns that were named before, and suits files without its column', async () => {
    const files = ['action,start,size,kesto / a,0,7,2 / b,30,1,5', 'action,start,end / a,0,1'].map(lines);
    const { options } = (await refusal(files, { attributeColumn: 'size' })).question.choices.at(-1);
    expect(options).toEqual({ attributeColumn: ['size', 'kesto'] });
    expect((await read(files, options)).intervals).toHaveLength(3);
  });

  test('on the command line, the choices are flags', async () => {
    const path = scratch('odd.csv');
    writeFileSync(path, lines('action,start,cost in $ / a,0,2 / b,30,5'));
    expect((await cli('convert', path)).stderr).toContain(`is the duration: --duration 'cost in $'\n`);
    const frames = projectPath('tests/npm/files/fixtures/tables/frames-headerless.txt');
    const [flags] = (await cli('convert', frames)).stderr.match(/--.*/);
    expect((await cli('convert', frames, ...flags.split(' '))).stdout).toContain('wait,1,40');
    expect((await cli('convert', path, '--end', 'none')).stdout).toContain('b,30,30,5');
  });
});

const scratch = scratchFolder();

describe('one reading of times', () => {
  const [unclear, minutes] = ['clock-a.csv', 'clock-b.csv'].map(sourceOf);

  test('any file settles it for the others, in any order', async () => {
    for (const files of [
      [unclear, minutes],
      [minutes, unclear],
    ]) {
      const data = await read(files);
      expect(spansIn(data)).toEqual(expect.arrayContaining(['clock-a|hold 750 760', 'clock-b|hold 750 1540']));
      expect(data.reading).toEqual({ clock: 'm:ss' });
    }
    const dated = await read(['action,time / a,01/02/2024', 'action,time / a,01/31/2024'].map(lines));
    expect([dated.intervals[0].start, dated.reading]).toEqual([utc('2024-01-02T00:00'), { dateOrder: 'mdy' }]);
  });

  test('files that disagree are asked about', async () => {
    const { question } = await refusal([minutes, lines('action,start,end / a,11:30,1:00 pm')]);
    expect(question.choices.map(({ options }) => options.timeUnit)).toEqual(['h', 's']);
  });

  test('later files follow it', async () => {
    expect((await inspect(unclear)).reading).toEqual({ clock: 'h:mm', isClockAssumed: true });
    const follow = async (first, options, later) =>
      (await read(later, { reading: (await read(first, options)).reading })).intervals.at(-1).start;
    expect(await follow(minutes, {}, unclear)).toBe(750);
    expect(await follow(unclear, {}, minutes)).toBe(45_000);
    expect(await follow('action,time\na,31/01/2024', {}, 'action,time\na,01/02/2024')).toBe(utc('2024-02-01T00:00'));
    expect(await follow('action,time\na,5', { timeUnit: 'ms' }, 'action,time\na,1500')).toBe(1.5);
    expect(await follow('action,time\na,5', { timeUnit: 'ms' }, 'action,time (s)\na,1500')).toBe(1500);
  });
});

describe('signals', () => {
  const described = ({ series }) =>
    series.map(({ recording, name, times }) => [recording, name, times[0], times.at(-1)].join(' ').trim());

  test.each([
    ['sensorlogger.csv', {}, ['z 0 0.08', 'y 0 0.08', 'x 0 0.08']],
    ['hdr.csv', {}, ['s1 0 30', 's2 0 30']],
    ['wisdm.txt', { start: 3, timeUnit: 'ns' }, [4, 5, 6].map((at) => `column ${at} 52000 52000.2`)],
    ['index,time,unix time,x / 0,0,50,3 / 1,2,52,1', {}, ['x 0 2']],
  ])('%s', async (text, options, wanted) =>
    expect(described(await readSeries(sourceOf(text), options))).toEqual(wanted),
  );

  test.each([
    ['tracks-headerless.txt', { start: 1, recording: 2 }],
    ['wisdm.txt', { start: 3 }],
    ['time,wo,x / 0,hall,3 / 0,attic,1 / 1,hall,4 / 1,attic,2', { action: 'wo' }],
  ])('%s is asked about', async (text, wanted) => {
    let options = {};
    const question = () =>
      readSeries(sourceOf(text), options).then(
        () => undefined,
        (error) => error.question,
      );
    for (let asked = await question(); asked; asked = await question())
      options = { ...options, ...asked.choices[0].options };
    expect(options).toEqual(wanted);
  });
});
