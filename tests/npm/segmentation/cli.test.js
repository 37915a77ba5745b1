import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { cli, cliJson, projectPath, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const stream = projectPath('demo-data/home.csv');
const activities = ['--activities', projectPath('demo-data/home-activities.csv')];

describe('tempolearn segment', () => {
  beforeAll(() => cliJson('segment', 'train', stream, ...activities, '--out', scratch('home.json')));

  it('labels, explains, scores, and saves a table that it can read again', async () => {
    const flags = [...activities, '--explain', '--out', scratch('segments.csv')];
    const { segments, scores } = await cliJson('segment', 'label', scratch('home.json'), stream, ...flags);
    expect(scores.byTime.accuracy).toBeGreaterThan(0.95);
    expect(segments.find(({ label }) => label === 'away').evidence[0].text).toMatch(/front door/);
    const lines = readFileSync(scratch('segments.csv'), 'utf8').trim().split(/\r?\n/);
    expect(lines).toHaveLength(segments.length + 1);
    expect(lines[0]).toBe('label,start,end,confidence,why');

    const again = ['--activities', scratch('segments.csv')];
    expect((await cliJson('segment', 'label', scratch('home.json'), stream, ...again)).scores.byTime.accuracy).toBe(1);
  });

  it('prints a table with dates', async () => {
    const { stdout } = await cli('segment', 'label', scratch('home.json'), stream, '--live');
    expect(stdout).toMatch(/\(nothing known\) +2024-01-01T\d\d:\d\d:\d\d +2024-\S+ +\d+\.\d%/);
  });

  it('evaluates alike with one worker and two', async () => {
    const evaluate = (workers) =>
      cliJson('segment', 'evaluate', stream, ...activities, '--folds', '4', '--workers', workers);
    expect(await evaluate('2')).toEqual(await evaluate('1'));
  });

  it('never writes over the table of activities', async () => {
    const { status, stderr } = await cli(
      'segment',
      'train',
      stream,
      '--activities',
      scratch('home.json'),
      '--out',
      scratch('home.json'),
    );
    expect([status, stderr]).toEqual([1, expect.stringMatching(/also an input/)]);
  });
});
