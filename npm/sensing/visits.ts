import { fromIntervalTable } from '../data/from-core.js';
import { secondsOf } from '../data/to-core.js';
import type { Data, Interval } from '../data/types.js';
import type { PositionTable, Zone } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { TempolearnError } from '../runtime/error.js';
import { yieldIfDue } from '../runtime/job.js';

/** Where someone was at a moment. `x` and `y` are in the same units as the zones. */
export interface Position {
  id: string | number;
  time: number | Date;
  x: number;
  y: number;
}

export interface PositionData extends Pick<Data, 'dates' | 'unit'> {
  positions: readonly Position[];
}

export interface VisitOptions {
  /** Named polygons. Without them, gates, stops and junctions are found in the positions. */
  zones?: Zone[];
  /**
   * Leaves out the people who are still in view at the end. Use it to learn with `ends`, which would take the end of
   * the film for their leaving.
   * @default false
   */
  finished?: boolean;
}

/** Data in which each person is a recording, and each visit to a zone is an interval named after the zone. */
export interface Visits extends Data {
  /** In order of start. */
  intervals: Interval[];
  zones: Zone[];
  /** The recordings of the people who were still in view at the end. */
  unfinished: string[];
}

/** The name of a person's recording: "person 7" for a numbered one, or else their own id. */
export const recordingOfPerson = (id: string | number) => (/^\d+$/.test(String(id)) ? `person ${id}` : String(id));

function toPositionTable(positions: readonly Position[]): PositionTable {
  const indices = new Map<string, number>();
  const indexOf = ({ id }: Position) => {
    if (id === undefined || id === null || id === '') return -1;
    const key = String(id);
    if (!indices.has(key)) indices.set(key, indices.size);
    return indices.get(key) as number;
  };
  const column = (read: (position: Position) => unknown) =>
    new Float64Array(positions.length).map((_, row) => {
      const value = read(positions[row]);
      return typeof value === 'number' ? value : Number.NaN;
    });
  const person = new Int32Array(positions.length).map((_, row) => indexOf(positions[row] ?? {}));
  return {
    people: Array.from(indices.keys(), recordingOfPerson),
    person,
    time: column((position) => secondsOf(position?.time)),
    x: column((position) => position?.x),
    y: column((position) => position?.y),
  };
}

/** As `findVisits`. Without `stillInView`, the people at the latest time of all are taken to be. */
export async function visitsOf(
  input: PositionData | readonly Position[],
  { zones, finished = false }: VisitOptions,
  stillInView?: (string | number)[],
): Promise<Visits> {
  const { positions, dates, unit } = (Array.isArray(input) ? { positions: input } : { ...input }) as PositionData;
  if (!Array.isArray(positions)) {
    throw new TempolearnError('invalid-data', 'Positions must be a list of { id, time, x, y }.');
  }
  const table = toPositionTable(positions);
  await yieldIfDue();
  const found = (await loadCore()).findVisits(table, zones);
  await yieldIfDue();
  const endTime = table.time.reduce((latest, time) => Math.max(latest, time), Number.NEGATIVE_INFINITY);
  const lastSeen = stillInView ?? positions.filter((_, row) => table.time[row] === endTime).map(({ id }) => id);
  const unfinished = new Set(lastSeen.map(recordingOfPerson));
  const intervals = fromIntervalTable(found.visits)
    .intervals.filter(({ recording = '' }) => !(finished && unfinished.has(recording)))
    .sort((first, second) => first.start - second.start);
  const hasDates = dates ?? positions[0]?.time instanceof Date;
  return {
    intervals,
    ...(hasDates && { dates: true }),
    ...(unit && { unit }),
    zones: found.zones,
    unfinished: [...unfinished],
  };
}

/** Turns people's positions, from any tracker, into their visits to zones. */
export const findVisits = (positions: PositionData | readonly Position[], options: VisitOptions = {}) =>
  visitsOf(positions, options);
