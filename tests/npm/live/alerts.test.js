import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { intervalsToCsv, learnRules, simulate, TempolearnError } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { chanceBins } from '../../bench/chance-calibration.js';
import { dice } from '../rules/games.js';
import { cli, cliJson, scratchFolder } from '../support/cli.js';
import { eventsOf, feed, restarted } from './events.js';

const HOUR = 3600;
const scratch = scratchFolder();
const home = await learnRules(await simulate('home', { days: 60 }));
const later = await simulate('home', { seed: 2, days: 40 });

/** A simulated help desk: a ticket is opened, worked on once or more, and closed. */
function tickets(seed, count) {
  const random = dice(seed);
  return Array.from({ length: count }, (_, ticket) => {
    let start = 500 * ticket;
    const steps = ['open', ...Array(random.pick([1, 1, 2, 3])).fill('work'), 'close'];
    return steps.map((action) => {
      start += 60 * Math.exp(3 * random.uniform());
      return { recording: `ticket ${ticket}`, action, start };
    });
  }).flat();
}
const desk = await learnRules(tickets(1, 600));

/** A later stretch of the home, with a fridge left open, an unknown sensor and a silent day. */
function troubledHome() {
  const rows = later.intervals.slice(0, 400).map((row) => ({ ...row }));
  const fridge = rows.slice(100).find(({ action }) => action === 'fridge');
  fridge.end = fridge.start + 3 * HOUR;
  rows[200].action = 'smoke alarm';
  const kettle = rows.findLast(
    ({ action }, at) => action === 'kettle' && at < 380 && rows[at + 1].start > rows[at].end,
  );
  const shift = (time) => (time > kettle.end ? time + 16 * HOUR : time);
  const intervals = rows.map((row) => ({ ...row, start: shift(row.start), end: shift(row.end) }));
  return { data: { intervals, dates: true }, fridge, kettle };
}
const { data: troubled, fridge, kettle } = troubledHome();
const alerts = await home.alerts(troubled);

describe('alerts', () => {
  it('find a stuck sensor, an unknown one and a silence, once each, and say what is usual', () => {
    const during = (kind, from, to) =>
      alerts.filter((alert) => alert.kind === kind && alert.time > from && alert.time < to);
    expect(during('too-long', fridge.start, fridge.start + HOUR)).toMatchObject([
      {
        action: 'fridge',
        text: expect.stringMatching(/^"fridge" has gone on for \d.*\. It usually lasts [\d.]+ to \d+ s\.$/),
      },
    ]);
    expect(during('overdue', kettle.end, kettle.end + 16 * HOUR)).toMatchObject([
      {
        text: expect.stringMatching(
          /^Nothing has happened for .* since "kettle" ended at \d\d:\d\d.* follows within \d/,
        ),
      },
    ]);
    expect(alerts).toContainEqual({
      kind: 'unexpected',
      time: troubled.intervals[200].start,
      action: 'smoke alarm',
      text: '"smoke alarm" has never been seen before.',
    });
    expect(alerts.warnings.join()).toMatch(/smoke alarm/);
  });

  it('find a skipped step and a stalled case, and leave finished cases alone', async () => {
    const rows = (recording, ...actions) => actions.map((action, at) => ({ recording, action, start: 200 * at }));
    const cases = [rows('skips', 'open', 'close'), rows('stalls', 'open'), rows('fine', 'open', 'work', 'close')];
    const found = await desk.alerts([...cases.flat(), { recording: 'later', action: 'open', start: 1e5 }]);
    expect(found).toMatchObject([
      {
        kind: 'unexpected',
        recording: 'skips',
        text: '"close" came straight after "open". In training, that happened 0 of 600 times.',
      },
      { kind: 'overdue', recording: 'stalls' },
    ]);
  });

  it('count steps that start at once as one occasion', async () => {
    const rows = (recording, ...moments) =>
      moments.flatMap((actions, at) => actions.map((action) => ({ recording, action, start: 200 * at })));
    const cases = Array.from({ length: 100 }, (_, at) => rows(at, ['admit'], ['blood', 'urine'], ['discharge']));
    const model = await learnRules(cases.flat());
    expect(await model.alerts(rows('skips', ['admit'], ['discharge']))).toMatchObject([
      { text: '"discharge" came straight after "admit". In training, that happened 0 of 100 times.' },
    ]);
  });

  it('report a silence in a steady routine long before it is as long as a night', async () => {
    const hours = { bedroom: 7, bathroom: 7.3, kettle: 7.7, fridge: 12, stove: 18, tv: 19, bed: 22.5 };
    const routine = (random, days) =>
      Array.from({ length: days }, (_, day) =>
        Object.entries(hours).map(([action, hour]) => ({
          action,
          start: Math.round(HOUR * (24 * day + hour + 0.15 * random.uniform())),
        })),
      ).flat();
    const model = await learnRules(routine(dice(1), 30));
    expect(await model.alerts(routine(dice(2), 100))).toEqual([]);
    const live = model.live();
    const morning = routine(dice(3), 1).slice(0, 2);
    for (const row of morning) live.add(row);
    expect(live.alerts(morning[1].start + 2 * HOUR)).toMatchObject([{ kind: 'overdue', action: 'bathroom' }]);
  });

  it.each([0.01, 0.05])('are raised by ordinary data at under twice a falseAlarms of %d', async (falseAlarms) => {
    for (const [model, rows] of [
      [home, later.intervals],
      [desk, tickets(2, 600)],
    ]) {
      const share = (await model.alerts(rows, { falseAlarms })).length / rows.length;
      expect(share).toBeLessThan(2 * falseAlarms);
      expect(share).toBeGreaterThan(0);
    }
  });

  it.each([1, 37, Infinity])('are the same live, asked every %d events, across restarts', async (period) => {
    const options = { falseAlarms: 0.2 };
    const lateTickets = tickets(3, 60).filter((_, at) => at % 11 !== 0);
    for (const [model, rows] of [
      [home, troubled.intervals],
      [desk, lateTickets],
    ]) {
      const events = eventsOf(rows);
      let live = model.live(undefined, options);
      const raised = [];
      for (const [at, event] of events.entries()) {
        feed(live, [event]);
        if (at % period === period - 1) raised.push(...live.alerts(event.time));
        if (at % 150 === 0) live = restarted(model, live, options);
      }
      raised.push(...live.alerts(events.at(-1).time));
      expect(raised.length).toBeGreaterThan(10);
      expect(raised).toEqual(await model.alerts(rows, options));
    }
  });

  it('do not depend on what happens after them', async () => {
    for (const cut of [105, 250, 385]) {
      const time = troubled.intervals[cut].start - 1;
      const intervals = troubled.intervals.map((row) =>
        row.start > time ? { ...row, action: 'stove' } : { ...row, end: row.end > time ? row.end + HOUR : row.end },
      );
      const earlier = (list) => list.filter((alert) => alert.time < time);
      expect(earlier(await home.alerts({ intervals, dates: true }))).toEqual(earlier(alerts));
    }
  });

  it('judge a late event once, and outlive a finished recording', () => {
    const live = desk.live();
    live.add({ action: 'open', start: 0, recording: 'a' });
    expect(live.alerts(300)).toEqual([]);
    live.add({ action: 'close', start: 200, recording: 'a' });
    expect(live.alerts(300, { recording: 'b' })).toEqual([]);
    expect(live.alerts(300, { recording: 'a' })).toHaveLength(1);
    live.add({ action: 'new', start: 200, recording: 'a' });
    live.finish({ recording: 'a' });
    expect(live.alerts(1e6)).toMatchObject([{ action: 'new' }]);
  });

  it('are listed by the command', async () => {
    writeFileSync(scratch('model.json'), JSON.stringify(home));
    writeFileSync(scratch('home.csv'), intervalsToCsv(troubled));
    const files = [scratch('model.json'), scratch('home.csv')];
    expect((await cliJson('alerts', ...files)).alerts).toEqual(alerts);
    const { stdout } = await cli('alerts', ...files, '--false-alarms', '0');
    expect(stdout).toMatch(/^2024-01-\d\dT[\d:]+ +unexpected +"smoke alarm" has never.*\n\n1 alert in 400 intervals/m);
  });
});

describe('chances', () => {
  it.each([
    ['a home', home, later, { actions: ['fridge', 'flush', 'front door'], spans: [600, 4 * HOUR] }],
    ['a log', desk, { intervals: tickets(4, 400) }, { actions: ['open', 'work', 'close'], spans: [200, 600, 1500] }],
  ])('come true as often as they say, to within 0.05 on average, in %s', (_, model, data, questions) => {
    const rows = data.intervals.map((row) => ({ end: row.start, ...row }));
    const bins = chanceBins(model, { intervals: rows }, questions).filter(({ count }) => count >= 300);
    expect(bins.length).toBeGreaterThan(3);
    const sum = (measure) => bins.reduce((total, bin) => total + bin.count * measure(bin), 0);
    expect(sum(({ said, happened }) => Math.abs(said - happened)) / sum(() => 1)).toBeLessThan(0.05);
  });
});

describe('a damaged live state', () => {
  it('is refused, or still usable', () => {
    const saved = JSON.stringify(feed(home.live(), eventsOf(troubled.intervals.slice(90, 230))));
    const pathsIn = (value) =>
      typeof value === 'object'
        ? Object.keys(value)
            .slice(0, Array.isArray(value) ? 2 : undefined)
            .flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
        : [];
    let refused = 0;
    const check = (path, damage) => {
      const state = JSON.parse(saved);
      path.slice(0, -1).reduce((part, key) => part[key], state)[path.at(-1)] = damage;
      try {
        const live = feed(home.live(state), eventsOf(troubled.intervals.slice(230, 270)));
        live.alerts();
        expect(live.chance('fridge', HOUR)).toBeLessThanOrEqual(1);
      } catch (error) {
        if (!(error instanceof TempolearnError) || error.code === 'internal') throw error;
        refused++;
      }
    };
    const damages = fc.constantFrom(null, -1, 2e9, 1e300, 'NaN', 'Infinity', 'zz', [], true);
    fc.assert(fc.property(fc.constantFrom(...pathsIn(JSON.parse(saved))), damages, check), { seed: 1, numRuns: 200 });
    expect(refused).toBeGreaterThan(80);
  });
});
