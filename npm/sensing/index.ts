export type { Series, SeriesData, SeriesInput } from '../data/series.js';
export type {
  FramePoint,
  MotionOptions,
  PersonBox,
  SignalOptions,
  TrackerOptions,
  TrackerState,
  Zone,
} from '../generated/bindings.js';
export { type Pixels, type RawVideo, type RawVideoOptions, videoFrames } from './frames.js';
export {
  createMotionSensor,
  type DetectMotionOptions,
  detectMotion,
  type MotionReading,
  type MotionSensor,
  type MotionSensorOptions,
  type VirtualDetector,
} from './motion.js';
export { learnSignals, type SignalEncoder, type SignalEncoderOptions } from './signals.js';
export {
  type CreateTrackerOptions,
  createTracker,
  type Disturbance,
  feedVisits,
  seenBoxes,
  type TrackedFrame,
  type TrackedPerson,
  type TrackedVideo,
  type Tracker,
  type TrackPeopleOptions,
  trackPeople,
  type VisitEvent,
} from './tracker.js';
export { findVisits, type Position, type PositionData, type VisitOptions, type Visits } from './visits.js';
