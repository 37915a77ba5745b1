import { type FileSummary, intervalsToCsv, type ReadData, ReadError, roleOptions } from 'tempolearn';
import { type DataSource, dataOf, type OwnFiles } from '../engine/data.js';
import { activitiesOf, axisOf, barsWithin, extentOf, lanesOf, recordingsOf } from '../engine/views.js';

const MOST_LANES = 6;
const MOST_COLUMNS = 60;

/** The reader's messages also spell each option for the command line. */
const withoutFlags = (message: string) => message.replace(/ \(--[a-z-]+\)/g, '');

function sampleOf(data: ReadData) {
  const { files, warnings, ...counts } = data.summary;
  const summary = { ...counts, warnings: warnings.map(withoutFlags) };
  const recordings = recordingsOf(data);
  const { intervals } = recordings[0];
  const { lanes } = lanesOf(intervals, [], MOST_LANES);
  const xDomain = extentOf(intervals);
  const rows = barsWithin(intervals, lanes, xDomain);
  return { summary, activities: activitiesOf(recordings), first: { rows, lanes, xDomain, ...axisOf(data) } };
}

export type Sample = ReturnType<typeof sampleOf>;

const narrowed = (file?: FileSummary) => file && { ...file, columns: file.columns.slice(0, MOST_COLUMNS) };

export const dataEngine = {
  csv: async (source: DataSource) => new Blob([intervalsToCsv(await dataOf(source))]),

  /** A dropped file stops being readable when it is edited or its USB stick is pulled, so the page keeps a copy. */
  copy: (files: File[]) => Promise.all(files.map(async (file) => new File([await file.arrayBuffer()], file.name))),

  /** A file that cannot be read still shows its columns, so that they can be corrected. */
  async preview(
    source: OwnFiles,
  ): Promise<{ file?: FileSummary; roleOptions: typeof roleOptions; sample?: Sample; problem?: string }> {
    try {
      const data = (await dataOf(source)) as ReadData;
      return { file: narrowed(data.summary.files[0]), roleOptions, sample: sampleOf(data) };
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      return { file: narrowed(error.file), roleOptions, problem: withoutFlags(error.message) };
    }
  },
};
