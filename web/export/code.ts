// Pieces of the Node programs that "copy as code" writes.
import type { DataSource } from '../engine/data.js';
import { SIGNAL_CUTTING } from '../engine/signals.js';

/** A value as JavaScript source. */
export function literal(value: unknown): string {
  if (typeof value === 'number') return String(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const keyOf = (key: string) => (/^[a-z]\w*$/i.test(key) ? key : `[${JSON.stringify(key)}]`);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return fields.length > 0
    ? `{ ${fields.map(([key, field]) => `${keyOf(key)}: ${literal(field)}`).join(', ')} }`
    : '{}';
}

/** A program that imports `names` from the package and runs `lines`. */
export const program = (names: string[], lines: string[]) =>
  [`import { ${[...names].sort().join(', ')} } from 'tempolearn';`, '', ...lines, ''].join('\n');

/** Likewise, with the page's data in `data`. The user's files are read from the folder that it runs in. */
export function programOn(source: DataSource, names: string[], lines: string[]): string {
  if ('kitchen' in source) {
    return program(
      [...names, 'simulate'],
      [`const data = await simulate('kitchen', ${literal(source.kitchen)});`, ...lines],
    );
  }
  const { labels, ...options } = source.options;
  const files = source.files.map(({ name }) => name).filter((name) => name !== labels);
  const settings = labels ? `{ ...${literal(options)}, labels: open(${literal(labels)}) }` : literal(options);
  const opened = `${literal(files)}.map(open), ${settings}`;
  const [readers, load] = source.isSignals
    ? [
        ['readSeries', 'learnSignals'],
        [
          `const signals = await readSeries(${opened});`,
          `const data = (await learnSignals(signals, ${literal(SIGNAL_CUTTING)})).encode(signals);`,
        ],
      ]
    : [['read'], [`const data = await read(${opened});`]];
  const open = 'const open = (name) => ({ name, content: readFileSync(name) });';
  return `import { readFileSync } from 'node:fs';\n${program([...names, ...readers], [open, ...load, ...lines])}`;
}
