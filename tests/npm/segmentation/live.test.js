import { loadModel, scoreSegments, trainSegmenter } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { loadCore } from '../../../npm/runtime/core.js';
import { later, segmenter } from './home.js';

const events = later.intervals
  .flatMap(({ action, start, end }) => [
    { kind: 'start', action, time: start },
    { kind: 'end', action, time: end },
  ])
  .sort((a, b) => a.time - b.time);
const rounded = (segments) => segments.map((segment) => ({ ...segment, confidence: segment.confidence.toFixed(8) }));
const { segments: expected } = await segmenter.segment(later, { live: true });

describe('live segmenter', () => {
  it.each([Infinity, 977])(
    'agrees with batch labelling from the past, asked every %d s and at each event',
    (period) => {
      const live = segmenter.live();
      const said = [];
      let update;
      let clock = events[0].time;
      for (const event of events) {
        for (; clock + period < event.time; clock += period) said.push(...live.advance(clock + period).finished);
        live[event.kind](event);
        update = live.advance(event.time);
        said.push(...update.finished);
      }
      said.push(...live.advance(events.at(-1).time + 2 * segmenter.slice).finished);
      expect(said.length).toBeGreaterThan(50);
      expect(rounded(said.slice(0, expected.length - 1))).toEqual(rounded(expected.slice(0, -1)));
      expect(update.current).toMatchObject({ label: expected.at(-1).label, start: expected.at(-1).start });
    },
  );

  it('never uses what lies ahead of its clock', () => {
    const [told, untold] = [segmenter.live(), segmenter.live()];
    for (const interval of later.intervals) told.add(interval);
    for (const event of events.slice(0, 120)) {
      untold[event.kind](event);
      if (events.findLast(({ time }) => time === event.time) === event)
        expect(told.advance(event.time)).toEqual(untold.advance(event.time));
    }
  });

  it('changes its mind as time passes with no events', () => {
    const live = segmenter.live();
    live.add({ action: 'flush', start: new Date('2025-03-01T16:30Z'), end: new Date('2025-03-01T16:30:05Z') });
    expect(live.advance(new Date('2025-03-01T16:30:10Z')).current.label).toBe('toilet');
    const { finished, current } = live.advance(new Date('2025-03-01T17:00Z'));
    expect([finished[0].label, current.label]).toEqual(['toilet', null]);
  });

  it('counts a late event from then on', () => {
    const [prompt, late] = [segmenter.live(), segmenter.live()];
    const door = later.intervals.findIndex(({ action }) => action === 'front door');
    for (const interval of later.intervals.slice(0, door)) for (const live of [prompt, late]) live.add(interval);
    const { start } = later.intervals[door];
    prompt.add(later.intervals[door]);
    for (const live of [prompt, late]) live.advance(start + 600);
    late.add(later.intervals[door]);
    expect([prompt, late].map((live) => live.advance(start + 1200).current.label)).toEqual(['away', 'away']);
  });

  it('holds no more after ten times the events', async () => {
    const core = await loadCore();
    const live = segmenter.live();
    const used = Array.from({ length: 10 }, (_, round) => {
      for (const { kind, action, time } of events) {
        live[kind]({ action, time: time + round * 9 * 86400 });
        live.advance(time + round * 9 * 86400);
      }
      return core.bytesInUse();
    });
    expect(used[9] - used[0]).toBeLessThan(2000);
  });

  it('changes its label less often than a model that holds none, and finds more whole activities', async () => {
    const saved = segmenter.toJSON();
    const restless = await loadModel({ ...saved, model: { ...saved.model, liveSmoothing: 0 } });
    const { segments } = await restless.segment(later, { live: true });
    const f1Of = async (found) => (await scoreSegments(found, later.activities)).bySegment.f1;
    expect(expected.length).toBeLessThan(0.9 * segments.length);
    expect(await f1Of(expected)).toBeGreaterThan(await f1Of(segments));
  });

  it('carries on exactly from a saved state, and keeps recordings apart', () => {
    const steady = segmenter.live();
    let saved = segmenter.live();
    const recording = 'flat 2';
    for (const [at, { kind, ...event }] of events.slice(0, 300).entries()) {
      steady[kind](event);
      saved[kind]({ ...event, recording });
      saved.add({ action: 'fridge', start: event.time, recording: 'flat 3' });
      if (at % 7 === 0) saved = segmenter.live(JSON.parse(JSON.stringify(saved)));
      const { current, finished } = steady.advance(event.time);
      expect(saved.advance(event.time, { recording })).toEqual({
        current: { ...current, recording },
        finished: finished.map((segment) => ({ ...segment, recording })),
      });
    }
  });

  it('hands its state to a retrained model, in the middle of a long activity', async () => {
    const away = later.activities.intervals.find(({ action }) => action === 'away');
    const time = (away.start + away.end) / 2;
    const live = segmenter.live();
    for (const { kind, ...event } of events) if (event.time < time) live[kind](event);
    live.advance(time);
    const retrained = await trainSegmenter(later, later.activities, { timeOfDay: false });
    expect(retrained.live(live.toJSON()).advance(time + 60).current).toMatchObject({ label: 'away', start: time });
  });

  it('refuses a bad time and carries on', () => {
    const live = segmenter.live();
    const { time } = events[0];
    expect(live.start({ action: 'unheard of', time })).toBe(false);
    expect(() => live.start({ action: 'fridge', time: time * 1000 })).toThrow(/not milliseconds/);
    expect(() => live.advance(12)).toThrow(/not a date/);
    live.advance(time);
    expect(() => live.advance(time * 2)).toThrow(/unit of time/);
    expect(() => live.start({ action: 'fridge', time: 'noon' })).toThrow(/finite number or a Date/);
    expect(() => live.add({ action: 'fridge', start: time, end: time - 1 })).toThrow(/before its start/);
    expect(live.advance(time - 500).current).toMatchObject({ start: time, end: time });
  });
});
