// A model must understand a later file from the same tool, whatever `read` made of that file by itself.
import { intervalsToCsv, learnRules, loadModel, mine, read, trainRecognizer, trainSegmenter } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { lines } from './support.js';

const table = (head, rows) => read([head, ...rows].join('\n'));
const times = (count, rowsAt) => Array.from({ length: count }, (_, at) => rowsAt(at)).flat();

/** The actions that patterns of the first table find in the second. */
async function sharedActions(training, later) {
  const { patterns } = await mine(await read(lines(training)), { maxSize: 1, minRecordings: 1 });
  const [{ indices }] = await patterns.features(await read(lines(later)));
  const all = [...patterns];
  return Array.from(indices, (index) => all[index].actions[0]).sort();
}

describe('actions', () => {
  const pair = 'subject,action,start,end / Ewe,call,0,1 / Lamb,call,1,2 / ,call,2,3 / Lamb,run,3,4';
  const tiers = 'tier,annotation,start,end';
  const gazes = times(6, (at) => `gaze,looks at the ${at % 2 ? 'red' : 'blue'} toy,${at},${at + 1}`).join(' / ');
  const talk = `${tiers} / talk,Where is it now?,0,1 / talk,I do not know.,1,2`;
  const tracks = (hand) => `time,legs,hand / 0,sit,${hand} / 1,sit,${hand} / 2,walk,${hand} / 3,walk,${hand}`;
  test.each([
    ['one subject', pair, 'subject,action,start,end / Lamb,call,0,1', ['Lamb: call']],
    ['one subject in a group', pair, 'group,subject,action,start,end / flock,Ewe,call,0,1', ['Ewe: call']],
    ['a row of nobody', pair, 'subject,action,start,end / Lamb,run,0,1 / ,call,1,2', ['Lamb: run', 'call']],
    [
      'a new action of a known subject',
      `${pair} / ,rest,4,5`,
      `${pair.replace('run', 'rest')}`,
      ['Ewe: call', 'Lamb: call', 'call'],
    ],
    ['several subjects', 'subject,action,start,end / Ram,run,0,1 / Ram,eat,1,2', pair, ['run']],
    [
      'categories that look like free text',
      `${tiers} / ${gazes}`,
      `${tiers} / gaze,looks at the red toy,0,1`,
      ['gaze: looks at the red toy'],
    ],
    ['free text that looks like a category', talk, `${tiers} / talk,yes,0,1`, ['talk']],
    ['an empty track', tracks('wave'), tracks(''), ['legs: sit', 'legs: walk']],
    ['a track that was empty', tracks(''), tracks('wave'), ['sit', 'walk']],
  ])('%s', async (_, training, later, wanted) => expect(await sharedActions(training, later)).toEqual(wanted));
});

describe('models', () => {
  const HEAD = 'session,label,subject,action,start,end';

  test('a recognizer of pairs takes one subject, also after converting and saving', async () => {
    const rows = times(12, (at) => {
      const [label, caller] = at % 2 ? ['lost', 'Lamb'] : ['alarm', 'Ewe'];
      return [`${caller},call,0,2`, 'Ewe,graze,2,4', 'Lamb,graze,2,4'].map((row) => `s${at},${label},${row}`);
    });
    const model = await loadModel(JSON.stringify(await trainRecognizer(await table(HEAD, rows))));
    const later = await table(HEAD, ['a,,Lamb,call,0,2', 'b,,Ewe,call,0,2']);
    for (const data of [later, await read(intervalsToCsv(later))]) {
      expect(await model.recognize(data)).toMatchObject([
        { label: 'lost', unknownIntervals: 0 },
        { label: 'alarm', unknownIntervals: 0 },
      ]);
    }
    expect((await model.explain(later, { recording: 'a' })).label).toBe('lost');
  });

  test('subjects that were recordings stay so without labels', async () => {
    const rows = times(12, (at) => [
      `m${at},${at % 2 ? 'shy,hide' : 'bold,run'},0,2`,
      `m${at},${at % 2 ? 'shy' : 'bold'},eat,2,3`,
    ]);
    const model = await trainRecognizer(await table('subject,label,action,start,end', rows));
    const later = await table('subject,action,start,end', ['x,run,0,2', 'x,eat,2,3', 'y,hide,0,2', 'y,eat,2,3']);
    expect(await model.recognize(later)).toMatchObject([
      { recording: 'x', label: 'bold' },
      { recording: 'y', label: 'shy' },
    ]);
  });

  test('a segmenter takes one subject, in batch and live', async () => {
    const head = 'subject,action,start,end';
    const rows = times(20, (at) => `${at % 2 ? 'Ann' : 'Bo'},tap,${at * 100},${at * 100 + 100}`);
    const activities = times(20, (at) => ({ action: at % 2 ? 'cook' : 'wash', start: at * 100, end: at * 100 + 100 }));
    const model = await trainSegmenter(await table(head, rows), activities);
    const later = await table(head, ['Ann,tap,0,100']);
    expect(await model.segment(later)).toMatchObject({ segments: [{ label: 'cook' }], unknownActions: [] });
    expect(model.live().add(later.intervals[0])).toBe(true);
  });

  test('rules take attributes that look like ids or a label, or differ in case', async () => {
    const words = ['Snap!', 'Play!', 'Pass!'];
    const round = (at, kind) => [
      `card,${at * 9},${at * 9 + 1},c${kind},`,
      `say,${at * 9 + 2},${at * 9 + 3},,${words[kind]}`,
    ];
    const rows = times(45, (at) => round(at, (at * at + (at >> 2)) % 3));
    const model = await learnRules(await table('action,start,end,condition,words', rows), { target: 'say', seed: 1 });
    for (const kinds of [[2, 0, 1], [1]]) {
      const later = times(kinds.length, (at) => round(at, kinds[at]));
      const data = await table('Action,Start,End,Condition,Words', later);
      const { predictions } = await model.predict(JSON.parse(JSON.stringify(data)));
      const said = predictions.flatMap(({ actual, hit }) =>
        actual.intervals.map(({ attributes }) => [attributes?.words, hit]),
      );
      expect(said).toEqual(kinds.map((kind) => [words[kind], true]));
    }
  });
});
