import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { inspect, mine, read } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { describeWithData, sharedPath } from '../support/shared.js';
import { fixture, lines, opportunityRun, refusal, spans, spansIn, warningsIn } from './support.js';

describe('BORIS', () => {
  const morning = [
    'morning|Ewe: graze 1.5 10.75',
    'morning|Lamb: bleat 4.125 4.125',
    'morning|Lamb: graze 3 15',
    'morning|dog barks 12 12',
  ];
  test.each([
    ['boris-aggregated.csv', ['evening|Ewe: rest 0.5 7', ...morning]],
    ['boris-tabular.tsv', ['evening|Ewe: rest 0.5 7', ...morning]],
    ['sheep.boris', ['evening|Ewe: rest 0.5 7', ...morning]],
    ['boris-7-tabular.csv', morning],
  ])('%s', async (name, wanted) => {
    const data = await read(fixture(name), { label: 'Site' });
    expect(spansIn(data)).toEqual(wanted);
    expect(data.summary).toMatchObject({ warnings: [], files: [{ format: 'boris' }] });
    const grazing = data.intervals.find(({ action }) => action === 'Lamb: graze');
    expect(grazing.label).toBe('meadow');
    expect(Object.values(grazing.attributes).filter((value) => value !== 'feeding')).toEqual(['clover']);
  });

  test('independent variables may be called like its own columns', async () => {
    const head = 'Observation id,time,End time,subject,Subject,Behavior,Behavior type,Time';
    const text = `${head} / o,9,10:30,P1,Ewe,sit,START,1 / o,9,10:30,P1,Lamb,call,POINT,2 / o,9,10:30,P1,Ewe,sit,STOP,4`;
    expect(await spans(text)).toEqual(['o|Ewe: sit 1 4', 'o|Lamb: call 2 2']);
  });

  test('a point needs no stop, and a state without one is reported', async () => {
    const head = 'Observation id,Subject,Behavior,Behavior type,Start (s),Stop (s)';
    expect(await spans(`${head} / o,Ewe,call,POINT,1.5,NA`)).toEqual(['o|call 1.5 1.5']);
    expect(warningsIn(await read(lines(`${head} / o,Ewe,sit,STATE,1.5,`)))).toMatch(/no end as an instant: row 2/);
  });

  test('a project and its export give the same intervals and attributes', async () => {
    const [project, exported] = await Promise.all(['same.boris', 'same.csv'].map((name) => read(fixture(name))));
    const inOrder = ({ intervals }) => intervals.toSorted((a, b) => a.start - b.start);
    expect(inOrder(project)).toEqual(inOrder(exported));
    expect(inOrder(project)[0].attributes).toEqual({ 'Modifier #1': 'worm', 'Modifier #2': 'left', Site: 'A' });
    expect([project.unit, exported.unit]).toEqual(['seconds', 'seconds']);
  });

  test('an export that R has renamed', async () => {
    expect(spansIn(await read(fixture('boris-renamed-columns.csv')))).toEqual(
      expect.arrayContaining(['pen1|chew 2 9', 'pen1|walk 10 14.5', 'pen1|bleat 4.5 4.5']),
    );
  });

  test('events in pictures are reported, and variables keep any name', async () => {
    const data = await read(fixture('pictures.boris'));
    expect(spansIn(data)).toEqual(['o1|feed 1 4', 'o1|peck 2 2']);
    expect(data.intervals[0].attributes).toMatchObject({ Source: 'wild', 'Image type': 'face' });
    expect(warningsIn(data)).toMatch(/1 event with no time, in "pics"/);
  });

  test("a state that stops 1 ms before its subject's next one meets it", async () => {
    const wanted = ['o|Ewe: rest 0 8.693', 'o|Ewe: walk 8.693 17.328', 'o|Lamb: run 17.329 20'];
    const head = 'Observation id,Subject,Behavior,Behavior type';
    const states = 'o,Ewe,rest,STATE,0,8.692 / o,Ewe,walk,STATE,8.693,17.328 / o,Lamb,run,STATE,17.329,20';
    expect(await spans(`${head},Start (s),Stop (s) / ${states}`)).toEqual(wanted);
    const events = states.replace(/(o,\w+,\w+),STATE,([\d.]+),([\d.]+)/g, '$1,START,$2 / $1,STOP,$3');
    expect(await spans(`${head},Time / ${events}`)).toEqual(wanted);
  });

  test('independent variables are offered as labels, and subjects can be left out', async () => {
    const { summary } = await read(fixture('boris-aggregated.csv'), { ignoreColumn: 'Subject' });
    expect(summary).toMatchObject({ actions: 4, files: [{ labelCandidates: ['Site'] }] });
  });
});

describe('ELAN', () => {
  const wanted = [
    'gesture: point 1 4',
    'hand: left & right 2.5 4',
    'part: arm 2.5 4',
    'part: finger 1 2.5',
    'phase: hold 2.5 4',
    'phase: stroke 1 2.5',
    'speech 3.5 5.009',
    'speech 6 7.25',
  ];
  const rows = String(fixture('dialogue.txt').content)
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  const FORMATS = {
    'hh:mm:ss.ms': (time) => new Date(time).toISOString().slice(11, -1),
    'ss.msec': (time) => (time % 1000 ? String(time / 1000) : `${time / 1000}.0`),
    msec: String,
    PAL: (time) => `00:00:0${Math.floor(time / 1000)}:${String(Math.floor((time % 1000) / 40)).padStart(2, '0')}`,
  };
  const timesOf = (row, formats, quantities) =>
    quantities.flatMap((at) => formats.map((format) => FORMATS[format](Number(row[at]))));
  const tabbed = (table) => table.map((cells) => cells.join('\t')).join('\n');

  test('dependent tiers take their times from their parents, and transcripts are left out', async () => {
    const data = await read(fixture('dialogue.eaf'));
    expect(spansIn(data)).toEqual(wanted);
    expect(warningsIn(data)).toMatch(/"speech" are free text/);
    expect((await read(fixture('dialogue.txt'))).intervals).toEqual(data.intervals);
    expect(spansIn(await read(fixture('dialogue.eaf'), { action: 'annotation' }))).toContain(
      'speech: I cannot see it from here 6 7.25',
    );
  });

  test('every choice of times and names in the export dialog', async () => {
    const names = Object.keys(FORMATS);
    for (let mask = 1; mask < 16; mask++) {
      const formats = names.filter((_, bit) => mask & (1 << bit));
      if (formats[0] === 'PAL') continue;
      for (const quantities of [
        [2, 3, 4],
        [2, 3],
        [2, 4],
      ]) {
        for (const participant of [[], [''], ['A'], ['17']]) {
          const text = tabbed(
            rows.map((row) => [row[0], ...participant, ...timesOf(row, formats, quantities), row[5]]),
          );
          expect(spansIn(await read(text)), text).toEqual(wanted);
        }
      }
    }
  });

  test.each(['hh:mm:ss.ms', 'ss.msec', 'msec'])('a column for each tier, in %s', async (format) => {
    const tiers = [...new Set(rows.map(([tier]) => tier))];
    const formats = [format, 'PAL'];
    const head = ['Begin Time', 'End Time', 'Duration'].flatMap((name) => formats.map((each) => `${name} - ${each}`));
    const body = rows.map((row) => [
      ...timesOf(row, formats, [2, 3, 4]),
      ...tiers.map((tier) => (tier === row[0] ? row[5] : '')),
    ]);
    const text = `"#file:///talk.wav -- offset: 0, duration: 00:00:09.000 / 9.000 / 9000, ms per sample: 40.0"\n\n${tabbed([[...head, ...tiers], ...body])}`;
    expect(spansIn(await read(text))).toEqual(wanted);

    const fromR = [
      ['', 'file', ...head.map((name) => name.replace(/\W/g, '.')), ...tiers],
      ...body.map((cells, row) => [row + 1, 'talk', ...cells.map((cell) => cell || 'NA')]),
    ];
    expect(spansIn(await read(tabbed(fromR)))).toEqual(wanted.map((span) => `talk|${span}`));
  });

  test.each(['en', 'de'])('milliseconds grouped in thousands, as in %s', async (locale) => {
    const grouped = (...times) => times.map((time) => time.toLocaleString(locale));
    const text = tabbed([
      ['talk', '', ...grouped(920, 1500, 580), ''],
      ['talk', '', ...grouped(999_500, 1_000_750, 1250), ''],
    ]);
    expect(spansIn(await read(text))).toEqual(['talk 0.92 1.5', 'talk 999.5 1000.75']);
  });

  test('a header that somebody added, and tiers that are numbers', async () => {
    const head = 'Type,Begin Time - ss.msec,End Time - ss.msec,label';
    expect(await spans(`${head} / hand,1.2,3.4,point`)).toEqual(['hand: point 1.2 3.4']);
    expect(await spans('1\t\t1200\t3400\t2200\tpoint')).toEqual(['1: point 1.2 3.4']);
  });

  test('an export of several files', async () => {
    const both = ['a.eaf', 'b.eaf'].flatMap((name) => wanted.map((span) => `${name}|${span}`));
    const inColumn = tabbed(['a.eaf', 'b.eaf'].flatMap((name) => rows.map((row) => [...row, name, `/data/${name}`])));
    const inRow = ['a.eaf', 'b.eaf'].map((name) => `\n"#${name}"\n${tabbed(rows)}\n`).join('');
    for (const text of [inColumn, inRow]) {
      expect(spansIn(await read(text, { action: 'annotation' })).filter((span) => !span.includes('speech'))).toEqual(
        both.filter((span) => !span.includes('speech')),
      );
    }
  });

  test('a list of sound events is not taken for tiers', async () => {
    expect(await spans('a.wav\t0.5\t2.0\tdog / b.wav\t1.0\t3.5\tcar')).toEqual(['a.wav|dog 0.5 2', 'b.wav|car 1 3.5']);
  });

  test('times in frames', async () => {
    const { content } = fixture('pal.eaf');
    expect(spansIn(await read(content))).toEqual(['g: wave 1 2']);
    expect(spansIn(await read(String(content).replace('PAL', 'NTSC')))).toEqual(['g: wave 0.834 1.668']);
    expect(await spans('Begin Time - PAL,End Time - PAL,g / 00:00:01:05,00:01:02:24,wave')).toEqual([
      'g: wave 1.2 62.96',
    ]);
  });

  test('an annotation with no time is reported', async () => {
    const data = await read(fixture('unaligned.eaf'));
    expect(spansIn(data)).toEqual(['g: a 0 1', 'g: c 3 4']);
    expect(warningsIn(data)).toMatch(/"b" of tier "g"/);
  });

  test('a speaker who says nothing in words is named as the others are', async () => {
    const said = ['FA1,Where is it?', 'CHI,0.', 'FA1,There it is.', 'CHI,0.', 'vcm,N'];
    const { intervals } = await read(
      ['tier,annotation,start,end', ...said.map((row, at) => `${row},${at},${at + 1}`)].join('\n'),
    );
    expect(intervals.map(({ action }) => action)).toEqual(['FA1', 'CHI', 'FA1', 'CHI', 'vcm: N']);
  });

  test("in mining, a tier's name stands for its values", async () => {
    const data = await read(fixture('dialogue.eaf'));
    const actionsWith = async (options) =>
      [...(await mine(data, { maxSize: 2, ...options })).patterns].map(({ actions }) => actions);
    const all = await actionsWith({});
    const has = (name) => (actions) => actions.some((action) => action.startsWith(name));
    for (const names of [['phase'], ['phase', 'part'], ['phase', 'phase: hold']]) {
      const wanted = all.filter((actions) => names.every((name) => has(name)(actions)));
      expect(wanted.length).toBeGreaterThan(1);
      expect(await actionsWith({ withActions: names })).toEqual(wanted);
    }
    expect((await actionsWith({ withoutActions: 'phase' })).some(has('phase'))).toBe(false);
  });

  test('a file that was cut short is refused', async () => {
    const { name, content } = fixture('dialogue.eaf');
    expect((await refusal({ name, content: content.subarray(0, 1500) })).message).toMatch(
      /^dialogue.eaf: Row \d+ is not valid XML/,
    );
  });
});

test('Audacity labels with frequencies, quotes and no text', async () => {
  expect((await read(fixture('audacity-spectral.txt'))).intervals).toEqual([
    { action: 'trill', start: 0.5, end: 1.25, attributes: { 'low frequency': 2000, 'high frequency': 6500.5 } },
    { action: '"chip', start: 1.75, end: 1.75 },
    { action: 'label', start: 2, end: 3.5, attributes: { 'high frequency': 800 } },
  ]);
  expect(spansIn(await read('0,500000\t1,250000\t1\n2,000000\t3,000000\t2\n'))).toEqual(['1 0.5 1.25', '2 2 3']);
});

test('KarmaLego entities, even one without intervals', async () => {
  const data = await read(fixture('karmalego.csv'), { labels: 'EntityID,ClassID\n7,1\n8,0\n9,0\n' });
  expect(spansIn(data)).toEqual(['7|10 1 4', '7|11 2 9', '9|10 3 5']);
  expect(data.recordings).toContainEqual({ recording: '8', label: '0' });
  expect(data.summary).toMatchObject({ recordings: 3, warnings: [] });
});

test('OPPORTUNITY runs are cut by activity and grouped by subject', async () => {
  const run = opportunityRun([
    [1, 0, 0, 0],
    [1, 102, 205, 0],
    [2, 102, 205, 413],
    [2, 104, 0, 413],
    [0, 0, 0, 0],
  ]);
  const data = await read([
    { name: 'S1-ADL1.dat', content: run },
    {
      name: 'S2-Drill.dat',
      content: opportunityRun([
        [1, 0, 0, 0],
        [1, 0, 0, 0],
      ]),
    },
  ]);
  expect(spansIn(data)).toEqual([
    'S1-ADL1 part 1|Left arm: reach 0.033 0.1',
    'S1-ADL1 part 1|Locomotion: Stand 0.033 0.067',
    'S1-ADL1 part 1|Locomotion: Walk 0.067 0.1',
    'S1-ADL1 part 1|Right arm: move 0.067 0.1',
    'S1-ADL1 part 2|Locomotion: Walk 0.1 0.133',
    'S1-ADL1 part 2|Right arm: move 0.1 0.133',
  ]);
  expect(data.recordings.map(({ label, group }) => `${label} ${group}`)).toEqual(['Coffee time S1', 'Cleanup S1']);
  expect(warningsIn(data)).toMatch(/S2-Drill.dat: Left out the 2 samples with no "HL_Activity"/);
  expect((await refusal(run.slice(0, -9))).message).toMatch(/Row 5 has 24\d columns/);
});

test('an OPPORTUNITY run is read as it streams in', async () => {
  const run = Buffer.from(opportunityRun(Array.from({ length: 300 }, (_, at) => [1 + ((at >> 5) % 2), 101, 0, 0])));
  const pieces = Array.from({ length: Math.ceil(run.length / 777) }, (_, at) => run.subarray(at * 777, (at + 1) * 777));
  const { intervals } = await read(Readable.from(pieces));
  expect(intervals).toHaveLength(10);
  expect(intervals).toEqual((await read(String(run))).intervals);

  async function* damagedAndEndless() {
    yield `${run}\nbroken\n`;
    for (;;) yield `${run}\n`;
  }
  expect((await refusal(damagedAndEndless())).message).toMatch(/Row 301 has 1 columns/);
});

describeWithData('files as their users saved them', () => {
  const shared = (name) => ({ name, content: readFileSync(sharedPath(`data/files/${name}`)) });
  const actionOf = ({ files }) => files[0].columns.find(({ role }) => role === 'action').name;

  test.each([
    ['boris-starlings.csv', { intervals: 1113, instants: 1113, recordings: 63, actions: 8 }, 'Behavior'],
    ['elan-sample.eaf', { intervals: 226, recordings: 1, actions: 3, warnings: [] }, 'annotation'],
    ['boris-woodpecker.csv', { intervals: 1309, instants: 453, recordings: 38 }, 'Behavior'],
    ['praat-short.TextGrid', { recordings: 1, warnings: [] }, 'annotation'],
    ['audacity-canary.txt', { intervals: 77, recordings: 1, warnings: [] }, 'text'],
    ['kasteren-sensors.txt', { intervals: 1319, actions: 14, dates: true }, 'ID'],
    ['karmalego-smarthome.csv', { intervals: 23_213, recordings: 89, warnings: [] }, 'symbol'],
    [
      'helpdesk.csv',
      { intervals: 13_710, instants: 13_710, recordings: 3804, dates: true, warnings: [] },
      'ActivityID',
    ],
  ])('%s', async (name, counts, action) => {
    const found = await inspect(shared(name));
    expect(found).toMatchObject(counts);
    expect(actionOf(found)).toBe(action);
  });

  test('their details', async () => {
    expect(spansIn(await read(shared('elan-sample.txt')))).toEqual(spansIn(await read(shared('elan-sample.eaf'))));
    expect(warningsIn(await read(shared('kasteren-sensors.txt')))).toMatch(/row 23 \("-----.*Length: 1319/s);
    const { byLabel } = await inspect(shared('boris-starlings.csv'), { label: 'Box Type' });
    expect(byLabel.map(({ label }) => label).sort()).toEqual(['Control', 'Lift', 'None', 'Push', 'Slide']);
  });

  test("OPPORTUNITY's codes are those of its legend", async () => {
    const legend = [
      ...String(shared('opportunity-label_legend.txt').content).matchAll(
        /(\d+) +- +(Locomotion|LL_Left_Arm|LL_Right_Arm) +- +(\w+)/g,
      ),
    ];
    expect(legend).toHaveLength(30);
    const samples = legend.map(([, code, track]) =>
      ['Locomotion', '', 'LL_Left_Arm', 'LL_Right_Arm'].map((name) => (name === track ? code : name ? 0 : 101)),
    );
    const { intervals } = await read(opportunityRun(samples));
    expect(intervals.map(({ action }) => action.split(': ')[1])).toEqual(legend.map((row) => row[3]));
  });
});
