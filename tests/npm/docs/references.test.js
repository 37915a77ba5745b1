// docs/options.md and docs/cli.md are written from the code. To rewrite them: npx vitest run references --update
import { readFileSync } from 'node:fs';
import * as api from 'tempolearn';
import { expect, test } from 'vitest';
import { createProgram } from '../../../npm/cli/commands/program.js';
import { readOptionTable } from '../../../npm/files/common/options.js';
import { kebabCase } from '../../../npm/files/common/wording.js';
import * as coreTables from '../../../npm/generated/options.js';
import { projectPath } from '../support/cli.js';

const tables = Object.entries({ readOptions: readOptionTable, ...coreTables }).map(([name, options]) => ({
  name: name[0].toUpperCase() + name.slice(1),
  options,
}));

const code = (text) => `\`${text}\``;
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head, rows) => [head, head.map(() => '---'), ...rows].map(row).join('\n');
const page = (...paragraphs) => `${paragraphs.flat(2).filter(Boolean).join('\n\n')}\n`;
const linkTo = (name, file = '') => `[${name}](${file}#${name.toLowerCase()})`;
const shown = (value) => (value === undefined || String(value) === '' ? '' : code(value));

function optionCells({ name, type, isList, choices, range, help, default: usual, paper = usual }) {
  const values = [choices?.map(code).join(', ') ?? type, range].filter(Boolean).join(' ');
  const underPaper = String(paper) === String(usual) ? '' : `; paper: ${shown(paper)}`;
  return [code(name), isList ? `${values}, or a list` : values, `${shown(usual) || 'unset'}${underPaper}`, help];
}

const sameOption = (a, b) => String(optionCells(a)) === String(optionCells(b));

/** The largest other table that this one holds whole, then the next among what is left, and so on. */
function partsOf(options, candidates, isSame) {
  const parts = [];
  let rest = options;
  for (const part of candidates.toSorted((a, b) => b.options.length - a.options.length)) {
    if (!part.options.every((option) => rest.some((own) => isSame(own, option)))) continue;
    parts.push(part.name);
    rest = rest.filter((own) => !part.options.some((option) => isSame(own, option)));
  }
  return { parts, rest };
}

test('docs/options.md matches the option tables', async () => {
  const sections = tables.map(({ name, options }) => {
    const smaller = tables.filter((other) => other.options.length < options.length);
    const { parts, rest } = partsOf(options, smaller, sameOption);
    return [
      `## ${name}`,
      parts.length > 0 && `All of ${parts.map((part) => linkTo(part)).join(', ')}${rest.length > 0 ? ', and:' : '.'}`,
      rest.length > 0 && table(['option', 'values', 'default', 'meaning'], rest.map(optionCells)),
    ];
  });
  await expect(
    page(
      '# Options',
      'The [API reference](api.md) says which function takes which table. On the [command line](cli.md) the names are ' +
        'in kebab-case. "paper" gives the value under `preset: \'paper\'`. An unknown option is an error.',
      sections,
    ),
  ).toMatchFileSnapshot(projectPath('docs/options.md'));
});

function commandSections(command, path) {
  if (command.commands.length > 0)
    return command.commands.flatMap((sub) => commandSections(sub, [...path, sub.name()]));
  const flags = command.options.filter(({ long, negate }) => long !== '--json' && !negate);
  const isFlagOf = (flag, option) =>
    flag.long === `--${kebabCase(option.name)}` && flag.description.startsWith(option.help);
  const { parts, rest } = partsOf(flags, tables, isFlagOf);
  const rows = [
    ...command.registeredArguments
      .filter((each) => each.description)
      .map((each) => [code(each.name()), each.description]),
    ...rest.map((flag) => [code(flag.flags), flag.description]),
  ];
  return [
    `## ${path.join(' ')}`,
    `${code(`tempolearn ${path.join(' ')} ${command.usage()}`)}`,
    command.description(),
    rows.length > 0 && table(['argument', 'meaning'], rows),
    parts.length > 0 && `Takes the flags of ${parts.map((part) => linkTo(part, 'options.md')).join(', ')}.`,
  ];
}

test('docs/cli.md matches the commands', async () => {
  await expect(
    page(
      '# Command line',
      'Every command prints tables for people, or with `--json` one JSON value. Progress and warnings go to stderr, ' +
        'and a failure exits with a status other than 0. Output files are replaced atomically, and an input is never ' +
        'overwritten. Flags are the [options](options.md) in kebab-case; repeat a flag to give a list. ' +
        '`tempolearn COMMAND --help` lists them all.',
      commandSections(createProgram(), []),
    ),
  ).toMatchFileSnapshot(projectPath('docs/cli.md'));
});

test('docs/api.md names everything that the package exports', () => {
  const reference = readFileSync(projectPath('docs/api.md'), 'utf8');
  expect(Object.keys(api).filter((name) => !new RegExp(`\`${name}[(\`]`).test(reference))).toEqual([]);
});
