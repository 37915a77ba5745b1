// The package's messages name options of its API. On the page they name the controls that stand for those.
import { texts as mining } from './mining.js';
import { texts as ownData } from './own-data.js';
import { texts as shell } from './shell.js';

const { roles, options, choices } = ownData;

const COLUMN_ROLES = {
  ...roles,
  subjectColumn: roles.subject,
  stateColumn: roles.state,
  dateColumn: roles.date,
  attributeColumn: roles.attribute,
  ignoreColumn: roles.ignored,
};

const SLIDERS = { maxSize: mining.size, minSupport: mining.minSupport, minRecordings: mining.minShare };

const CONTROLS = new Map([
  ...Object.entries(COLUMN_ROLES).map(([name, role]) => [name, `the role “${role}”`] as const),
  ...Object.entries(options).map(([name, label]) => [name, `“${label}” (under “${ownData.moreOptions}”)`] as const),
  ...Object.entries({ ...SLIDERS, window: shell.window.label, windowFactor: shell.window.label }).map(
    ([name, label]) => [name, `“${label}”`] as const,
  ),
]);

const UNITS = new Map(Object.entries(choices.timeUnit));

export const withControlNames = (message: string) =>
  message
    .replace(/ \(option \w+\)/g, '')
    .replace(/(?<=\(--time-unit\) to )[a-z-]+/g, (unit) => UNITS.get(unit) ?? unit)
    .replace(/the (\w+) option \(--[a-z-]+\)/g, (whole, name) => CONTROLS.get(name) ?? whole)
    .replace(/\boption (\w+)|(?<= or )(min[A-Z]\w+)/gi, (whole, name, other) => CONTROLS.get(name ?? other) ?? whole)
    .replace(/the signals command,? or readSeries/g, `“${choices.shape.signals}”, under “${options.shape}”`);
