import type { ReadOptions, Role } from 'tempolearn';
import { dateAndTime, list } from './format.js';

const roles: Record<Role, string> = {
  action: 'Action',
  start: 'Start',
  end: 'End',
  duration: 'Duration',
  recording: 'Recording',
  label: 'Activity (label)',
  group: 'Person (group)',
  subject: 'Who acts',
  state: 'On or off',
  date: 'Date',
  observedStart: 'Watched from',
  observedEnd: 'Watched until',
  observedDuration: 'Time watched',
  attribute: 'Attribute',
  ignored: 'Not used',
};

type Choices<Name extends keyof ReadOptions> = {
  [Option in Name]: Record<Extract<ReadOptions[Option], string>, string>;
};

const choices: Choices<'shape' | 'timeUnit' | 'dateOrder' | 'decimalMark'> & { shape: { signals: string } } = {
  shape: {
    intervals: 'a row is an interval',
    log: 'a row is a switch',
    samples: 'a row is a sample of states',
    signals: 'a row is a sample of signals',
  },
  timeUnit: {
    ns: 'nanoseconds',
    us: 'microseconds',
    ms: 'milliseconds',
    s: 'seconds',
    min: 'minutes',
    h: 'hours',
    d: 'days',
    unix: 'seconds since 1970',
    'unix-ms': 'milliseconds since 1970',
    excel: 'Excel dates',
  },
  dateOrder: { dmy: 'day first', mdy: 'month first', ymd: 'year first' },
  decimalMark: { point: 'point', comma: 'comma' },
};

export const texts = {
  open: 'Your data',
  kitchen: 'Simulated kitchen',
  title: 'Use your own data',
  drop: 'Drop a file anywhere on the page',
  private: 'It is read and kept on this device. Nothing is sent anywhere.',
  notKept: 'Nothing is sent anywhere. This browser will not store it, so it will be gone after a reload.',
  choose: 'Choose files',
  formats:
    'A table with a row for each action and columns for its name, start and end, as CSV, Excel or JSON; a log of events; a table of sensor signals; or a file from a tool such as ELAN, BORIS, Praat, Audacity or Home Assistant. To train a recogniser, add columns for the recording and its activity.',
  example: 'Save an example file',
  exampleFile: 'kitchen.csv',
  reading: 'Reading',
  tooLarge: (megabytes: number) =>
    `The page takes at most ${megabytes} MB. Use a part of the data, or the tempolearn command.`,
  unreadable: 'That could not be opened. If it is a folder, choose the files in it.',
  video: (name: string) =>
    `${name}: Videos are opened in the CCTV lab. Go to its Video or Follow screen and choose “Video” there, or drop the file on the page.`,
  columns: 'What each column was taken for. Change any that is wrong. Several can name a recording together.',
  roleOf: (column: string) => `Role of ${column}`,
  roles,
  moreOptions: 'More ways to correct it',
  automatic: 'automatic',
  options: {
    shape: 'Shape',
    timeUnit: 'Time unit',
    dateOrder: 'Date order',
    decimalMark: 'Decimal mark',
    labels: 'Labels',
    joinFiles: 'The files continue one another',
    sheet: 'Sheet',
    encoding: 'Encoding',
  },
  choices,
  readAfresh: 'Undo my corrections',
  signals: {
    question: 'These rows look like measurements, one after another. What are they?',
    yes: 'Signals, such as a sensor’s readings',
    no: 'Events',
    roles: { action: 'Signal’s name', start: 'Time', attribute: 'Signal' },
    cut: 'Each signal is cut into intervals: when it is low, medium or high, and when it falls, stays or rises.',
  },
  download: 'The intervals',
  counts: {
    intervals: ['interval', 'intervals'],
    actions: ['action', 'actions'],
    recordings: ['recording', 'recordings'],
    activities: ['activity', 'activities'],
  },
  needsLabels:
    'For Training, give one column the role “Activity (label)”, with two values or more. The other labs do without.',
  firstRecording: 'The first recording',
  use: 'Use this data',
  useExamples: 'Back to the examples',
  device: {
    open: 'This device',
    title: 'On this device',
    holds(labs: string[], { files, hasExamples }: { files: string[]; hasExamples: boolean }) {
      const data = list([...files, ...(hasExamples ? ['the examples'] : [])]);
      return [list(labs), data].filter(Boolean).join(', with ') || 'Earlier work';
    },
    left: (screen: string) => `Left on ${screen}`,
    setAside: { reset: 'Set aside by Reset', data: 'Set aside for other data', exchange: 'Set aside for other work' },
    when: (what: string, time: number) => `${what}, ${dateAndTime(time)}`,
    remove: 'Remove from this device',
    removeNote: 'Files, edits, taught games and sightings stay in this browser until you remove them all.',
    lessonStays: 'What this lesson file came with stays in the file.',
    notRemoved: 'The browser would not open its storage. Clear this site’s data in its settings.',
  },
};
