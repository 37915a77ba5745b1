import { TempolearnError } from '../../runtime/error.js';

/** Each format, with what people call it. */
const FORMAT_NAMES = {
  csv: 'CSV or TSV',
  xlsx: 'Excel',
  json: 'JSON',
  eaf: 'ELAN',
  elan: 'ELAN',
  audacity: 'Audacity',
  boris: 'BORIS',
  noldus: 'Noldus Observer',
  raven: 'Raven',
  textgrid: 'Praat TextGrid',
  rttm: 'RTTM',
  srt: 'SubRip',
  vtt: 'WebVTT',
  labelstudio: 'Label Studio (audio and time series)',
  xes: 'XES',
  homeassistant: 'Home Assistant history',
  casas: 'CASAS',
  karmalego: 'KarmaLego',
  opportunity: 'OPPORTUNITY',
} as const;

/** `csv` is any separated text, and `elan` is ELAN's export of that kind. */
export type Format = keyof typeof FORMAT_NAMES;
export const FORMATS = Object.keys(FORMAT_NAMES) as Format[];

/** `finding` is a sentence that says what the file seems to be, or what it lacks. */
export function unknownLayout(finding?: string): TempolearnError {
  const [csv, xlsx, json, ...tools] = new Set(Object.values(FORMAT_NAMES));
  return new TempolearnError(
    'invalid-file',
    `${finding ? `${finding} ` : ''}This is not a layout that tempolearn reads. It reads tables (${csv}, ${xlsx}, ` +
      `${json}) with a row for each interval, change of state or sample, and the files of ${tools.join(', ')}. ` +
      'Save the data as a table with the columns action, start and end.',
  );
}
