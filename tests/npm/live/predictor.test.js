import { readFileSync } from 'node:fs';
import { learnRules, loadModel, read, simulate } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { tangle, tangleWithCauses } from '../rules/streams.js';
import { projectPath } from '../support/cli.js';
import { eventsOf, feed, restarted } from './events.js';

const weighted = await learnRules(tangleWithCauses(1, 400), { chooser: 'additive', restarts: 1, outputs: 'hue' });
const snap = await learnRules(await simulate('snap'), { target: 'speech', silence: true });

const fixture = (name) => readFileSync(projectPath(`tests/npm/live/fixtures/${name}`));
const withoutDelays = (outcomes) => outcomes.map(({ delay, ...outcome }) => outcome);

describe('a live predictor', () => {
  it('agrees with batch prediction, in bounded memory, across saves', async () => {
    const stream = tangleWithCauses(2, 900);
    const events = eventsOf(stream);
    let live = weighted.live();
    let fed = 0;
    for (const [index, { time, outcomes }] of (await weighted.predict(stream)).predictions.entries()) {
      // Fed up to and including the point's own time, which it must ignore.
      while (events[fed]?.time <= time) feed(live, [events[fed++]]);
      expect(withoutDelays(live.predict(time).outcomes)).toEqual(withoutDelays(outcomes));
      if (index % 97 === 0) live = restarted(weighted, live);
    }
    expect(live.toJSON().state.history.recordings[0].intervals.length).toBeLessThan(200);
  });

  it.each(['start', 'end'])('stays small when it is fed only the %s of each interval', (kept) => {
    const events = eventsOf(tangle(3, 6000)).filter(({ type }) => type === kept);
    const live = feed(weighted.live(undefined, { falseAlarms: 0 }), events);
    const [{ intervals, strayEnds }] = live.toJSON().state.history.recordings;
    expect(intervals.length + strayEnds.length).toBeLessThan(400);
  });

  it('keeps recordings apart, and drops those that are finished, long idle or too many', () => {
    const [first, second] = [tangle(6, 30), tangle(7, 30)];
    const named = (rows, recording) => rows.map((row) => ({ ...row, recording }));
    const live = feed(weighted.live(), eventsOf([...named(first, 1), ...named(second, 'two')]));
    const alone = (rows) => feed(weighted.live(), eventsOf(rows)).predict().outcomes;
    expect(live.predict(undefined, { recording: 1 }).outcomes).toEqual(alone(first));
    expect(live.predict(undefined, { recording: 'two' }).outcomes).toEqual(alone(second));
    expect(live.predict().now).toBeUndefined();
    expect([live.finish({ recording: 1 }), live.finish({ recording: 1 })]).toEqual([true, false]);
    expect(live.predict(undefined, { recording: 1 }).now).toBeUndefined();

    const crowd = (options, spacing) => {
      const crowded = weighted.live(undefined, { falseAlarms: 0, ...options });
      for (let recording = 0; recording < 3000; recording++)
        crowded.add({ action: 'a', start: spacing * recording, recording });
      return crowded.toJSON().state.history.recordings.length;
    };
    expect([crowd({}, 0), crowd({}, 1), crowd({ maxRecordings: 5 }, 0)]).toEqual([3000, 1000, 5]);
  });

  it('opens a state of version 0.1.0, and answers as that did', async () => {
    const { saved } = JSON.parse(readFileSync(projectPath('tests/npm/models/saved/1/rules-ordered.json')));
    const { state, steps } = JSON.parse(fixture('state-0.1.0.json'));
    const live = (await loadModel(saved)).live(state);
    for (const { type, event, outcomes, now } of steps) {
      live[type](event);
      expect(live.predict().outcomes.slice(0, 2)).toEqual(outcomes);
      expect(live.predict().now).toBe(now);
    }
    expect(() => live.alerts()).toThrow(/Learn it again/);
  });

  it('counts down through a night, and then says that something is wrong', async () => {
    const live = (await learnRules(await read(fixture('sleep.csv')))).live();
    live.add({ action: 'tv', start: 0, end: 5 });
    live.start({ action: 'bed', time: 40 });
    for (const passed of [1, 14_400, 28_000]) {
      const { wait, outcomes } = live.predict(40 + passed);
      expect(Math.abs(wait.median - (28_820 - passed))).toBeLessThan(100);
      expect(outcomes[0]).toMatchObject({ text: 'door', delay: wait.median });
    }
    expect(live.chance('door', 3600, 41)).toBeLessThan(0.02);
    expect(live.chance('door', 3600, 27_000)).toBeGreaterThan(0.95);
    expect(live.alerts(29_000)).toEqual([]);
    expect(live.alerts(3 * 86_400)).toMatchObject([{ kind: 'too-long', action: 'bed' }]);
    expect(live.predict(3 * 86_400).wait.median).toBeGreaterThan(86_400);
  });

  it('puts late events in their place, and ignores repeated ones', () => {
    const stream = tangle(4, 40);
    const events = eventsOf(stream);
    const expected = feed(weighted.live(), events).predict();
    const [late, prompt] = [true, false].map((isLate) => events.filter(({ id }) => (id % 3 === 0) === isLate));
    expect(feed(weighted.live(), [...prompt, ...late]).predict()).toEqual(expected);
    expect(
      feed(
        weighted.live(),
        events.flatMap((event) => [event, event]),
      ).predict(),
    ).toEqual(expected);
    expect(feed(weighted.live(), events.toReversed()).predict()).toEqual(expected);
  });

  it('stays silent in the middle of a deal, then calls the word and says why', () => {
    const live = snap.live();
    live.add({ action: 'blank', start: 0, end: 1 });
    live.add({ action: 'speech', start: 1, end: 2, attributes: { word: 'play' } });
    live.start({ action: 'card', time: 2, attributes: { colour: 'red' } });
    expect(live.predict().outcomes[0]).toMatchObject({ text: 'nothing', intervals: [] });
    live.start({ action: 'card', time: 3, attributes: { colour: 'red' } });
    const { outcomes, because, now } = live.predict();
    expect(outcomes[0]).toMatchObject({ intervals: [{ action: 'speech', attributes: { word: 'equals' } }], delay: 1 });
    expect(now).toBe(3);
    const cards = because[0].bindings.map(({ interval }) => interval).filter(({ action }) => action === 'card');
    expect(cards).toContainEqual({ action: 'card', start: 2, attributes: { colour: 'red' } });
  });

  it('predicts before any event', () => {
    const { outcomes, now, wait } = weighted.live().predict();
    expect(outcomes[0].probability).toBeGreaterThan(0.05);
    expect([now, wait]).toEqual([undefined, undefined]);
  });

  it('refuses what it cannot use, and carries on', () => {
    const live = feed(weighted.live(), eventsOf(tangle(5, 400)));
    const before = live.toJSON();
    expect(() => live.start({ action: 'a', time: 'noon' })).toThrow(/finite number or a Date/);
    expect(() => live.start({ action: 'a', time: Date.now() })).toThrow(/milliseconds/);
    expect(() => live.chance('z', 5)).toThrow(/does not predict "z"/);
    expect(() => live.chance('a', -5)).toThrow(/at least 0/);
    expect(() => live.start({ time: 1 })).toThrow(/no action/);
    expect(() => live.add({ action: 'a', start: 2, end: 1 })).toThrow(/before its start/);
    expect(() => live.predict(3)).toThrow(/no longer whole/);
    expect(() => weighted.live({})).toThrow(/not the state/);
    expect(live.toJSON()).toEqual(before);
    expect([live.start({ action: 'a', time: 500 }), live.start({ action: 'z', time: 500 })]).toEqual([true, false]);
  });
});
