// A label for each recording.
import type { Roles } from '../columns/roles.js';
import { invalidFile } from '../common/errors.js';
import { columnList, listed, option, quote } from '../common/wording.js';
import { mergeRecordings, placeSpans, recognizeObserved, statedSpans } from '../parts/observed.js';
import { describeRecordings } from '../parts/recordings.js';
import { type Column, isEmpty, type Table } from '../table/table.js';
import type { Matcher, Recorded } from './match.js';

/** A table of names and labels alone has nothing to show whether its first row is a header. */
export function restoreFirstRow(table: Table, match: Matcher): void {
  if (table.isHeaderless || !table.columns.some(({ name }) => match(name) !== undefined)) return;
  table.rowNumbers.unshift(table.rowNumbers[0] - 1);
  table.columns = table.columns.map(({ name, cells }, index) => ({
    name: `column ${index + 1}`,
    cells: [name, ...cells],
  }));
}

export function labelByName(roles: Roles, data: Recorded, match: Matcher): string[] {
  const { table } = roles;
  const matches = ({ cells }: Column) => new Set(cells.map(match).filter((name) => name !== undefined)).size;
  const key = [...roles.called('recording', 'vagueRecording'), ...roles.free].reduce(
    (best, column) => (matches(column) > matches(best) ? column : best),
    roles.called('recording')[0] ?? roles.free[0] ?? table.columns[0],
  );
  if (!key || matches(key) === 0) {
    const example = data.intervals[0]?.recording;
    throw invalidFile(
      `No column names a recording of the data${example ? `, such as ${quote(example)}` : ''}. Add one that does, or a start and an end.`,
    );
  }
  roles.give('recording', key);
  recognizeObserved(roles, true);
  const others = roles.free.filter((column) => !isEmpty(column));
  roles.offer('label', roles.called('label')[0] ?? (others.length === 1 ? others[0] : undefined));
  const names = key.cells.map((cell) => match(cell) ?? `\0${cell}`);
  const spans = statedSpans(roles, names);
  if (!roles.first('label') && spans.size === 0)
    throw invalidFile(
      `No column was recognised as the label. Add one, or name one of ${columnList(table.columns)} with ${option('label')}.`,
    );
  roles.offer('group', roles.called('group', 'subject')[0]);
  for (const column of roles.free) roles.ignore(column, 'not the label');

  const described = describeRecordings(roles, names);
  // The user's own table is nearer the truth than the length of a video.
  for (const info of data.recordings) if (spans.has(info.recording)) info.observed = undefined;
  data.recordings = mergeRecordings([...data.recordings, ...placeSpans(spans, data.intervals, table.warnings)]);
  const unlabelled = new Set<string>();
  for (const item of [data.intervals, data.recordings].flat()) {
    const { label, group } = described.get(item.recording ?? '') ?? {};
    if (label) item.label = label;
    if (group) item.group = group;
    if (!item.label && roles.first('label')) unlabelled.add(item.recording ?? '');
  }
  const unknown = key.cells.filter((cell) => match(cell) === undefined);
  return [
    ...table.warnings,
    unlabelled.size > 0 && `It has no label for ${listed([...unlabelled], quote)}.`,
    unknown.length > 0 && `The data has no recording called ${listed(unknown, quote)}.`,
  ].filter((warning) => warning !== false);
}
