import { contrastPatterns, intervalsToCsv, read, trainRecognizer } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { fixture, lines, refusal, spansIn, utc, warningsIn } from './support.js';

/** Each observed span as "recording start end". */
const observedIn = ({ recordings = [] }) =>
  recordings.flatMap(({ recording, observed }) =>
    observed ? `${recording} ${observed.start} ${observed.end}`.trim() : [],
  );
const observed = async (text, options) => observedIn(await read(lines(text), options));

describe('BORIS', () => {
  const exported = (head, facts, separator = ',') =>
    [
      `Observation id,${head},Subject,Behavior,Behavior type,Start (s),Stop (s)`,
      `o,${facts},hen,peck,STATE,12,20`,
      `o,${facts},hen,call,POINT,50,50`,
    ]
      .join(' / ')
      .replaceAll(',', separator);

  test.each([
    [
      'the media, not the time from the first to the last event',
      'Total duration,Media duration (s)',
      '38,600.000',
      ['o 0 600'],
    ],
    ['files in a row add up, and players do not', 'Media duration (s)', '300.125;200.5|400.000', ['o 0 500.625']],
    ['the time offset moves it', 'Time offset (s),Media duration (s)', '10.5,600', ['o 10.5 610.5']],
    ["version 7's total", 'Total length,FPS', '600.000,25', ['o 0 600']],
    ['a video that ends with its last event', 'Total length,FPS', '50,25', ['o 0 50']],
    ['a total that says more than the events', 'Total duration', '600', ['o 0 600']],
    ['a live observation of version 7 says nothing', 'Total length,FPS', '50,NA', []],
    ['nor does a later one', 'Coding duration,Media duration (s),FPS (frame/s)', '38,NA,NA', []],
  ])('%s', async (_, head, facts, wanted) => {
    const data = await read(lines(exported(head, facts)));
    expect(observedIn(data)).toEqual(wanted);
    expect(data.summary.warnings).toEqual([]);
    expect(data.intervals[0].attributes).toBeUndefined();
  });

  test('an export that a spreadsheet saved with decimal commas', async () => {
    const text = exported('Media duration (s)', 'LENGTH', ';').replace(';12;', ';12,5;');
    expect(await observed(text.replaceAll('LENGTH', '600,125'))).toEqual(['o 0 600.125']);
    expect(await observed(text.replaceAll('LENGTH', '"300.125;300.000"'))).toEqual(['o 0 600.125']);
  });

  test.each(['boris-7-tabular.csv', 'boris-tabular.tsv', 'boris-aggregated.csv'])('%s', async (name) => {
    expect(observedIn(await read(fixture(name)))).toContain('morning 0 60');
  });

  test('the options win, and each subject that is made a recording has the span', async () => {
    const text = exported('Media duration (s),Watched', '600,300');
    expect(await observed(text, { observedDuration: 'Watched' })).toEqual(['o 0 300']);
    expect(await observed(text, { observedDuration: null })).toEqual([]);
    expect(await observed(text, { recording: ['Observation id', 'Subject'] })).toEqual(['o hen 0 600']);
  });

  test('a project', async () => {
    const events = [[70, 'hen', 'call', '']];
    const filmed = {
      events,
      file: { 1: ['a', 'b'], 2: ['c'], 3: [] },
      media_info: { length: { a: 300, b: 200, c: 400 } },
    };
    const observations = {
      whole: { ...filmed, 'observation time interval': [0, 0] },
      part: { ...filmed, 'observation time interval': [60, 120], 'time offset': 5 },
      rest: { ...filmed, 'observation time interval': [60, 0] },
      limited: { events, file: [], 'observation time interval': [0, 90] },
      live: { events, file: [] },
      uncoded: { ...filmed, events: [] },
    };
    const data = await read(JSON.stringify({ behaviors_conf: {}, observations }));
    expect(observedIn(data)).toEqual(['whole 0 500', 'part 65 125', 'rest 60 500', 'limited 0 90']);
    expect(data.summary.warnings).toEqual(['Left out what has no events: "uncoded".']);
  });
});

describe('other tools', () => {
  const grid = (...tiers) =>
    `File type = "ooTextFile"\nObject class = "TextGrid"\n0.5 9 <exists> ${tiers.length}\n` +
    tiers.map(([tier, text]) => `"IntervalTier" "${tier}" 0.5 9 1 2 3 "${text}"`).join('\n');

  test('a TextGrid', async () => {
    expect(observedIn(await read(grid(['word', 'red'])))).toEqual(['0.5 9']);
  });

  test('a recogniser that answers for each tier gives no answer for the whole', async () => {
    const rows = ['red', 'blue'].flatMap((label) =>
      [1, 2, 3].map((at) => ({ recording: label + at, label, action: label, start: 2, end: 3 })),
    );
    const answers = await (await trainRecognizer(rows)).recognize(await read(grid(['Ann', 'red'], ['Bo', 'blue'])));
    expect(answers.map(({ recording }) => recording)).toEqual(['Ann', 'Bo']);
  });

  test('Label Studio', async () => {
    const result = [{ from_name: 'label', original_length: 18.5, value: { start: 3, end: 8, labels: ['voice'] } }];
    const data = await read(JSON.stringify([{ id: 1, data: { audio: 'a.wav' }, annotations: [{ result }] }]));
    expect(observedIn(data)).toEqual(['a 0 18.5']);
    expect(data.intervals[0].attributes).toBeUndefined();
  });
});

describe('tables', () => {
  const table = (head, facts) => `session,action,start,end,${head} / a,x,20,30,${facts} / a,y,40,45,${facts}`;

  test.each([
    ['Observation length', '600', 'a 0 600'],
    ['session_duration_min', '10', 'a 0 600'],
    ['video length', '0:10:00', 'a 0 600'],
    ['obs_start,obs_end', '10,70', 'a 10 70'],
    ['obs_start,obs_duration', '10,70', 'a 10 80'],
    ['recording start,recording end', '2024-01-31 10:00,2024-01-31 10:05', 'a 0 300'],
  ])('%s', async (head, facts, wanted) => {
    const data = await read(lines(table(head, facts)));
    expect(observedIn(data)).toEqual([wanted]);
    expect(spansIn(data)).toEqual(['a|x 20 30', 'a|y 40 45']);
    expect(data.intervals[0].attributes).toBeUndefined();
  });

  test('other names need the options', async () => {
    expect(await observed(table('total length', '600'))).toEqual([]);
    expect(await observed(table('total length', '600'), { observedDuration: 'total length' })).toEqual(['a 0 600']);
    expect(await observed(table('p,q', '5,50'), { observedStart: 'p', observedEnd: 'q' })).toEqual(['a 5 50']);
    expect((await refusal(lines(table('p', '5')), { observedEnd: 'p' })).message).toMatch(/needs both/);
  });

  test('a length is in the unit of the times, and may be written once', async () => {
    expect(await observed('action,start_ms,recording_length / x,500,9000 / y,700,')).toEqual(['0 9']);
  });

  test("the end of the watch is not an instant's end", async () => {
    const data = await read(lines('action,time,obs start,obs end / x,5,0,60 / y,7,0,60'));
    expect([...spansIn(data), ...observedIn(data)]).toEqual(['x 5 5', 'y 7 7', '0 60']);
  });

  test('where each row is a session, its start and end are its own', async () => {
    const data = await read(lines('action,session start,session end / x,5,9 / y,12,20'));
    expect([...spansIn(data), ...observedIn(data)]).toEqual(['x 5 9', 'y 12 20']);
  });

  test('beside dates, a length counts from the first event', async () => {
    const first = utc('2024-01-31T10:00');
    const text = 'action,time,session length (h) / x,2024-01-31 10:00,2 / y,2024-01-31 10:05,2';
    expect(await observed(text)).toEqual([`${first} ${first + 7200}`]);
  });

  test('a length that is too short loses no event', async () => {
    const data = await read(lines(table('session length', '25')));
    expect([...spansIn(data), ...observedIn(data)]).toEqual(['a|x 20 30', 'a|y 40 45', 'a 0 45']);
    expect(warningsIn(data)).toMatch(/outside the span that was observed in "a"/);
  });

  test('all that was sampled was observed, in files that are joined too', async () => {
    const files = ['time,peck / 0,0 / 1,1 / 2,0', 'time,peck / 3,0 / 4,1 / 5,0'].map(lines);
    expect(observedIn(await read(files[0]))).toEqual(['0 3']);
    expect(observedIn(await read(files, { joinFiles: true }))).toEqual(['0 6']);
  });

  test('the table of labels may give the lengths, with or without labels', async () => {
    const text = table('session length', '600');
    const data = await read(lines(text), { labels: lines('session,dose,observation length / a,low,90') });
    expect(data.recordings).toEqual([{ recording: 'a', label: 'low', observed: { start: 0, end: 90 } }]);
    expect(await observed(text, { labels: lines('session,observation length (min) / a,2') })).toEqual(['a 0 120']);
  });

  test('an export keeps the spans, and an attribute of such a name', async () => {
    const data = {
      intervals: [{ recording: 'a', action: 'x', start: 20, end: 30, attributes: { 'video length': 3 } }],
      recordings: [{ recording: 'a', observed: { start: 5, end: 60 } }],
    };
    expect(await read(intervalsToCsv(data))).toMatchObject(data);
  });
});

describe('a quiet group whose few events come early', () => {
  const rows = Array.from({ length: 24 }, (_, at) => {
    const [label, count, gap] = at % 2 ? ['sedated', 4, 3] : ['control', 20, 29];
    return Array.from({ length: count }, (_, event) => {
      const start = 5 + at / 4 + event * gap;
      return `o${at},600.000,${label},m${at},groom,STATE,${start},${start + 2}`;
    });
  });
  const text = [
    'Observation id,Media duration (s),Treatment,Subject,Behavior,Behavior type,Start (s),Stop (s)',
    ...rows.flat(),
  ].join('\n');

  test('does less', async () => {
    const { patterns, matching } = await contrastPatterns(await read(text), { maxSize: 1 });
    const [{ shares, p }] = patterns;
    expect(shares).toEqual({ control: 1, sedated: 0 });
    expect(p).toBeLessThan(0.01);
    expect(matching).toBeUndefined();
  });

  test('is said to have guessed lengths if none are stated', async () => {
    const matchingOf = async (data) => (await contrastPatterns(data, { maxSize: 1 })).matching;
    expect(await matchingOf(await read(text, { observedDuration: null }))).toMatch(
      /first to its last event.*observation length/,
    );
    const stated = await matchingOf(await read(text.replaceAll('600.000,sedated', '60.000,sedated')));
    expect(stated).toMatch(/long recordings were cut.*could explain\.$/);
  });
});
