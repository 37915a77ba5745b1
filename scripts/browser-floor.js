// Checks that a bundle runs in the oldest Safari that has WebAssembly SIMD, which many school iPads still use.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { stop } from './shell.js';

const OLDEST_SAFARI = 16.4;
/** For the bundlers, which lower newer syntax. */
export const browserTarget = [`safari${OLDEST_SAFARI}`, 'node20.19'];

/** @typedef {import('@mdn/browser-compat-data').Identifier} Identifier */

/** @param {Identifier} feature */
function isTooNew({ __compat: facts }) {
  const [latest] = [facts?.support.safari_ios ?? []].flat();
  return latest !== undefined && !(Number.parseFloat(String(latest.version_added).replace('≤', '')) <= OLDEST_SAFARI);
}

/**
 * The calls in this code of functions such as `Map.groupBy` that came later, by MDN's tables, unless the code tests
 * for them. Methods cannot be told from their text; the `lib` of tsconfig.json keeps newer ones out of our own source.
 * @param {string} code
 */
export function newerCalls(code) {
  /** @type {import('@mdn/browser-compat-data').CompatData} */
  const { api, javascript } = createRequire(import.meta.url)('@mdn/browser-compat-data');
  const calls = new Set(code.match(/(?<![\w$.])[A-Z]\w+\.\w+(?=\()/g));
  return [...calls].filter((call) => {
    const [owner, name] = call.split('.');
    const feature = javascript.builtins[owner]?.[name] ?? api[owner]?.[`${name}_static`];
    return feature !== undefined && isTooNew(feature) && !code.includes(`${call}&&`);
  });
}

/** @param {string} path */
export function checkBrowserFloor(path) {
  const calls = newerCalls(readFileSync(path, 'utf8'));
  if (calls.length > 0) stop(`${path} calls ${calls.join(', ')}, which Safari ${OLDEST_SAFARI} lacks.`);
}
