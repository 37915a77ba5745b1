import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { intervalsToCsv, learnRules, read } from 'tempolearn';
import { describe, expect, it, onTestFinished } from 'vitest';
import { home, later, segmenter } from '../segmentation/home.js';
import { projectPath, runProgram, scratchFolder } from '../support/cli.js';
import { eventsOf } from './events.js';

const scratch = scratchFolder();

async function startService(flags, env) {
  writeFileSync(scratch('model.json'), JSON.stringify(segmenter));
  const parameters = [projectPath('examples/activity-service.js'), scratch('model.json'), '--port', '0', ...flags];
  const service = spawn(process.execPath, parameters, { env: { ...process.env, ...env } });
  onTestFinished(() => service.kill());
  const address = String(await once(service.stdout, 'data')).trim();
  const headers = { 'content-type': 'application/json' };
  const ask = async (path, body) => (await fetch(address + path, body && { method: 'POST', headers, body })).json();
  return { address, ask, service };
}

describe('the example service', () => {
  it('labels a replayed stream as batch labelling from the past does', async () => {
    const stream = { ...later, intervals: later.intervals.slice(0, 60) };
    writeFileSync(scratch('stream.csv'), intervalsToCsv(stream));
    const { address, ask } = await startService(['--replay']);
    const { stdout } = await runProgram(process.execPath, [
      projectPath('examples/replay-stream.js'),
      scratch('stream.csv'),
      address,
    ]);
    expect(stdout).toMatch(/^2024-01-0\dT[\d:]+ {2}breakfast {2}\d+%$/m);
    const { finished } = await ask('/activity');
    const { segments } = await segmenter.segment(stream, { live: true });
    expect(finished).toHaveLength(20);
    for (const segment of finished)
      expect(segments).toContainEqual({ ...segment, confidence: expect.closeTo(segment.confidence, 8) });
  });

  it('gives the same answers when it is killed and started again, and logs events that can be read', async () => {
    writeFileSync(scratch('rules.json'), JSON.stringify(await learnRules(home)));
    const intervals = later.intervals.slice(0, 24).with(9, { ...later.intervals[9], action: 'smoke alarm' });
    const bodies = eventsOf(intervals).map((event) => JSON.stringify(event));
    const flags = [scratch('rules.json'), '--replay'];
    const steady = await startService([...flags, '--log', scratch('events.jsonl')]);
    const restart = () => startService([...flags, '--state', scratch('state.json')]);
    let killed = await restart();
    for (const [at, body] of bodies.entries()) {
      if (at % 20 === 19) {
        killed.service.kill('SIGKILL');
        await once(killed.service, 'exit');
        killed = await restart();
        // The sender cannot know whether its last event arrived.
        await killed.ask('/events', bodies[at - 1]);
      }
      expect(await killed.ask('/events', body)).toEqual(await steady.ask('/events', body));
    }
    for (const path of ['/activity', '/next', '/alerts'])
      expect(await killed.ask(path)).toEqual(await steady.ask(path));
    expect((await killed.ask('/alerts')).alerts).toContainEqual(expect.objectContaining({ action: 'smoke alarm' }));
    expect((await killed.ask('/next')).wait.median).toBeGreaterThan(0);
    expect((await read(readFileSync(scratch('events.jsonl')))).intervals).toMatchObject(intervals);
  });

  it("follows the machine's local clock, and survives bad requests", async () => {
    const { ask } = await startService([], { TZ: 'Asia/Tokyo' });
    expect((await ask('/events', '{"action":')).error).toMatch(/JSON/);
    expect((await ask('/events', '[]')).error).toMatch(/one or more events/);
    expect((await ask('/events', '{"action":"fridge","type":"constructor"}')).error).toMatch(/"start" or "end"/);
    const events = [
      { action: 'flush', type: 'start', time: Date.now() / 1000 - 30 },
      { action: 'cat', type: 'end' },
    ];
    const { current, unknownActions } = await ask('/events', JSON.stringify(events));
    const [first = current] = (await ask('/activity')).finished;
    expect(Math.round((first.start - Date.now() / 1000) / 3600)).toBe(9);
    expect(unknownActions).toEqual(['cat']);
    expect(Math.round((current.end - Date.now() / 1000) / 3600)).toBe(9);
  });
});
