import { execFileSync } from 'node:child_process';
import { linkSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { cli, cliJson, projectPath, runProgram, scratchFolder } from '../support/cli.js';
import { lines, workbook } from './support.js';

const scratch = scratchFolder();
const boris = projectPath('tests/npm/files/fixtures/boris-aggregated.csv');

function save(name, content) {
  writeFileSync(scratch(name), content);
  return scratch(name);
}

test('inspect says what was understood', async () => {
  const twice = save('twice.csv', lines('A title / action,start,end / a,0,2 / a,0,2 / b,3,3'));
  expect(await cliJson('inspect', twice)).toMatchObject({
    recordings: 1,
    intervals: 3,
    actions: 2,
    duplicates: 1,
    instants: 1,
    warnings: [expect.stringContaining('A title')],
  });
  const { stdout } = await cli('inspect', boris);
  expect(stdout).toMatch(/2 recordings, 5 intervals, 5 actions.*Behavior +action +graze.*--label: "Site"/s);
});

test('inspect says how to pool the behaviours of many subjects', async () => {
  const rows = Array.from(
    { length: 16 },
    (_, at) => `nest ${at >> 2},bird ${at >> 1},${at % 2 ? 'feed' : 'preen'},${at}`,
  );
  const birds = save('birds.csv', ['observation,subject,behavior,time', ...rows].join('\n'));
  const [flags] = (await cli('inspect', birds)).stdout.match(/--recording .*/);
  expect(await cliJson('inspect', birds, ...flags.split(' '))).toMatchObject({ recordings: 8, actions: 2, groups: 8 });
});

test('convert writes what reads back the same, and warns on stderr', async () => {
  const direct = await cli('convert', boris, '--label', 'Site');
  expect(direct.stdout).toContain('morning,meadow,Ewe: graze,1.5,10.75');
  for (const name of ['out.csv', 'out.json', 'out.jsonl']) {
    await cli('convert', boris, '--label', 'Site', '--out', scratch(name));
    expect(await cli('convert', scratch(name))).toEqual(direct);
  }
  const titled = await cli('convert', save('titled.csv', lines('A title / action,start,end / a,0,2')));
  expect(titled).toMatchObject({
    stdout: lines('action,start,end / a,0,2'),
    stderr: expect.stringMatching(/^warning: .*A title/),
  });
});

test('a folder stands for the files in it, each read once', async () => {
  mkdirSync(scratch('days/later'), { recursive: true });
  save('days/mon.csv', lines('action,start,end / a,0,2'));
  save('days/later/tue.csv', lines('action,start,end / b,1,3'));
  save('days/.DS_Store', Buffer.alloc(99));
  const labels = save('days/key.csv', lines('file,class / mon,work / tue,rest'));
  const { stdout } = await cli('convert', scratch('days'), scratch('days/mon.csv'), '--labels', labels);
  expect(stdout).toBe(lines('recording,label,action,start,end / tue,rest,b,1,3 / mon,work,a,0,2'));
});

test('a dash stands for standard input', () => {
  const input = lines('action;start;end / a;0,5;2');
  const output = execFileSync(process.execPath, [projectPath('dist/cli.js'), 'convert', '-'], { input });
  expect(String(output)).toBe(lines('action,start,end / a,0.5,2'));
});

const failure = (message) => ({ status: 1, stderr: expect.stringMatching(message) });

test('no input is overwritten, under any name', async () => {
  const text = lines('id,class / morning,x / evening,y');
  mkdirSync(scratch('keys'));
  const labels = save('keys/labels.csv', text);
  linkSync(labels, scratch('link.csv'));
  for (const command of [
    ['convert', labels, '--out', scratch('link.csv')],
    ['convert', scratch('keys'), '--out', labels],
    ['mine', boris, '--labels', labels, '--features', labels],
  ]) {
    expect(await cli(...command)).toMatchObject(failure(/also an input/));
  }
  expect(readFileSync(labels, 'utf8')).toBe(text);
});

test('an output is replaced whole or not at all', async () => {
  const out = save('kept.csv', 'earlier');
  expect(await cli('convert', save('bad.csv', lines('action,start / a,soon')), '--out', out)).toMatchObject(
    failure(/soon/),
  );
  expect(readFileSync(out, 'utf8')).toBe('earlier');
  // Whoever has the old file open goes on seeing all of it.
  linkSync(out, scratch('old.csv'));
  await cli('convert', boris, '--out', out);
  expect(readFileSync(scratch('old.csv'), 'utf8')).toBe('earlier');
  expect(readFileSync(out, 'utf8')).toContain('graze');
});

test('paths that cannot work are named', async () => {
  expect(await cli('inspect', scratch('none.csv'))).toMatchObject(failure(/none.csv does not exist/));
  expect(await cli('convert', boris, '--out', scratch('none/a.csv'))).toMatchObject(failure(/folder is missing/));
  expect(await cli('convert', boris, '--out', scratch('a.xlsx'))).toMatchObject(failure(/ending .csv, .json/));
});

test("the machine's time zone changes nothing", async () => {
  // That hour is skipped in New York.
  const time = '2024-03-10T02:30:00';
  const files = [
    save('text.csv', lines('action,time / a,10 Mar 2024 2:30')),
    save(
      'cells.xlsx',
      workbook({
        Data: [
          ['action', 'start', 'end'],
          ['a', { style: 'date', value: 45361 + 2.5 / 24 }, { type: 'd', value: time }],
        ],
      }),
    ),
  ];
  for (const TZ of ['America/New_York', 'Asia/Kathmandu']) {
    const { stdout } = await runProgram(process.execPath, [projectPath('dist/cli.js'), 'convert', ...files], {
      env: { ...process.env, TZ },
    });
    expect(stdout).toBe(lines(`recording,action,start,end / text,a,${time},${time} / cells,a,${time},${time}`));
  }
});

test('the exports of segment, surprise and motion keep text as text', async () => {
  const names = ['=1+1', '__proto__', '<img onerror=x>'];
  const turns = Array.from({ length: 30 }, (_, at) => `${names[at % 3]},${at * 50},${at * 50 + 50}`);
  const stream = save('stream.csv', ['action,start,end', ...turns].join('\n'));
  const polygon = [0, 1, 2].map((corner) => ({ x: corner % 2, y: corner >> 1 }));
  const zones = save('zones.json', JSON.stringify(names.map((name) => ({ name, polygon }))));
  const frames = Array.from({ length: 60 }, (_, at) =>
    Buffer.alloc(32 * 32).fill(255, (at % 7) * 128, (at % 7) * 128 + 256),
  );
  await cli('segment', 'train', stream, '--activities', stream, '--out', scratch('segmenter.json'));
  for (const command of [
    ['segment', 'label', scratch('segmenter.json'), stream, '--explain'],
    ['surprise', stream],
    ['motion', save('video.raw', Buffer.concat(frames)), '--width', '32', '--height', '32', '--detectors', zones],
  ]) {
    expect(await cli(...command, '--out', scratch('text.csv'))).toMatchObject({ status: 0 });
    const cells = Papa.parse(readFileSync(scratch('text.csv'), 'utf8')).data.flat();
    expect(cells.filter((cell) => cell.startsWith('='))).toEqual([]);
    for (const name of names) expect(cells.join()).toContain(name);
  }
});

test('train and evaluate suggest a column of labels', async () => {
  for (const command of [['train', '--out', scratch('model.json')], ['evaluate']]) {
    expect(await cli(...command, boris)).toMatchObject(failure(/no labels.*--label, such as "Site"/));
  }
});
