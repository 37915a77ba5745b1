import type { FileSummary, Role, roleOptions } from 'tempolearn';
import { Select } from '../controls/index.js';
import type { OwnFiles } from '../engine/data.js';
import { texts } from '../texts/own-data.js';
import type { Correction } from './engine.js';

type Options = OwnFiles['options'];

const ROLES = Object.keys(texts.roles) as Role[];
const ROWS_SHOWN = 4;

const isAside = (role: Role) => role === 'attribute' || role === 'ignored';

/** Roles that any number of columns can have. Any other moves to the column that is given it. */
const isShared = (role: Role) => role === 'recording' || isAside(role);

interface ColumnsProps {
  file: FileSummary;
  roleOptions: typeof roleOptions;
  isSignals?: boolean;
  onChange: (change: Options) => void;
}

export function Columns({ file: { columns, firstRows }, roleOptions, isSignals, onChange }: ColumnsProps) {
  const roleNames = Object.values({ ...texts.roles, ...(isSignals && texts.signals.roles) });
  function assign(name: string, from: Role, to: Role) {
    const others = (role: Role) =>
      columns.filter((column) => column.role === role && column.name !== name).map((column) => column.name);
    const left = others(from);
    onChange({
      [roleOptions[from]]: left.length > 0 ? left : null,
      [roleOptions[to]]: isShared(to) ? [...others(to), name] : name,
    });
  }
  return (
    <div class="columns">
      <table>
        <caption class="note">{texts.columns}</caption>
        <thead>
          <tr>
            {columns.map(({ name, role, reason }, index) => (
              <th key={index} scope="col" class={isAside(role) ? '' : 'used'} title={reason}>
                <Select
                  label={texts.roleOf(name)}
                  options={roleNames}
                  value={ROLES.indexOf(role)}
                  onChange={(chosen) => assign(name, role, ROLES[chosen])}
                />
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {firstRows.slice(0, ROWS_SHOWN).map((cells, row) => (
            <tr key={row}>
              {columns.map((_, index) => (
                <td key={index}>{cells[index]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** What a file leaves open beyond its columns. */
export function ReadingOptions({ draft, onCorrect }: { draft: OwnFiles; onCorrect: (change: Correction) => void }) {
  const { files, options } = draft;
  const onChange = (change: Options) => onCorrect({ options: change });
  const names = Object.fromEntries(files.map(({ name }) => [name, name]));
  const { shape: shapes, ...others } = texts.choices;
  const lists = { ...others, ...(files.length > 1 && { labels: names }) };
  const shapeNames = [undefined, ...Object.keys(shapes)] as (Options['shape'] | 'signals')[];
  const setShape = (shape: (typeof shapeNames)[number]) =>
    onCorrect({ isSignals: shape && shape === 'signals', options: { shape: shape === 'signals' ? undefined : shape } });
  return (
    <details class="reading-options">
      <summary>{texts.moreOptions}</summary>
      <div>
        {texts.options.shape}
        <Select
          label={texts.options.shape}
          options={[texts.automatic, ...Object.values(shapes)]}
          value={shapeNames.indexOf(draft.isSignals ? 'signals' : options.shape)}
          onChange={(chosen) => setShape(shapeNames[chosen])}
        />
      </div>
      {(Object.entries(lists) as [keyof typeof texts.options, Record<string, string>][]).map(([name, choices]) => {
        const values = [undefined, ...Object.keys(choices)];
        return (
          <div key={name}>
            {texts.options[name]}
            <Select
              label={texts.options[name]}
              options={[texts.automatic, ...Object.values(choices)]}
              value={values.indexOf(options[name] as string)}
              onChange={(chosen) => onChange({ [name]: values[chosen] })}
            />
          </div>
        );
      })}
      {(['sheet', 'encoding'] as const).map((name) => (
        <label key={name}>
          {texts.options[name]}
          <input
            type="text"
            placeholder={texts.automatic}
            defaultValue={String(options[name] ?? '')}
            onChange={({ currentTarget }) => onChange({ [name]: currentTarget.value || undefined })}
          />
        </label>
      ))}
      {files.length > 1 && (
        <label>
          {texts.options.joinFiles}
          <input
            type="checkbox"
            checked={options.joinFiles}
            onChange={() => onChange({ joinFiles: !options.joinFiles })}
          />
        </label>
      )}
    </details>
  );
}
