// What the rows of a table amount to, whatever its shape.
import { checkLimit } from '../common/limits.js';

export interface Spans {
  actions: ArrayLike<string>;
  starts: ArrayLike<number>;
  ends: ArrayLike<number>;
  /** The row that gives each its recording, subject and attributes; without this, the one with its own index. */
  rows?: ArrayLike<number>;
}

export class SpanList implements Spans {
  readonly actions: string[] = [];
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  readonly rows: number[] = [];

  /** Returns the span's index, so that its end can be set later. */
  add(action: string, start: number, end: number, row: number): number {
    this.actions.push(action);
    this.starts.push(start);
    this.ends.push(end);
    checkLimit('rows', this.rows.push(row), 'intervals');
    return this.rows.length - 1;
  }
}
