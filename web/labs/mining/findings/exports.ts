// What the screen hands out. A report is drawn on the page, as its charts need a document, which a worker lacks.
import type { Interval, MinedPattern } from 'tempolearn';
import { contrastReport, type ReportedPatterns, responsesReport, surpriseReport } from 'tempolearn/report';
import { connect } from '../../../engine/client.js';
import { literal, programOn } from '../../../export/code.js';
import { texts } from '../../../texts/findings.js';
import type { Analysis } from './analysis.js';

const engine = connect('findings');

/** The worker's list of patterns, of which the page has a copy of the first. */
function listOf<Item extends MinedPattern>(
  { length, first }: { length: number; first: Item[] },
  analysis: Analysis,
): ReportedPatterns<Item> {
  return {
    length,
    [Symbol.iterator]: () => first.values(),
    at: (place) => first.at(place),
    slice: (start, end) => first.slice(start, end),
    top: (count) => listOf({ length: Math.min(count, length), first: first.slice(0, count) }, analysis),
    example: (place) => engine.example({ analysis, place }),
  };
}

async function intervalsOf(analysis: Analysis): Promise<Interval[]> {
  for (const intervals: Interval[] = []; ; ) {
    const more = await engine.intervals({ analysis, from: intervals.length });
    if (more.length === 0) return intervals;
    intervals.push(...more);
  }
}

export async function reportOf(analysis: Analysis): Promise<string> {
  const { question, result, data: facts } = await engine.forReport(analysis);
  const data = { ...facts, intervals: await intervalsOf(analysis) };
  const { source, shuffle } = analysis;
  const name = 'files' in source ? source.files.map((file) => file.name).join(', ') : texts.exampleName(shuffle);
  const page = { title: `${texts.questions[question]}: ${name}` };
  if (question === 'responses') return responsesReport(result, data, page);
  if (question === 'contrast')
    return contrastReport({ ...result, patterns: listOf(result.patterns, analysis) }, data, page);
  return surpriseReport({ ...result, patterns: listOf(result.patterns, analysis) }, data, page);
}

const PROGRAMS = {
  contrast: { test: 'contrastPatterns', list: 'patterns', describe: 'describeContrast', given: 'each, result' },
  surprise: { test: 'surprisingPatterns', list: 'patterns', describe: 'describeSurprise', given: 'each' },
  responses: { test: 'responses', list: 'pairs', describe: 'describeResponse', given: 'each, result' },
};

export function codeOf({ question, source, options }: Analysis): string {
  const { test, list, describe, given } = PROGRAMS[question];
  return programOn(
    source,
    [test, describe],
    [
      `const result = await ${test}(data, ${literal(options)});`,
      'console.log(result.significant);',
      `for (const each of result.${list}.slice(0, result.significant)) console.log(${describe}(${given}));`,
    ],
  );
}
