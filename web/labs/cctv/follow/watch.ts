// In the worker: follows the people of one run of frames, and asks a model about each.
import {
  feedVisits,
  type Interval,
  type LivePredictor,
  type Position,
  type RuleModel,
  seenBoxes,
  type TrackedPerson,
  type Tracker,
  type VisitEvent,
} from 'tempolearn';
import { forecastOf } from '../../../rules/summaries.js';
import type { Reason } from '../../../texts/rules.js';
import type { Shot } from '../video/use-player.js';

const LONGEST_TRAIL = 60;
/** Of the latest positions, in which zones can be found. */
const MOST_POSITIONS = 20_000;

interface Prediction {
  /** Missing if they are expected to leave. */
  zone?: string;
  probability: number;
  seconds?: number;
  reason?: Reason;
}

interface Person {
  number: number;
  trail: [x: number, y: number][];
  events: VisitEvent[];
  next?: Prediction;
  /** The text of their latest alert. */
  alert?: string;
}

function visitsOf({ number, events }: Person): Interval[] {
  return events.flatMap((start, at) => {
    if (start.type !== 'start') return [];
    const end = events.slice(at).find((event) => event.type === 'end' && event.action === start.action) ?? start;
    const [from, to] = [start, end].map(({ time }) => Number(time.toFixed(2)));
    return { recording: `person ${number}`, action: start.action, start: from, end: to };
  });
}

export class Watch {
  positions: Position[] = [];
  readonly #people = new Map<string, Person>();
  readonly #tracker: Tracker;
  readonly #peopleBefore: number;
  #live?: LivePredictor;

  constructor(tracker: Tracker, peopleBefore: number) {
    this.#tracker = tracker;
    this.#peopleBefore = peopleBefore;
  }

  /** The new model is told what the people in view have done so far. */
  use(model: RuleModel | undefined): void {
    const live = model?.live();
    if (live) for (const { events } of this.#people.values()) feedVisits(live, events);
    // Their alerts so far were raised by the model before.
    live?.alerts();
    this.#live = live;
  }

  close(): void {
    this.#tracker.close();
  }

  see({ take, pixels, time }: Shot) {
    const frame = this.#tracker.push(pixels, time);
    for (const { id, recording } of frame.people) {
      if (this.#people.has(recording)) continue;
      this.#people.set(recording, { number: this.#peopleBefore + id, trail: [], events: [] });
    }
    for (const { id, time, x, y } of seenBoxes(frame)) {
      const person = [...this.#people.values()].find(({ number }) => number === this.#peopleBefore + id);
      if (person) person.trail = [...person.trail.slice(1 - LONGEST_TRAIL), [x, y]];
      this.positions.push({ id, time, x, y });
    }
    if (this.positions.length > 2 * MOST_POSITIONS) this.positions = this.positions.slice(-MOST_POSITIONS);
    const { hits, visits } = this.#note(frame.events);
    const alerts = frame.people.flatMap((person) => this.#foresee(person, time));
    const people = frame.people.map(({ recording, left, top, width, height, hidden }) => {
      const { number, trail, events, next, alert } = this.#people.get(recording) as Person;
      const box = {
        x: left / take.width,
        y: top / take.height,
        width: width / take.width,
        height: height / take.height,
      };
      const count = (type: string, zone: string) =>
        events.filter((e) => e.type === type && 'action' in e && e.action === zone).length;
      const route = events.flatMap((event) => (event.type === 'start' ? event.action : []));
      const zones = route.filter((zone) => count('start', zone) > count('end', zone));
      return { number, box, hidden, trail, route, zones, next, alert };
    });
    return { state: frame.state, people, hits, visits, alerts };
  }

  /** Scores each step against what was expected before it, and gives the visits of those who have left. */
  #note(events: VisitEvent[]) {
    const hits: boolean[] = [];
    const visits: Interval[] = [];
    for (const event of events) {
      const person = this.#people.get(event.recording) as Person;
      person.events.push(event);
      if (event.type === 'end') continue;
      if (person.next) hits.push(person.next.zone === (event.type === 'start' ? event.action : undefined));
      person.next = undefined;
      if (event.type !== 'finish') continue;
      visits.push(...visitsOf(person));
      this.#people.delete(event.recording);
    }
    if (this.#live) feedVisits(this.#live, events);
    return { hits, visits };
  }

  /** Brings a person's prediction up to date, and gives their new alerts. Time stands still for one who is hidden. */
  #foresee({ recording, hidden }: TrackedPerson, time: number) {
    const person = this.#people.get(recording) as Person;
    if (!this.#live || hidden || person.events.length === 0) return [];
    // A question is about what came before its time, so this one comes just after the frame.
    const now = time + 1e-3;
    const { outcomes, reason, wait } = forecastOf(this.#live.predict(now, { recording }));
    const zone = outcomes[0].intervals.at(0)?.action;
    person.next = { zone, probability: outcomes[0].probability, seconds: zone ? wait?.median : undefined, reason };
    const alerts = this.#live.alerts(now, { recording });
    person.alert = alerts.at(-1)?.text ?? person.alert;
    return alerts.map(({ time, text }) => ({ person: person.number, time, text }));
  }
}

export type Seen = ReturnType<Watch['see']>;
export type SeenPerson = Seen['people'][number];
