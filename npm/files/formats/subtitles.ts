// SubRip and WebVTT: each cue is a line of times and the text below it. The parsers on npm are made for showing
// subtitles, and drop cues that have no length or faulty times without a word.
import { htmlUnescape } from 'escape-goat';
import { invalidFile } from '../common/errors.js';
import { namesFor, type ReadOptions } from '../common/options.js';
import { option, quote } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import type { Table } from '../table/table.js';
import { isFreeText } from '../values/kinds.js';

const TIME = String.raw`(?:(\d+):)?(\d\d?):(\d\d)[.,](\d{1,3})`;
const TIMES = new RegExp(String.raw`^\s*${TIME}\s*-->\s*${TIME}(?:\s|$)`);
/** The action of a cue with no speaker, if its text is none. */
const UNNAMED = 'subtitle';

export const isWebVtt = (head: string) => /^\s*WEBVTT/.test(head);
export const isSubRip = (head: string) => /^\s*\d+:\d\d:\d\d[.,]\d+ *--> *\d/m.test(head.slice(0, 1000));

const secondsOf = ([hours = '0', minutes, seconds, decimals]: string[]) =>
  `${Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)}.${decimals}`;

/** Without tags such as <i> and <00:01.000>, and SubRip's {\an8}. */
const withoutMarkup = (text: string) =>
  htmlUnescape(text.replace(/<\/?[a-z\d][^<>]*>|\{\\[^{}]*\}/gi, '').replaceAll('&nbsp;', ' '));

export function readSubtitles(text: string, options: ReadOptions): Table {
  const builder = new TableBuilder();
  const lines = text.split('\n');
  const isTimes = (line = '') => line.includes('-->') && /^\s*\d/.test(line);
  const isCueNumber = (at: number) => /^\s*\d+\s*$/.test(lines[at]) && isTimes(lines[at + 1]);
  lines.forEach((line, index) => {
    if (!isTimes(line) && !(/^\s*\d\d:\d/.test(line) && /^\s*\d+\s*$/.test(lines[index - 1] ?? ''))) return;
    const times = TIMES.exec(line);
    if (!times) {
      throw invalidFile(`Row ${index + 1}: ${quote(line)} is not like 00:00:01,000 --> 00:00:02,500. Correct it.`);
    }
    let end = index + 1;
    while (lines[end]?.trim() && !isTimes(lines[end]) && !isCueNumber(end)) end++;
    const cue = lines.slice(index + 1, end).join(' ');
    const voice = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/.exec(cue)?.[1] ?? '';
    const words = withoutMarkup(cue).replace(/\s+/g, ' ');
    builder.add([secondsOf(times.slice(1, 5)), secondsOf(times.slice(5)), htmlUnescape(voice), words], index + 1);
  });
  const table = builder.finish(isWebVtt(text) ? 'vtt' : 'srt', [
    { name: 'start', role: 'start', unit: 's' },
    { name: 'end', role: 'end', unit: 's' },
    { name: 'speaker', role: 'subject' },
    { name: 'text', role: 'action' },
  ]);
  const [, , speakers, texts] = table.columns;
  const isTranscript = namesFor('action', options).length === 0 && isFreeText(texts.cells.filter(Boolean));
  if (isTranscript) {
    [speakers.role, texts.role] = ['action', 'ignored'];
    table.warnings.push(
      `The cues are free text, so the action is the speaker, or else ${quote(UNNAMED)}. To keep them, name "text" ` +
        `with ${option('action')}.`,
    );
  }
  const actions = isTranscript ? speakers : texts;
  actions.cells = actions.cells.map((cell) => cell || UNNAMED);
  return table;
}
