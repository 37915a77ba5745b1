// Reading, converting for the core, writing and refusing, on simulated tables.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { api, report, timed } from '../harness.js';

const MILLION = 1e6;
const date = (seconds) => new Date(1.7e12 + seconds * 1000).toISOString().slice(0, 19);
const action = (row) => `action ${(row * 7919) % 40}`;

const TABLES = {
  plain: [
    'recording,label,action,start,end',
    (row) => `r${row >> 8},c${(row >> 8) % 5},${action(row)},${row / 8},${row / 8 + (row % 9)}`,
  ],
  'dates and attributes': [
    'action,start,end,colour,size',
    (row) => `${action(row)},${date(row * 9)},${date(row * 9 + 20)},hue ${row % 7},${row % 13}`,
  ],
  'semicolons, quotes and decimal commas': [
    '"action";"start";"end"',
    (row) => `"${action(row)}";${row},25;${row + 2},5`,
  ],
  'on/off log': ['time,sensor,state', (row) => `${row},${action(row >> 1)},${row % 2 ? 'OFF' : 'ON'}`],
  'instants with American dates': [
    'case,activity,time,cost',
    (row) => {
      const [year, month, day, clock] = date(row * 9).split(/[-T]/);
      return `k${row >> 3},${action(row)},${month}/${day}/${year} ${clock},${row % 90}`;
    },
  ],
  samples: [
    'time,legs,hand,x',
    (row) => `${row / 50},pose ${(row >> 7) % 4},move ${(row >> 5) % 13},${(row * 31) % 997}`,
  ],
};

function table(kind, rows) {
  const [head, rowAt] = TABLES[kind];
  return Buffer.from(`${head}\n${Array.from({ length: rows }, (_, row) => rowAt(row)).join('\n')}\n`);
}

const folder = mkdtempSync(join(tmpdir(), 'tempolearn-'));

/** Seconds and megabytes to read a file, in a process of its own so that nothing else counts. */
function readAlone(rows) {
  const path = join(folder, `${rows}.csv`);
  // Written in pieces, because a child's peak memory starts at its parent's.
  const [head, rowAt] = TABLES.plain;
  writeFileSync(path, `${head}\n`);
  for (let first = 0; first < rows; first += 1000) {
    appendFileSync(path, Array.from({ length: 1000 }, (_, at) => `${rowAt(first + at)}\n`).join(''));
  }
  const script = `
    import { createReadStream } from 'node:fs';
    import { read } from ${JSON.stringify(new URL('../../../dist/index.js', import.meta.url).href)};
    const [began, before] = [performance.now(), process.memoryUsage().rss];
    await read(createReadStream(process.argv[1]));
    const peak = process.resourceUsage().maxRSS * 1024;
    console.log(JSON.stringify({ seconds: (performance.now() - began) / 1000, megabytes: (peak - before) / 2 ** 20 }));`;
  return { path, ...JSON.parse(execFileSync(process.execPath, ['--input-type=module', '--eval', script, path])) };
}

const [small, large] = [MILLION / 2, 5 * MILLION].map(readAlone);
const growth = { time: large.seconds / small.seconds, memory: large.megabytes / small.megabytes };
report({
  job: 'read 5 million rows, beside 0.5 million',
  ours: large.seconds,
  peer: small.seconds,
  ratio: growth.time,
  target: 'about 10x time and memory',
  met: growth.time < 13 && growth.memory < 13,
  note: `${Math.round(large.megabytes)} MB, ${growth.memory.toFixed(1)}x the memory`,
});

const cli = join(import.meta.dirname, '../../../dist/cli.js');
const { path } = readAlone(MILLION);
const inspecting = await timed(() => execFileSync(process.execPath, [cli, 'inspect', path, '--json']));
report({
  job: '`inspect` on a million rows, whole process',
  ours: inspecting.seconds,
  target: 'under 3 s',
  met: inspecting.seconds < 3,
});
rmSync(folder, { recursive: true });

for (const kind of Object.keys(TABLES)) {
  const bytes = table(kind, MILLION);
  const { seconds } = await timed(async () => (await api.read(bytes)).summary, 3);
  const splitting = await timed(() => Papa.parse(String(bytes), { header: true, dynamicTyping: true }).data.length);
  report({
    job: `read a million rows: ${kind}`,
    ours: seconds,
    peer: splitting.seconds,
    target: 'under 3 s',
    met: seconds < 3,
    note: 'beside Papa Parse making typed rows',
  });
}

const data = await api.read(table('plain', MILLION));
report({ job: 'write a million intervals as CSV', ours: (await timed(() => api.intervalsToCsv(data).length)).seconds });

const tooLong = Buffer.from(`action,start\n${'a,1\n'.repeat(7 * MILLION)}`);
const refusing = await timed(() => api.read(tooLong).catch(({ code }) => code));
report({
  job: 'refuse 7 million rows',
  ours: refusing.seconds,
  target: 'under 1 s',
  met: refusing.result === 'too-large' && refusing.seconds < 1,
});
