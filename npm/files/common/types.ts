import type { Data, Interval } from '../../data/types.js';
import type { Format } from './formats.js';

export type { Format };

/** Text, bytes, a Blob or File, or a stream of text or bytes. */
export type Content =
  | string
  | ArrayBuffer
  | ArrayBufferView
  | Blob
  | ReadableStream<Uint8Array | string>
  | AsyncIterable<Uint8Array | string>;

/** A file's content, with or without the name that messages and recordings should call it by. */
export type Source = Content | { name: string; content: Content };

export const SHAPES = ['intervals', 'log', 'samples'] as const;
/** A row for each interval, a row for each change of state, or a row for each sample. */
export type Shape = (typeof SHAPES)[number];

/** The roles of columns that say when a recording was watched. */
export const OBSERVED_ROLES = ['observedStart', 'observedEnd', 'observedDuration'] as const;

/** What a column was taken for. */
export type Role =
  | 'action'
  | 'start'
  | 'end'
  | 'duration'
  | 'recording'
  | 'label'
  | 'group'
  | 'subject'
  | 'state'
  | 'date'
  | (typeof OBSERVED_ROLES)[number]
  | 'attribute'
  | 'ignored';

/** How one column was read. */
export interface ColumnSummary {
  /** As the options should name it. */
  name: string;
  /** Its first role, if it has several. */
  role: Role;
  /** Why it was ignored, unless the options said so. */
  reason?: string;
}

/** How one file, or one sheet of a workbook, was read. */
export interface FileSummary {
  /** The file's name, if it came with one. */
  name?: string;
  /** The sheet's name, in a workbook. */
  sheet?: string;
  /** What wrote the file, as far as that shows. */
  format: Format;
  /** What a row was taken for. */
  shape: Shape;
  /** In the file's order. */
  columns: ColumnSummary[];
  /** The first few rows as text, a cell for each column. */
  firstRows: string[][];
  /** Columns with one value in each recording, which could be named as the label. */
  labelCandidates: string[];
  /** How many intervals came from it. */
  intervals: number;
}

/** What `read` understood. */
export interface ReadSummary {
  /** How many recordings there are. */
  recordings: number;
  /** As read, duplicates included. */
  intervals: number;
  /** How many different actions there are. */
  actions: number;
  /** Whatever was skipped, merged or assumed, in sentences. */
  warnings: string[];
  /** In the order given. */
  files: FileSummary[];
}

/** The result of `read`, which every other function takes as data. */
export interface ReadData extends Data {
  /** In the order of the files and their rows. */
  intervals: Interval[];
  /** How the files were read. */
  summary: ReadSummary;
}
