// Finds where the table begins among the first rows of a sheet.
import { namesFor, type ReadOptions, ROLES } from '../common/options.js';
import { commonest, isTime, remembering } from '../values/kinds.js';
import { type TimeUnit, unitCalled } from '../values/units.js';
import { cleanCell } from './builder.js';
import { keyOf, kindOfName } from './names.js';

/** The header is looked for in this many rows. */
export const HEAD_ROWS = 120;
/** Wide tables show what they are well before their last column. */
const HEAD_COLUMNS = 60;

export interface Layout {
  /** The index of the header, or else of the first row of data. */
  top: number;
  hasHeader: boolean;
  /** How sure it is that these rows hold a table, to be compared item by item. */
  evidence: [knownNames: number, timeCells: number, wideRows: number];
}

export const filled = (row: readonly string[]) => row.map(cleanCell).filter(Boolean);

/** Rows of dashes, and code fences. */
export const isRule = (cells: string[]) =>
  cells.every((cell) => /^([-=_*:+\s]+|```\w*)$/.test(cell)) && cells.join('').length >= 3;

/** The time units in a row that holds nothing but units. */
export function unitsIn(row: readonly string[]): (TimeUnit | undefined)[] | undefined {
  const cells = filled(row);
  const units = row.map((cell) => unitCalled(cell.toLowerCase().replace(/[^\p{L}\d]/gu, '')));
  const isBracketed = cells.every((cell) => /^([([].*[)\]]|-)$/.test(cell));
  // A header may have a column that is called "s" or "d".
  const isHeader = !isBracketed && row.some((cell, at) => !units[at] && kindOfName(cell));
  const hasData = cells.some((cell) => isTime(cell) || /^\d/.test(cell));
  return (isBracketed || units.some(Boolean)) && !isHeader && !hasData ? units : undefined;
}

interface HeadRow {
  cells: string[];
  times: number;
  /** How many kinds of column it names. */
  known: number;
}

function describeRows(head: readonly string[][], options: ReadOptions): HeadRow[] {
  const names = ROLES.flatMap((role) => namesFor(role, options)).map(String);
  const given = new Set(names.filter((name) => !isTime(name)).map(keyOf));
  const classify = remembering((cell) => (isTime(cell) ? 0 : given.has(keyOf(cell)) ? cell : kindOfName(cell)));
  return head.map((row) => {
    const cells = filled(row.slice(0, HEAD_COLUMNS));
    // Prose has no cells.
    const kinds = cells.length > 1 ? cells.map(classify) : [];
    const times = kinds.filter((kind) => kind === 0).length;
    // A name beside a number is a row of data, or a detail of the export.
    return { cells, times, known: new Set(kinds.filter(Boolean)).size - (times > 0 ? 2 : 0) };
  });
}

/** The index of the first item with the highest score. */
const indexOfBest = (scores: number[]) => scores.indexOf(Math.max(...scores));

function findTop(rows: HeadRow[]): Omit<Layout, 'evidence'> {
  const named = indexOfBest(rows.map(({ known, cells }) => known + cells.length / (HEAD_COLUMNS + 1)));
  if (rows[named].known > 1) return { top: named, hasHeader: true };

  // Otherwise the header is what stands right above the first row of data.
  const usualTimes = commonest(rows.map(({ times }) => times).filter(Boolean)) ?? 1;
  const first = rows.findIndex(({ times }) => times >= Math.min(usualTimes, 2));
  if (first < 0) return { top: indexOfBest(rows.map(({ cells }) => cells.length)), hasHeader: true };
  const isWide = ({ cells }: HeadRow) => cells.length >= Math.max(2, rows[first].cells.length - 1);
  // Between them may stand rules, units, and rows of data that lack some values.
  const isBetween = (row: HeadRow) =>
    row.cells.every(isTime) || isRule(row.cells) || unitsIn(row.cells) || (row.times > 0 && isWide(row));
  const above = rows.findLastIndex((row, index) => index < first && !isBetween(row));
  const isHeader = above >= 0 && isWide(rows[above]);
  return isHeader ? { top: above, hasHeader: true } : { top: first, hasHeader: false };
}

export function findLayout(head: readonly string[][], options: ReadOptions): Layout {
  const rows = describeRows(head.length > 0 ? head.slice(0, HEAD_ROWS) : [[]], options);
  const { top, hasHeader } = findTop(rows);
  const known = hasHeader && rows[top].known > 1 ? rows[top].known : 0;
  const times = rows.reduce((sum, row) => sum + row.times, 0);
  return { top, hasHeader, evidence: [known, times, rows.filter(({ cells }) => cells.length > 1).length] };
}

/** The first of the readings with the most evidence. */
export function likeliest<Reading extends { layout: Layout }>(readings: readonly Reading[]): Reading {
  return readings.reduce((best, reading) => {
    const leads = reading.layout.evidence.map((count, index) => count - best.layout.evidence[index]);
    return (leads.find(Boolean) ?? 0) > 0 ? reading : best;
  });
}
