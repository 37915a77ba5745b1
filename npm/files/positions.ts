// Tables of positions from other trackers: a time, an id and a point or a box in each row. MOT's format is one of them.

import type { Roles } from './columns/roles.js';
import { decimalMarkOf, readTimes } from './columns/times.js';
import { invalidFile } from './common/errors.js';
import { checkOptions, invalidOption, type ReadOptions } from './common/options.js';
import type { Source } from './common/types.js';
import { columnList, counted, option } from './common/wording.js';
import { tablesOf } from './formats/index.js';
import { withRoles } from './parts/summary.js';
import { type Column, cellError, wrongCell } from './table/table.js';
import { isMissing, parseNumber } from './values/numbers.js';

export interface ReadPositionOptions extends ReadOptions {
  /** Frames a second, to turn frame numbers into seconds. Without it, they are the times. */
  frameRate?: number;
  /** The point of a box that is the position. @default 'feet' */
  anchor?: 'feet' | 'centre';
}

/** The result of `readPositions`, which `findVisits` takes. */
export interface ReadPositionData {
  positions: { id: string; time: number; x: number; y: number }[];
  dates?: boolean;
  /** Present where frames were turned into seconds. */
  unit?: 'seconds';
  /** Whatever was skipped or assumed, in sentences. */
  warnings: string[];
}

/** What each column may be called, in lower case and without a unit in brackets or any punctuation. */
const HEADINGS = {
  frame: /^frames?(id|no|number|index|idx)?$/,
  id: /^((track(er|let)?|person|ped(estrian)?|object|obj|agent|animal|target)(id|no)?|id|identity|individual|subject|name|tag)$/,
  x: /^(pos(ition)?|cent(re|er|roid)|c)?x(pos(ition)?|cent(re|er|roid)|m|px)?$/,
  y: /^(pos(ition)?|cent(re|er|roid)|c)?y(pos(ition)?|cent(re|er|roid)|m|px)?$/,
  left: /^((bb(ox)?)?left|bb(ox)?x|xmin|x1)$/,
  top: /^((bb(ox)?)?top|bb(ox)?y|ymin|y1)$/,
  width: /^(bb(ox)?)?w(idth)?$/,
  height: /^(bb(ox)?)?h(eight)?$/,
  right: /^(right|xmax|x2)$/,
  bottom: /^(bottom|ymax|y2)$/,
  confidence: /^conf$/,
};
type Layout = Partial<Record<keyof typeof HEADINGS, Column>>;

function layoutOf(roles: Roles): Layout {
  const { columns, isHeaderless, warnings } = roles.table;
  const inOrder = (...names: (keyof Layout)[]) => Object.fromEntries(names.map((name, at) => [name, columns[at]]));
  if (!isHeaderless) {
    const plain = ({ name }: Column) => name.toLowerCase().replace(/[([].*[)\]]|[^a-z\d]/g, '');
    const entries = Object.entries(HEADINGS);
    return Object.fromEntries(entries.map(([kind, names]) => [kind, roles.free.find((one) => names.test(plain(one)))]));
  }
  if (columns.length === 4) {
    warnings.push('The table has no header, so its columns were taken for frame, id, x and y.');
    return inOrder('frame', 'id', 'x', 'y');
  }
  if (![6, 7, 9, 10].includes(columns.length)) return {};
  warnings.push("The table has no header, so it was taken for MOT's format: frame, id, left, top, width, height.");
  return inOrder('frame', 'id', 'left', 'top', 'width', 'height', 'confidence');
}

function positionsOf(roles: Roles, { frameRate, anchor }: ReadPositionOptions): ReadPositionData {
  const { table } = roles;
  roles.giveStated();
  const layout = layoutOf(roles);
  // Beside a width and a height, x and y are a corner, as in OpenCV and COCO.
  if (layout.width && layout.height && !layout.left && /^x$/i.test(layout.x?.name ?? '')) {
    table.warnings.push(
      'Took x and y for the top left corner of the box. If they are its centre, call them cx and cy.',
    );
    Object.assign(layout, { left: layout.x, top: layout.y });
  }
  const id = roles.first('recording') ?? layout.id;
  roles.offer('start', roles.called('time', 'start').find((column) => column !== layout.frame) ?? layout.frame);
  const isBox = layout.left && layout.top && ((layout.width && layout.height) || (layout.right && layout.bottom));
  if (!id || !roles.first('start') || !(isBox || (layout.x && layout.y))) {
    throw invalidFile(
      `Positions need a time or frame, an id, and x and y (or left, top, width and height), but the columns are ` +
        `${columnList(table.columns)}. Give them those names in a header, or name the time with ${option('start')} ` +
        `and the id with ${option('recording')}.`,
    );
  }

  const { start: times, dates } = readTimes(roles);
  const framesASecond = roles.first('start') === layout.frame ? frameRate : undefined;
  const { x, y, left, top, width, height, right, bottom, confidence } = layout;
  const mark = decimalMarkOf(
    roles,
    [x, y, left, top].filter((column) => column !== undefined),
  );
  const read = (column: Column | undefined, row: number) => {
    const value = parseNumber(column?.cells[row] ?? '', mark);
    if (!column || Number.isFinite(value) || isMissing(column.cells[row])) return value;
    throw wrongCell(table, row, column, 'a number');
  };
  const pointAt = (row: number) => {
    if (!isBox) return { x: read(x, row), y: read(y, row) };
    const across = width ? read(width, row) : read(right, row) - read(left, row);
    const down = height ? read(height, row) : read(bottom, row) - read(top, row);
    return { x: read(left, row) + across / 2, y: read(top, row) + (anchor === 'centre' ? down / 2 : down) };
  };

  if (id.cells.length > 0 && id.cells.every((cell) => parseNumber(cell) === -1)) {
    throw cellError(table, 0, id, 'every id is -1, so these are detections. Use the output of a tracker.');
  }
  const positions = id.cells.flatMap((cell, row) => {
    const point = pointAt(row);
    // MOT's marked boxes have a 0 where they are to be ignored.
    const isUsable = !isMissing(cell) && Number.isFinite(point.x + point.y) && read(confidence, row) !== 0;
    return isUsable ? { id: cell.replace(/^(\d+)\.0+$/, '$1'), time: times[row] / (framesASecond ?? 1), ...point } : [];
  });
  const skipped = id.cells.length - positions.length;
  if (skipped > 0)
    table.warnings.push(`Skipped ${counted(skipped, 'row')} with no id, no position or a confidence of 0.`);
  return {
    positions,
    ...(dates && { dates }),
    ...(framesASecond && { unit: 'seconds' as const }),
    warnings: table.warnings,
  };
}

/**
 * Reads a table with a time or frame, an id, and x and y or a box. Without a header, four columns are frame, id, x and
 * y, and more are MOT's format. The options `start` and `recording` name the columns of the time and the id.
 */
export async function readPositions(source: Source, options: ReadPositionOptions = {}): Promise<ReadPositionData> {
  const { frameRate, anchor, ...readOptions } = options;
  checkOptions(readOptions);
  if (frameRate !== undefined && !(frameRate > 0 && Number.isFinite(frameRate))) {
    throw invalidOption(`frameRate is ${frameRate}; it must be a number above 0.`);
  }
  if (![undefined, 'feet', 'centre'].includes(anchor)) throw invalidOption('anchor must be feet or centre.');
  const ownOptions: ReadOptions = { ...readOptions, end: null, duration: null };
  const parts: ReadPositionData[] = [];
  for await (const { table, name } of tablesOf(source, readOptions, { isPlain: true })) {
    parts.push(await withRoles(table, name, ownOptions, (roles) => positionsOf(roles, options)));
  }
  if (parts.length === 1) return parts[0];
  throw invalidFile(
    `Positions come from one table, since ids repeat between them. Give one file, or ${option('sheet')}.`,
  );
}
