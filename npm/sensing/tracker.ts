import type { PersonBox, TrackerOptions, TrackerState, Zone } from '../generated/bindings.js';
import type { LiveFeed } from '../live/types.js';
import { loadCore } from '../runtime/core.js';
import { release } from '../runtime/handles.js';
import { bytesOf, type FrameSize, type Pixels, type RawVideo, type RawVideoOptions, videoFrames } from './frames.js';
import { recordingOfPerson, type VisitOptions, type Visits, visitsOf } from './visits.js';

export interface CreateTrackerOptions extends TrackerOptions, FrameSize {
  /** Named polygons, whose visits are reported as events. Their corners are shares of the frame's width and height. */
  zones?: Zone[];
}

export interface TrackedPerson extends PersonBox {
  /** Their name in events and intervals, such as "person 7". */
  recording: string;
}

/** A visit to the zone `action` starts or ends, or the person has left for good. */
export type VisitEvent = { recording: string; time: number } & (
  | { type: 'start' | 'end'; action: string }
  | { type: 'finish' }
);

/** What the tracker made of one frame. */
export interface TrackedFrame {
  time: number;
  /** In any state but `tracking`, it is learning the scene, and nobody is seen. */
  state: TrackerState;
  /** Everyone in view, by id. An id that is no longer here has left for good. */
  people: TrackedPerson[];
  /** Boxes of earlier frames that are known only now: a newcomer's first steps, and the way of one who was hidden. */
  hindsight: PersonBox[];
  /** In order of time for each person. Like `hindsight`, they may date from earlier frames. */
  events: VisitEvent[];
}

/** Follows people in the frames of one fixed camera. It keeps nothing of those who have left. */
export interface Tracker {
  /** Takes the next frame. Without a time in seconds, frames are counted at `frameRate`. */
  push(pixels: Pixels, time?: number): TrackedFrame;
  /** The latest frame, row by row: 255 where it differs from the background, else 0. */
  mask(): Uint8Array;
  /** Frees its memory now, rather than at the next garbage collection. It cannot be used afterwards. */
  close(): void;
}

/** A tracker that takes frames one at a time, as a canvas or a camera gives them. */
export async function createTracker(options: CreateTrackerOptions): Promise<Tracker> {
  const { width, height, zones = [], ...trackerOptions } = { ...options };
  const core = await loadCore();
  const tracker = core.createTracker({ width, height, zones }, trackerOptions);
  const names = zones.map(({ name }) => name);
  return {
    push(pixels, time) {
      const frame = core.trackFrame(tracker, bytesOf(pixels), time);
      return {
        ...frame,
        people: frame.people.map((box) => ({ ...box, recording: recordingOfPerson(box.id) })),
        events: frame.events.map(({ type, person, zone, time }) => {
          const shared = { recording: recordingOfPerson(person), time };
          return type === 'finish' ? { type, ...shared } : { type, action: names[zone], ...shared };
        }),
      };
    },
    mask: () => core.trackerMask(tracker),
    close: () => release(tracker),
  };
}

/** Passes a frame's events on to a live model, which then has a history for each person in view. */
export function feedVisits(live: LiveFeed, events: readonly VisitEvent[]): void {
  for (const event of events) {
    const { recording, time } = event;
    if (event.type === 'finish') live.finish({ recording });
    else live[event.type]({ action: event.action, recording, time });
  }
}

/** The boxes of a frame that belong in a record: those of earlier frames, and those of the people who are seen. */
export const seenBoxes = ({ hindsight, people }: TrackedFrame): PersonBox[] => [
  ...hindsight,
  ...people.filter(({ hidden }) => !hidden).map(({ recording, ...box }) => box),
];

export interface TrackPeopleOptions extends TrackerOptions, RawVideoOptions, VisitOptions {}

/** A stretch of a film in which nobody could be seen. */
export interface Disturbance {
  state: Exclude<TrackerState, 'starting' | 'tracking'>;
  start: number;
  end: number;
}

export interface TrackedVideo extends Visits {
  frames: number;
  /** How many people were followed. */
  people: number;
  /** Each person in each frame, by frame and then by id. */
  boxes: PersonBox[];
  disturbances: Disturbance[];
}

/** Follows everyone through raw video, and gives their boxes and their visits to zones. */
export async function trackPeople(video: RawVideo, options: TrackPeopleOptions): Promise<TrackedVideo> {
  const { pixelFormat, signal, finished, ...trackerOptions } = { ...options };
  const tracker = await createTracker(trackerOptions);
  const boxes: PersonBox[] = [];
  const disturbances: Disturbance[] = [];
  let frames = 0;
  let latest: TrackedFrame | undefined;
  try {
    for await (const pixels of videoFrames(video, options)) {
      const frame = tracker.push(pixels);
      const { state, time } = frame;
      if (state !== 'starting' && state !== 'tracking') {
        if (state !== latest?.state) disturbances.push({ state, start: time, end: time });
        disturbances[disturbances.length - 1].end = time;
      }
      boxes.push(...seenBoxes(frame));
      latest = frame;
      frames++;
    }
  } finally {
    tracker.close();
  }
  boxes.sort((first, second) => first.frame - second.frame || first.id - second.id);
  const stillInView = latest?.people.map(({ id }) => id);
  const visits = await visitsOf({ positions: boxes, unit: 'seconds' }, { zones: options.zones, finished }, stillInView);
  return { ...visits, frames, people: new Set(boxes.map(({ id }) => id)).size, boxes, disturbances };
}
