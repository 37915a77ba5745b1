import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { cli, cliJson, projectPath, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const snap = projectPath('demo-data/snap.csv');
const learnt = await cliJson('learn', snap, '--target', 'speech', '--out', scratch('snap.json'));

describe('tempolearn learn', () => {
  it('lists the rules', async () => {
    expect(learnt.rules.map(({ output }) => output).sort()).toEqual([
      'speech "different"',
      'speech "equals"',
      'speech "play"',
    ]);
    const { stdout } = await cli('learn', snap, '--target', 'speech', '--logic');
    for (const { logic } of learnt.rules) expect(stdout).toContain(logic);
    expect(stdout).toMatch(/latest 6 events/);
  });

  it('names the actions when the target is not one of them', async () => {
    const { status, stderr } = await cli('learn', snap, '--target', 'word');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/"word".*"speech"/)]);
  });
});

describe('tempolearn predict', () => {
  it('gives the scores and the predictions', async () => {
    const result = await cliJson('predict', scratch('snap.json'), snap, '--explain');
    expect(result).toMatchObject({
      hitRate: 1,
      coverage: 1,
      accuracy: expect.any(Number),
      logLoss: expect.any(Number),
    });
    expect(result.predictions).toHaveLength(result.points);
    expect(result.predictions[0].outcomes[0].intervals).toEqual([{ action: 'speech', attributes: { word: 'play' } }]);
    expect(learnt.rules).toContainEqual(result.predictions[1].because[0].rule);
  });

  it('shows the baseline beside the scores, and saves a table', async () => {
    const { stdout } = await cli('predict', scratch('snap.json'), snap, '--explain', '--out', scratch('calls.csv'));
    expect(stdout).toMatch(/rules +100\.0%.*\nMarkov, order \d/);
    expect(readFileSync(scratch('calls.csv'), 'utf8')).toMatch(
      /^\uFEFF?time,predicted,probability,actual,hit,why,wait,waitLow,waitHigh\r?\n1,/,
    );
  });
});
