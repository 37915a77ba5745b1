import { mkdirSync, writeFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { inspect, read, readSeries } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { cli, cliJson, scratchFolder } from '../support/cli.js';
import { lines } from './support.js';

const scratch = scratchFolder();
const labelOf = (at) => (at % 2 ? 'run' : 'walk');

/** Twelve files of 40 samples, with any columns that have one value in each. */
const phoneFiles = (facts = () => ({})) =>
  Array.from({ length: 12 }, (_, at) => {
    const wave = (step, phase) => ((1 + 3 * (at % 2)) * Math.sin(step * (0.2 + (at % 2)) + phase + at)).toFixed(3);
    const rows = Array.from({ length: 40 }, (_, step) => [
      step / 50,
      wave(step, 0),
      wave(step, 1),
      ...Object.values(facts(at)),
    ]);
    return { name: `rec${at}.csv`, content: [['time', 'x', 'y', ...Object.keys(facts(at))], ...rows].join('\n') };
  });
const labels = ['file,label,person', ...phoneFiles().map(({ name }, at) => `${name},${labelOf(at)},p${at % 3}`)].join(
  '\n',
);
const byLabel = ['run', 'walk'].map((label) => ({ label, recordings: 6 }));

function folderOf(name, files) {
  mkdirSync(scratch(name));
  for (const file of files) writeFileSync(scratch(name, file.name), file.content);
  return scratch(name);
}

describe('labels', () => {
  test('by the name of the file, whatever its recording is called', async () => {
    for (const files of [phoneFiles(), phoneFiles((at) => ({ user: `u${at % 2}` }))]) {
      const { series, warnings } = await readSeries(files, { labels });
      const xs = series.filter(({ name }) => name === 'x');
      expect(xs.map(({ label, group }) => `${label} ${group}`)).toEqual(
        files.map((_, at) => `${labelOf(at)} p${at % 3}`),
      );
      expect(warnings).toEqual([]);
    }
  });

  test('by folder and file, or by the names in a column', async () => {
    const files = ['walk', 'run'].map((kind) => ({
      name: `data/${kind}/1.csv`,
      content: lines(`take,time,x / ${kind}1,0,5 / ${kind}1,1,6`),
    }));
    const labelsBy = async (text, recording) =>
      (await readSeries(files, { labels: lines(text), recording })).series.map(({ label }) => label);
    expect(await labelsBy('file,label / run/1.csv,R / walk/1.csv,W')).toEqual(['W', 'R']);
    expect(await labelsBy('take,label / run1,R / walk1,W', 'take')).toEqual(['W', 'R']);
  });

  test('spans cut a long signal, whose samples may be in any order', async () => {
    const { series } = await readSeries(lines('time,x / 4,14 / 0,10 / 1,11 / 3,13 / 2,12'), {
      labels: lines('start,end,label / 0,2,sit / 2,9,stand'),
    });
    expect(series.map(({ recording, label, times, values }) => [recording, label, [...times], [...values]])).toEqual([
      ['part 1', 'sit', [0, 1], [10, 11]],
      ['part 2', 'stand', [2, 3, 4], [12, 13, 14]],
    ]);
  });

  test('train, evaluate and recognize take a folder, labelled in either way', async () => {
    const plain = folderOf('plain', [...phoneFiles(), { name: 'labels.csv', content: labels }]);
    const table = ['--labels', scratch('plain', 'labels.csv')];
    const labelled = folderOf(
      'labelled',
      phoneFiles((at) => ({ activity: labelOf(at) })),
    );
    expect((await cliJson('train', labelled, '--out', scratch('model.json'))).summary.recordings).toBe(12);
    expect((await cli('recognize', scratch('model.json'), plain, ...table)).stdout).toMatch(/12 of 12/);
    expect((await cliJson('evaluate', plain, ...table)).accuracy).toBe(1);
  });

  test('a fault in the table of labels, or the lack of one, is named', async () => {
    const folder = folderOf('unlabelled', phoneFiles());
    writeFileSync(scratch('others.csv'), lines('file,label / other.csv,walk'));
    expect((await cli('evaluate', folder)).stderr).toMatch(/no labels.*--labels/);
    expect((await cli('evaluate', folder, '--labels', scratch('others.csv'))).stderr).toMatch(
      /others\.csv: No column names a recording/,
    );
  });
});

describe('inspect', () => {
  const signals = ['x', 'y'].map((name) => ({ name, samples: 480 }));

  test.each([
    ['label', undefined],
    ['class', undefined],
    ['gesture', { label: 'gesture' }],
  ])('counts recordings, signals and the labels in %s', async (column, options) => {
    const found = await inspect(
      phoneFiles((at) => ({ [column]: labelOf(at) })),
      options,
    );
    expect(found).toMatchObject({ recordings: 12, intervals: 0, signals, byLabel, start: 0, end: 0.78 });
  });

  test.each(['sensor', 'pocket'])('a column %s that never changes is not what happened', async (column) => {
    expect(
      await inspect(
        phoneFiles(() => ({ [column]: 'left' })),
        { labels },
      ),
    ).toMatchObject({ signals, byLabel, groups: 3 });
  });

  test('a row for each reading, or no time at all', async () => {
    const readings = Array.from({ length: 20 }, (_, at) => `${at >> 1},${'xy'[at % 2]},${Math.sin(at).toFixed(2)}`);
    const wanted = signals.map(({ name }) => ({ name, samples: 10 }));
    expect((await inspect(['time,sensor,value', ...readings].join('\n'))).signals).toEqual(wanted);
    const untimed = readings.slice(0, 10).map((_, at) => `${Math.sin(at).toFixed(2)},${Math.cos(at).toFixed(2)},walk`);
    expect((await inspect(['x,y,label', ...untimed].join('\n'))).signals).toEqual(wanted);
  });

  test('steady events with a number are still events', async () => {
    const beeps = Array.from({ length: 20 }, (_, at) => `${at},beep,${at % 7}`);
    expect((await read(['time,event,volume', ...beeps].join('\n'))).intervals).toHaveLength(20);
  });

  test('a stream, which cannot be read again, is said to look like signals', async () => {
    await expect(inspect(Readable.from([phoneFiles()[0].content]))).rejects.toMatchObject({ mayBeSignals: true });
  });

  test('the command says what to run', async () => {
    const { stdout } = await cli(
      'inspect',
      folderOf(
        'shown',
        phoneFiles((at) => ({ label: labelOf(at) })),
      ),
    );
    expect(stdout).toMatch(
      /^12 recordings, 2 numeric signals, 2 labels.*\nx +signal .*evaluate or train.*tempolearn signals/s,
    );
  });
});
