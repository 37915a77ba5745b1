// The manual's pictures are drawn by the package. `npx vitest run pictures --update` draws them again.
import { readFileSync } from 'node:fs';
import { allenRelation, read, responses } from 'tempolearn';
import { expect, test } from 'vitest';
import { histogram, palette, timeline, transitionDiagram } from '../../../npm/charts/node.js';
import { projectPath } from '../support/cli.js';

const look = { theme: 'light', width: 640 };
const demo = (name) => read(readFileSync(projectPath(`demo-data/${name}.csv`)));

const PICTURES = {
  async relations() {
    const a = { start: 1, end: 5 };
    const rows = [{ action: 'A', lane: 'A', ...a }];
    for (const span of ['1 5', '1 9', '3 5', '2 4', '3 9', '5 9', '7 9']) {
      const [start, end] = span.split(' ').map(Number);
      rows.push({ action: 'B', lane: await allenRelation(a, { start, end }), start, end });
    }
    const color = (action) => palette[action === 'A' ? 0 : 1];
    return timeline(rows, {
      ...look,
      title: 'Seven relations of A to B',
      xDomain: [0, 10],
      xLabel: 'Time',
      spans: [a],
      color,
    });
  },
  async latencies() {
    const [{ latencies, latency }] = (await responses(await demo('hens-boris'), { window: 2 })).pairs;
    const labels = { title: 'Latencies of the peeps', xLabel: 'Seconds from cluck to peep', yLabel: 'Responses' };
    return histogram(latencies, { ...look, ...labels, height: 240, xDomain: [0, 2], cursor: latency.median });
  },
  async tickets() {
    const { intervals } = await demo('tickets');
    const steps = new Map();
    for (const [at, { recording, action: to }] of intervals.entries()) {
      if (intervals[at - 1]?.recording !== recording) continue;
      const from = intervals[at - 1].action;
      steps.set(from + to, { from, to, value: (steps.get(from + to)?.value ?? 0) + 1 });
    }
    return transitionDiagram([...steps.values()], { ...look, title: 'Which step of a ticket follows which' });
  },
};

test.each(Object.keys(PICTURES))('the picture of %s is up to date', async (name) => {
  await expect(await PICTURES[name]()).toMatchFileSnapshot(projectPath(`docs/pictures/${name}.svg`));
});
