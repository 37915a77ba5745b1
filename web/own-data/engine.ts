import { type FileSummary, intervalsToCsv, type ReadData, ReadError, roleOptions } from 'tempolearn';
import { type DataSource, dataOf, type OwnFiles, type SignalData } from '../engine/data.js';
import { activitiesOf, axisOf, barsWithin, extentOf, lanesOf, recordingsOf } from '../engine/views.js';
import { withControlNames } from '../texts/messages.js';
import { texts } from '../texts/own-data.js';
import { findFiles, fingerprintOf } from './identity.js';

const MOST_LANES = 6;
const MOST_COLUMNS = 60;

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
    fingerprint: fingerprintOf(data.intervals),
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

const SIGNALS_OR_EVENTS: Question = {
  text: texts.signals.question,
  choices: [
    { label: texts.signals.yes, isSignals: true },
    { label: texts.signals.no, isSignals: false },
  ],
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
  try {
    const data = (await dataOf(source)) as ReadData | SignalData;
    return { file: ('signals' in data ? data.signals : data.summary).files[0], sample: sampleOf(data) };
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    const { file, question, message } = error;
    if (source.isSignals === undefined && error.mayBeSignals) return { file, question: SIGNALS_OR_EVENTS };
    if (!question) return { file, problem: withControlNames(message) };
    const text = source.files.length > 1 && file?.name ? `${file.name}: ${question.text}` : question.text;
    return { file, question: { text: withControlNames(text), choices: question.choices as Question['choices'] } };
  }
}

export const dataEngine = {
  csv: async (source: DataSource) => new Blob([intervalsToCsv(await dataOf(source))]),

  /** A dropped file stops being readable when it is edited or its USB stick is pulled, so the page keeps a copy. */
  copy: (files: File[]) => Promise.all(files.map(async (file) => new File([await file.arrayBuffer()], file.name))),

  findFiles,

  async preview(source: OwnFiles) {
    const { file, ...rest } = await previewOf(source);
    return { ...rest, roleOptions, file: file && { ...file, columns: file.columns.slice(0, MOST_COLUMNS) } };
  },
};
