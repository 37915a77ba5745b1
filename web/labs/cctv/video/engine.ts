import {
  createMotionSensor,
  type Interval,
  intervalsToCsv,
  learnRules,
  loadModel,
  type MotionSensorOptions,
  type RuleModel,
  simulate,
} from 'tempolearn';
import { rememberLast } from '../../../engine/remember.js';
import type { Run } from '../../../engine/service.js';
import type { Problem } from '../../../rules/streams.js';
import { forecastOf, summaryOf } from '../../../rules/summaries.js';

/** Motion in a detector. It has no end while it is going on. */
export type Sighting = Omit<Interval, 'end'> & { end?: number };

/** One unbroken run of frames. */
interface Take extends MotionSensorOptions {
  id: number;
}

const EXAMPLE = { walkers: 300, oncoming: 0.2 };
/** The highlighter's yellow, as the four bytes of a pixel. */
const MOVED = new Uint32Array(Uint8Array.of(255, 213, 74, 255).buffer)[0];

const sensorOf = rememberLast(({ id, ...options }: Take) => createMotionSensor(options));

export const videoEngine = {
  example: async (seed: number) => (await simulate('cctv', { ...EXAMPLE, seed })).scene,

  async sense({ take, pixels, time }: { take: Take; pixels: Uint8ClampedArray; time: number }) {
    const sensor = await sensorOf(take);
    const readings = sensor.push(pixels, time);
    const mask = new ImageData(take.width, take.height);
    const painted = new Uint32Array(mask.data.buffer);
    sensor.mask().forEach((moved, at) => {
      if (moved) painted[at] = MOVED;
    });
    return { readings, mask };
  },

  async learn({ rows, options }: { rows: Sighting[]; options: Problem['options'] }, run: Run) {
    const model = await learnRules(rows, { ...options, ...run });
    return { rows, options, summary: summaryOf(model), json: JSON.stringify(model) };
  },

  async expect({ json, intervals }: { json: string; intervals: Sighting[] }) {
    const live = ((await loadModel(json)) as RuleModel).live();
    for (const { action, start, end } of intervals) {
      if (end === undefined) live.start({ action, time: start });
      else live.add({ action, start, end });
    }
    return forecastOf(live.predict());
  },

  csv: (rows: Sighting[]) => intervalsToCsv(rows),
};
