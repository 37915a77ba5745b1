// Writes TypeScript for what the WebAssembly module says that it exposes.

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {'boolean' | 'number' | 'string'} type
 * @property {boolean} [isList]
 * @property {string[]} [choices]
 * @property {string} help
 * @property {string} range
 * @property {unknown} [default]
 * @property {unknown} [paper]
 *
 * @typedef {object} Declarations
 * @property {Record<string, string[]>} enums
 * @property {Record<string, Record<string, string>>} records
 * @property {Record<string, Option[]>} options
 * @property {Record<string, string[]>} functions The result's type, then those of the parameters.
 */

/** @param {unknown} value */
const literal = (value) =>
  JSON.stringify(value, (_, item) => (item === Infinity ? '<Infinity>' : item)).replaceAll('"<Infinity>"', 'Infinity');

/** @param {string[]} names */
const union = (names) => names.map(literal).join(' | ');

/** @param {Option} option */
function optionMember(option) {
  const element = option.choices ? union(option.choices) : option.type;
  const range = option.range ? ` A number ${option.range}.` : '';
  const fallback = option.default === undefined ? '' : ` @default ${literal(option.default)}`;
  const type = option.isList ? `${element} | ${element}[]` : element;
  return `  /** ${option.help}${range}${fallback} */\n  ${option.name}?: ${type};`;
}

/**
 * @template T
 * @param {Record<string, T>} entries
 * @param {(name: string, value: T) => string} write
 */
const lines = (entries, write) =>
  Object.entries(entries)
    .map(([name, value]) => write(name, value))
    .join('\n');

/** @param {Declarations} declarations */
export function typesSource({ enums, records, options, functions }) {
  /** @type {(name: string, type: string) => string} */
  const field = (name, type) => `  ${name}${type.endsWith('| undefined') ? '?' : ''}: ${type};`;
  /** @type {(name: string, types: string[]) => string} */
  const signature = (name, [result, ...parameters]) =>
    `  ${name}(${parameters.map((type, index) => `argument${index}: ${type}`).join(', ')}): ${result};`;
  return `import type { Handle, JobHandle } from '../runtime/handles.js';
${lines(enums, (name, values) => `export type ${name} = ${union(values)};`)}
${lines(records, (name, fields) => `export interface ${name} {\n${lines(fields, field)}\n}`)}
${lines(options, (name, table) => `export interface ${name} {\n${table.map(optionMember).join('\n')}\n}`)}
export interface Core {\n${lines(functions, signature)}\n}
`;
}

/** @param {Declarations} declarations */
export function optionTablesSource({ options }) {
  /** @type {(name: string, table: Option[]) => string} */
  const constant = (name, table) =>
    `export const ${name[0].toLowerCase()}${name.slice(1)}: OptionInfo[] = ${literal(table)};`;
  return `import type { OptionInfo } from '../runtime/options.js';\n${lines(options, constant)}\n`;
}
