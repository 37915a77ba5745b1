// The usual names of columns. In each list, an earlier name wins.
import { kindOfCells, remembering } from '../values/kinds.js';
import { type TimeUnit, unitCalled } from '../values/units.js';
import type { Column } from './table.js';

const words = (text: string) => text.trim().split(/\s+/);
/** Each word alone, and then with each of the endings. */
const withEndings = (text: string, endings: string) =>
  words(text).flatMap((word) => [word, ...words(endings).map((ending) => word + ending)]);
const identified = (text: string) => withEndings(text, 'id name no nr num number');
const classed = (text: string) => withEndings(text, 'name label type code id no nr num number');
const timed = (text: string) => withEndings(text, 'time timestamp datetime ts at t frame sample zeit');
const watched = (endings: string) =>
  words('observed observation obs recording session video media').flatMap((word) =>
    words(endings).map((ending) => word + ending),
  );

export const NAMES = {
  start: [
    ...timed('start begin onset started starts beginning beginn anfang debut inicio inizio'),
    ...words('timestart timebegin timestampstart tstart tbegin tmin xmin framestart'),
  ],
  end: [
    ...timed('end stop offset ended ends stopped finish finished complete completed ende fin fim'),
    ...words('timeend timestop timestampend tend tstop tmax xmax frameend'),
  ],
  time: words(`time timestamp datetime timetimestamp completetimestamp eventtime eventtimestamp t ts when lastchanged
    createdat elapsed elapsedtime seconds secs sec millisec milliseconds ms minutes zeit uhrzeit temps heure tiempo hora
    tijd frame frameid frameindex frameidx frameno framenum framenumber tick step timestep`),
  /** Pairs that mean start and end only if both hold times. */
  from: words('from von t0 t1 on in'),
  to: words('to until bis t1 t2 off out'),
  duration: words('duration dur durationtime dauer duree duracion length'),
  date: words('startdate begindate datestart date eventdate day datum fecha'),
  endDate: words('enddate stopdate dateend finishdate'),
  observedStart: watched('start starttime begin'),
  observedEnd: watched('end endtime stop stoptime'),
  observedDuration: watched('duration dur length len'),
  action: [
    ...classed('action behavior behaviour event sensor symbol activity'),
    ...words('conceptname trialtype aktion verhalten ereignis aktivitat comportement evenement activite accion evento'),
    ...classed('gesture task device'),
  ],
  recording: [
    ...identified('recording observation case session trace trial episode video clip file'),
    ...words('caseconceptname sequenceid seqid rec recid obs obsid run runid aufnahme'),
  ],
  label: [
    ...withEndings('label class', 'name id'),
    ...words('recordinglabel activity activitylabel activityname condition treatment category target klasse classe'),
  ],
  group: identified('group'),
  subject: identified('subject actor tier speaker participant individual animal person resident patient user'),
  /** Who is behind a recording, if the column has one value in each. */
  person:
    identified(`student pupil learner child infant baby volunteer respondent performer signer player athlete worker
    operator driver subj pid teilnehmer proband sujet mouse rat bird cow dog`),
  remark: words('comment comments note notes remark remarks description transcript transcription memo'),
  state: words(
    'state status value val lifecycletransition lifecycle transition onoff on active sensorstate sensorvalue',
  ),
  /** What an action may be called where no column has a better name. */
  vagueAction: [
    ...classed('label annotation'),
    ...words('entityid'),
    ...classed('state'),
    ...words('name what title code'),
  ],
  /** These may as well be some detail of the action. */
  weakAction: words('type category class stage phase tag item zone value text id'),
  /** The same for recordings. */
  vagueRecording: [...identified('entity patient user sequence seq record instance sample'), ...words('id date day')],
};

export type NameKind = keyof typeof NAMES;

interface NameParts {
  /** Lower-case letters and digits alone, without any unit. */
  key: string;
  words: string[];
  unit?: TimeUnit;
}

const wordsOf = (text = '') => [...(text.match(/[\p{L}\p{N}]+/gu) ?? [])];

/** "Start_Time (ms)", "startTimeMs" and "START TIME" all have the key "starttime". */
export const partsOfName = remembering((name): NameParts => {
  const plain = name
    .slice(0, 200)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase();
  const [, outside, inside] = /^(.+?)(?:[([](.*))?$/s.exec(plain) ?? [];
  const words = wordsOf(outside).filter((word, at) => at === 0 || !/^(utc|gmt|local|in)$/.test(word));
  // "ss.msec" is seconds with decimals.
  const last = words.at(-2) === 'ss' ? 's' : unitCalled(words.at(-1) ?? '');
  if (last && words.length > 1) words.pop();
  const bracketed = wordsOf(inside).filter((word) => word !== 'in');
  return { key: words.join(''), words, unit: bracketed.length === 1 ? (unitCalled(bracketed[0]) ?? last) : last };
});

export const keyOf = (name: string) => partsOfName(name).key;

const KINDS = new Map(
  Object.entries(NAMES)
    .flatMap(([kind, keys]) => keys.map((key) => [key, kind as NameKind] as const))
    .reverse(),
);

/** The first list that has this name, if any. */
export const kindOfName = (name: string) => KINDS.get(keyOf(name));

const TIME_WORDS = {
  start: /^(start|starts|started|begin|beginning|onset)(time|date)?$/,
  end: /^(end|ends|ended|stop|stopped|offset|finish|finished|complete|completed|completion)(time|date)?$/,
  duration: /^(duration|dur|length|len|spent|taken|lasted)$/,
  time: /^(time|timestamp|datetime|elapsed)$/,
};

/** Whether a word of the name says so, as in "bout_start" or "Time AM/PM". "start_lat" is about something else. */
export function mentions({ name, cells }: Column, kind: keyof typeof TIME_WORDS): boolean {
  if (kindOfName(name) === kind) return true;
  const { words } = partsOfName(name);
  const has = (one: keyof typeof TIME_WORDS, among = words) => among.some((word) => TIME_WORDS[one].test(word));
  if (kind === 'duration') return has(kind);
  if (kind === 'time') return has(kind) && !has('start') && !has('end') && !has('duration');
  return has(kind, has('time') || kindOfCells(cells) !== 'number' ? words : words.slice(-1));
}

/** The unit of a column's numbers, if its format or name gives one. */
export const unitOf = (column?: Column) => column && (column.unit ?? partsOfName(column.name).unit);

/** Also that of a name such as "minutes" or "seconds_elapsed". A lone "hour" or "s" says too little. */
export function impliedUnit(column: Column): TimeUnit | undefined {
  const [first = ''] = partsOfName(column.name).words;
  return unitOf(column) ?? (/^.+s$/.test(first) ? unitCalled(first) : undefined);
}

export const isNamedForTime = (column: Column) =>
  (['start', 'end', 'duration', 'time'] as const).some((kind) => mentions(column, kind)) ||
  impliedUnit(column) !== undefined;

/** Marks a column as an attribute, whatever the rest of its name is. */
export const ATTRIBUTE_PREFIX = 'attributes.';
