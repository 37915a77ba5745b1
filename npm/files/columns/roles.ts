// Which column has which role: first as the options say, then as the format says.
import { ask } from '../common/errors.js';
import { type ColumnName, invalidOption, namesFor, type ReadOptions, ROLES, roleOptions } from '../common/options.js';
import type { ColumnSummary, Role, Shape } from '../common/types.js';
import { columnList, option, quote } from '../common/wording.js';
import { joinColumns } from '../table/keys.js';
import { ATTRIBUTE_PREFIX, keyOf, NAMES, type NameKind } from '../table/names.js';
import { type Column, isEmpty, type Table } from '../table/table.js';
import type { DecimalMark } from '../values/numbers.js';
import { Conventions } from './conventions.js';

/** Roles that any number of columns can have, so that naming one leaves the rest open. */
const OPEN_ROLES: Role[] = ['attribute', 'ignored'];

function findColumn({ columns }: Table, name: ColumnName): Column | undefined {
  const text = String(name).trim().normalize('NFC');
  return (
    (typeof name === 'number' ? undefined : columns.find((column) => column.name === text)) ??
    (/^\d+$/.test(text) ? columns[Number(text) - 1] : undefined) ??
    columns.find((column) => column.name.toLowerCase() === text.toLowerCase()) ??
    columns.find((column) => column.name === ATTRIBUTE_PREFIX + text) ??
    columns.find((column) => keyOf(text) !== '' && keyOf(column.name) === keyOf(text))
  );
}

/** A choice: its label, the roles that it gives, and any other options. `false` is one that does not apply. */
export type Answer = [label: string, roles: Partial<Record<Role, Column | Column[]>>, others?: ReadOptions] | false;

const MOST_CHOICES = 8;

export class Roles {
  readonly table: Table;
  readonly options: ReadOptions;
  readonly conventions: Conventions;
  /** The decimal mark that the table's times show, if they have one. */
  timesMark?: DecimalMark;
  readonly #columns = new Map<Role, Column[]>();
  readonly #taken = new Map<Column, ColumnSummary>();
  readonly #keys: Map<Column, string>;

  constructor(table: Table, options: ReadOptions, conventions = new Conventions(options.reading)) {
    this.conventions = conventions;
    this.table = table;
    this.options = options;
    this.#keys = new Map(table.columns.map((column) => [column, keyOf(column.name)]));
  }

  /** Gives the roles that the options and the format state. A column to keep or leave out may be in another table. */
  giveStated(others: readonly Table[] = []): void {
    const { table } = this;
    for (const role of ROLES) {
      for (const name of namesFor(role, this.options)) {
        const column = findColumn(table, name);
        if (column) this.give(role, column);
        else if (!OPEN_ROLES.includes(role) || !others.some((other) => findColumn(other, name))) {
          const subject = `No column is ${quote(String(name))}, which ${option(roleOptions[role])} names`;
          throw invalidOption(`${subject}. The columns are ${columnList(table.columns)}.`);
        }
      }
    }
    for (const column of this.free) {
      const role = column.name.startsWith(ATTRIBUTE_PREFIX) ? 'attribute' : column.role;
      if (role === 'ignored') this.ignore(column, 'not about what happened');
      else if (role && (OPEN_ROLES.includes(role) || !this.isNamed(role))) this.give(role, column);
      else if (role?.startsWith('observed')) this.ignore(column, 'not about what happened');
    }
  }

  of(role: Role): Column[] {
    return this.#columns.get(role) ?? [];
  }

  first(role: Role): Column | undefined {
    return this.of(role)[0];
  }

  /** Whether the options settle the role, perhaps by saying that no column has it. */
  isNamed(role: Role): boolean {
    return this.options[roleOptions[role]] === null || namesFor(role, this.options).length > 0;
  }

  /** Whether a column may still be found for the role. */
  lacks(role: Role): boolean {
    return !this.isNamed(role) && !this.first(role);
  }

  get statedShape(): Shape | undefined {
    return this.options.shape ?? this.table.shape;
  }

  /** A format that states the start accounts for its other columns too. */
  get areTimesStated(): boolean {
    return this.first('start')?.role === 'start';
  }

  /** Each row's recording, if a column says. */
  get recordingKeys(): string[] | undefined {
    return joinColumns(this.of('recording'));
  }

  get free(): Column[] {
    return this.table.columns.filter((column) => !this.#taken.has(column));
  }

  keyOf(column: Column): string {
    return this.#keys.get(column) ?? '';
  }

  isCalled(column: Column, kind: NameKind): boolean {
    return NAMES[kind].includes(this.keyOf(column));
  }

  /** The free columns that have one of the usual names and something in them, the best name first. */
  called(...kinds: NameKind[]): Column[] {
    const names = kinds.flatMap((kind) => NAMES[kind]);
    const rank = (column: Column) => names.indexOf(this.keyOf(column));
    return this.free.filter((column) => rank(column) >= 0 && !isEmpty(column)).sort((a, b) => rank(a) - rank(b));
  }

  give(role: Role, ...columns: (Column | undefined)[]): void {
    for (const column of columns) {
      if (!column || this.of(role).includes(column)) continue;
      this.#columns.set(role, [...this.of(role), column]);
      if (!this.#taken.has(column)) this.#taken.set(column, { name: column.name, role });
    }
  }

  /** Gives the role to the column, if it is still open. */
  offer(role: Role, column: Column | undefined): void {
    if (this.lacks(role)) this.give(role, column);
  }

  ignore(column: Column, reason: string): void {
    this.#taken.set(column, { name: column.name, role: 'ignored', reason });
  }

  /** Takes a role back from the columns that have it. */
  withdraw(role: Role, reason: string): void {
    for (const column of this.of(role)) this.ignore(column, reason);
    this.#columns.delete(role);
  }

  /** How an option should name the column: by position if its name is ours, is another's too, or looks like a flag. */
  #nameOf(column: Column): ColumnName {
    const isUsable =
      !this.table.isHeaderless &&
      findColumn(this.table, column.name) === column &&
      !/^-|^none$|\p{Cc}/u.test(column.name);
    return isUsable ? column.name : this.table.columns.indexOf(column) + 1;
  }

  /** The error that stops the reading with a question. The last answer is always kept. */
  ask(column: Column | undefined, text: string, answers: Answer[]): Error {
    const given = answers.filter((answer) => answer !== false);
    given.splice(MOST_CHOICES - 1, given.length - MOST_CHOICES);
    const choices = given.map(([label, roles, others]) => {
      const named = ROLES.flatMap((role) => {
        const names = [roles[role] ?? []].flat().map((one) => this.#nameOf(one));
        if (names.length > 0 && OPEN_ROLES.includes(role)) names.unshift(...namesFor(role, this.options));
        return names.length > 0 ? [[roleOptions[role], names.length > 1 ? names : names[0]]] : [];
      });
      return { label, options: { ...Object.fromEntries(named), ...others } };
    });
    return ask({ text, ...(column && { column: column.name }), choices });
  }

  summarize(): ColumnSummary[] {
    return this.table.columns.map((column) => this.#taken.get(column) ?? { name: column.name, role: 'attribute' });
  }
}
