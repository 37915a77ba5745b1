import { type Data, type FileSummary, intervalsToCsv, type ReadData, ReadError, roleOptions } from 'tempolearn';
import { type DataSource, dataOf, type OwnFiles, type SignalData } from '../engine/data.js';
import { activitiesOf, axisOf, barsWithin, extentOf, lanesOf, recordingsOf } from '../engine/views.js';
import { withControlNames } from '../texts/messages.js';
import { texts } from '../texts/own-data.js';

const MOST_LANES = 6;
const MOST_COLUMNS = 60;
const FEWEST_SAMPLES = 5;

/** A change to the way that files are read. */
export type Correction = Partial<Pick<OwnFiles, 'options' | 'isSignals'>>;

export interface Question {
  text: string;
  choices: ({ label: string } & Correction)[];
}

function sampleOf(data: ReadData | SignalData) {
  const recordings = recordingsOf(data);
  const intervals = recordings.at(0)?.intervals ?? [];
  const { lanes } = lanesOf(intervals, [], MOST_LANES);
  const xDomain = extentOf(intervals);
  const warnings = 'signals' in data ? [texts.signals.cut, ...data.signals.warnings] : data.summary.warnings;
  return {
    counts: {
      intervals: data.intervals.length,
      actions: new Set(data.intervals.map(({ action }) => action)).size,
      recordings: 'summary' in data ? data.summary.recordings : recordings.length,
      activities: activitiesOf(recordings),
    },
    warnings: warnings.map(withControlNames),
    first: { rows: barsWithin(intervals, lanes, xDomain), lanes, xDomain, ...axisOf(data) },
  };
}

export type Sample = ReturnType<typeof sampleOf>;

/** Read as events, samples are one instant after another of the same action, each with numbers. */
const mayBeSignals = (data: Data) =>
  recordingsOf(data).every(
    ({ intervals }) =>
      intervals.length >= FEWEST_SAMPLES &&
      intervals.every(({ action, start, end }) => start === end && action === intervals[0].action) &&
      Object.values(intervals[0].attributes ?? {}).some((value) => typeof value === 'number'),
  );

const AS_SIGNALS = { label: texts.signals.yes, isSignals: true };
const SIGNALS_OR_EVENTS: Question = {
  text: texts.signals.question,
  choices: [AS_SIGNALS, { label: texts.signals.no, isSignals: false }],
};

interface Preview {
  file?: FileSummary;
  /** There is one of these three. */
  sample?: Sample;
  question?: Question;
  problem?: string;
}

/** A file that cannot be read still shows its columns, so that they can be corrected. */
async function previewOf(source: OwnFiles): Promise<Preview> {
  const isOpen = source.isSignals === undefined;
  try {
    const data = (await dataOf(source)) as ReadData | SignalData;
    if ('signals' in data) return { sample: sampleOf(data) };
    const [file] = data.summary.files;
    return isOpen && mayBeSignals(data) ? { file, question: SIGNALS_OR_EVENTS } : { file, sample: sampleOf(data) };
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    const { file, question, message } = error;
    const pointsToSignals = isOpen && message.includes('readSeries');
    if (!question)
      return pointsToSignals ? { file, question: SIGNALS_OR_EVENTS } : { file, problem: withControlNames(message) };
    const text = source.files.length > 1 && file?.name ? `${file.name}: ${question.text}` : question.text;
    const choices = [...(question.choices as Question['choices']), ...(pointsToSignals ? [AS_SIGNALS] : [])];
    return { file, question: { text: withControlNames(text), choices } };
  }
}

export const dataEngine = {
  csv: async (source: DataSource) => new Blob([intervalsToCsv(await dataOf(source))]),

  /** A dropped file stops being readable when it is edited or its USB stick is pulled, so the page keeps a copy. */
  copy: (files: File[]) => Promise.all(files.map(async (file) => new File([await file.arrayBuffer()], file.name))),

  async preview(source: OwnFiles) {
    const { file, ...rest } = await previewOf(source);
    return { ...rest, roleOptions, file: file && { ...file, columns: file.columns.slice(0, MOST_COLUMNS) } };
  },
};
