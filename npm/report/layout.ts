import { sum } from './words.js';

export const FULL_WIDTH = { width: 880, fontSize: 14 };
export const HALF_WIDTH = { width: 430, fontSize: 12 };
export const THIRD_WIDTH = { width: 280, height: 250, fontSize: 12 };

/** From a round tenth below the lowest value up to 100%, so that charts side by side can share it. */
export function accuracyAxis(values: number[]) {
  const low = Math.min(0.9, Math.floor(Math.min(...values) * 10) / 10);
  return { yDomain: [low, 1] as [number, number], format: 'percent' as const };
}

const MOST_NAMES = 10;
const MOST_ARROWS = 16;
const MOST_LABELS_IN_MATRIX = 30;

/** The first arrows that a transition diagram has room for. */
export function fitInDiagram<Row extends { from: string; to: string }>(rows: Row[]): Row[] {
  const names = new Set<string>();
  return rows
    .filter(({ from, to }) => new Set([...names, from, to]).size <= MOST_NAMES && names.add(from).add(to))
    .slice(0, MOST_ARROWS);
}

/** The indices of the commonest labels, in their own order. */
export const fitInMatrix = (confusion: number[][]) =>
  [...confusion.keys()]
    .sort((a, b) => sum(confusion[b]) - sum(confusion[a]) || a - b)
    .slice(0, MOST_LABELS_IN_MATRIX)
    .sort((a, b) => a - b);

export const styleSheet = `
:root {
  color-scheme: light dark;
  --paper: #fffefb; --well: #f5f1e8; --line: #dcd5c4; --ink: #1d2230; --muted: #565c6b; --marker: #ffe999;
  font: 16px/1.5 system-ui, sans-serif;
  color: var(--ink);
  background: var(--paper);
}
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #12141c; --well: #1c202c; --line: #333949; --ink: #eceef4; --muted: #a9afbf; --marker: #5a4d14; }
}
body { max-width: 880px; margin: 0 auto; padding: 3rem 1.25rem; }
h1 { margin: 0.2rem 0 0.4rem; font-size: 2.2rem; line-height: 1.15; overflow-wrap: anywhere; }
h2 { margin: 0; font-size: 1.4rem; line-height: 1.25; }
p { margin: 0.6rem 0; }
a { color: inherit; }
code { font-size: 0.9em; white-space: nowrap; }
td mark { margin: 0 -0.3em; }
mark { padding: 0.1em 0.3em; border-radius: 0.25em; color: var(--ink); background: var(--marker); }
small { display: block; font-size: 0.78rem; color: var(--muted); }
nav { display: flex; flex-wrap: wrap; gap: 0.3rem 1.25rem; margin-top: 1.25rem; font-size: 0.9rem; color: var(--muted); }
section { margin-top: 2.75rem; padding-top: 1.25rem; border-top: 1px solid var(--line); }
.aside { margin: 0; font-size: 0.9rem; color: var(--muted); }
.findings, .side-by-side { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); }
.findings { gap: 0.75rem; margin: 1.5rem 0 1rem; padding: 0; list-style: none; }
.findings li { display: grid; grid-template-rows: auto 1fr auto; padding: 1rem; border-radius: 0.6rem; background: var(--well); }
.findings strong { font-size: 1.8rem; line-height: 1.25; }
.side-by-side { gap: 0 1.25rem; }
figure, .table { margin: 1.5rem 0 0; break-inside: avoid; }
figcaption, caption { margin-bottom: 0.4rem; font-size: 0.9rem; font-weight: 600; text-align: left; }
.tempolearn-chart { display: block; max-width: 100%; height: auto; }
.save { margin-left: 0.5em; font-size: 0.78rem; font-weight: 400; color: var(--muted); white-space: nowrap; }
.finding { margin-top: 2rem; break-inside: avoid; }
.finding figure { margin-top: 0.75rem; }
.finding .side-by-side { grid-template-columns: repeat(auto-fit, minmax(18rem, 1fr)); }
h3 { margin: 0; font-size: 1.05rem; overflow-wrap: anywhere; }
.references { padding-left: 1.2rem; font-size: 0.85rem; color: var(--muted); }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.4rem 0.3rem 0.4rem 0.7rem; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
th { font-weight: 400; }
th:first-child { padding-left: 0; text-align: left; white-space: normal; }
thead th { border-bottom-color: var(--muted); color: var(--muted); }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.4rem 1.5rem; font-size: 0.9rem; }
dt { color: var(--muted); }
dd { margin: 0; overflow-wrap: anywhere; }
@media print {
  body { padding: 0; }
  nav, .save { display: none; }
  h2, .aside, h2 ~ p { break-after: avoid; }
}`;
