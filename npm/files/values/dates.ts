// Clock times and dates. A date is parted into its day, which comes again and again and is read once, and its time.
import { parse } from 'date-and-time';
import { parser as twoDigitYear } from 'date-and-time/plugins/two-digit-year';
import { DAY, TO_SECONDS, tidy } from './units.js';

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
/** The order of day, month and year. */
export type DateOrder = (typeof DATE_ORDERS)[number];

const LONGEST = 80;

const CLOCK =
  /^(?:(-)|(\d+) days?,? )?(\d{1,4}):(\d\d?)(?::(\d\d?))?(?:(?:[.,]|:(?=\d{3}$))(\d+))?\s?(?:([ap])\.?m\.?)?$/i;
const TIME_IN_DATE =
  /[T\s_](\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s?(?:([ap])\.?m\.?)?\s?(?:Z|UTC|GMT)?(?:([-+]\d\d):?(\d\d)?)?(?: UTC| \([a-z ]+\))?( \d{4})?$/i;

function secondsOfClock(hours: number, minutes: number, seconds: number, half?: string): number {
  if (minutes > 59 || seconds > 60 || (half && (hours < 1 || hours > 12))) return Number.NaN;
  const hour = half ? (hours % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : hours;
  return hour * 3600 + minutes * 60 + seconds;
}

const fractionOf = (decimals?: string) => (decimals === undefined ? 0 : Number(`.${decimals}`));

/** Seconds, or NaN. `12:30` is hours and minutes unless `isMinutesFirst`. */
export function parseClock(text: string, isMinutesFirst = false): number {
  const match = CLOCK.exec(text);
  if (!match) return Number.NaN;
  const [, minus, days = 0, first, second, third, decimals, half] = match;
  const whole =
    third === undefined && !half && (isMinutesFirst || decimals)
      ? Number(first) * 60 + secondsOfClock(0, 0, Number(second))
      : secondsOfClock(Number(first), Number(second), Number(third ?? 0), half);
  return tidy(Number(days) * DAY + whole + fractionOf(decimals)) * (minus ? -1 : 1);
}

export type Clock = 'h:mm' | 'm:ss';

export const isShortClock = (cell: string) => cell.length < 8 && /^\d+:\d\d?$/.test(cell);

/** What other times in the same columns show of those such as 12:30: am or pm, more than 24, decimals, or hour 0. */
export function clockShownBy(columns: readonly (readonly string[])[]): Clock | undefined {
  const some = (pattern: RegExp) => columns.some((cells) => cells.some((cell) => pattern.test(cell)));
  if (some(/m\.?$/i)) return 'h:mm';
  return some(/^(2[5-9]|[3-9]\d|\d{3,}):\d\d$|^\d+:\d\d[.,]|^0?[01]:\d\d:|^\d+$/) ? 'm:ss' : undefined;
}

/** The day as written, and the seconds from its start: on the UTC clock if a zone is given. */
export function splitDate(written: string): { day: string; seconds: number } {
  // The commonest spelling is worth reading without a search.
  if (/^.{10}[T ](?:[01]\d|2[0-3]):\d\d:\d\d(?:\.\d{3})?Z?$/.test(written)) {
    const pairAt = (at: number) => (written.charCodeAt(at) - 48) * 10 + (written.charCodeAt(at + 1) - 48);
    const milliseconds = written[19] === '.' ? pairAt(20) * 10 + Number(written[22]) : 0;
    const seconds = secondsOfClock(pairAt(11), pairAt(14), pairAt(17)) + milliseconds / 1000;
    return { day: written.slice(0, 10), seconds };
  }
  const text = written.replace(/^(\d{8}[T_])(\d\d)(\d\d)(\d\d)/, '$1$2:$3:$4');
  const match = text.length <= LONGEST && TIME_IN_DATE.exec(text);
  if (!match) return { day: text, seconds: 0 };
  const [, hours, minutes, seconds = 0, decimals, half, zoneHours, zoneMinutes = 0, lateYear = ''] = match;
  const zone = zoneHours ? Number(zoneHours) * 3600 + Number(zoneHours[0] + zoneMinutes) * 60 : 0;
  const clock = Number(hours) > 24 ? Number.NaN : secondsOfClock(Number(hours), Number(minutes), Number(seconds), half);
  return { day: text.slice(0, match.index) + lateYear, seconds: clock - zone + fractionOf(decimals) };
}

function wordsOfDay(text: string): string[] {
  // A spreadsheet's count of days, from 1982 to 2064.
  if (/^[3-5]\d{4}$/.test(text)) return dateText(TO_SECONDS.excel(Number(text))).split(/[-T]/, 3);
  const compact = /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (compact) return compact.slice(1);
  const bare = text
    .toLowerCase()
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|\b(at|of)\b/g, '')
    .replace(/\bsept\b/, 'sep');
  return bare.split(/[-\s/.,年月日]+/).filter(Boolean);
}

const isWord = (word: string) => /^\D/.test(word);

/** The orders that the way a date is written leaves open. */
function ordersOf(text: string, words: string[], given?: DateOrder): readonly DateOrder[] {
  if (/^\d{4}$/.test(words[0])) return ['ymd'];
  if (isWord(words[0])) return ['mdy'];
  if (isWord(words[1])) return ['dmy'];
  if (given) return [given];
  if (text.includes('.')) return ['dmy'];
  return text.includes('-') ? DATE_ORDERS : ['dmy', 'mdy'];
}

const PARSING = { timeZone: 'UTC', ignoreCase: true, plugins: [twoDigitYear] } satisfies Parameters<typeof parse>[2];

function startOfDay(words: string[], order: DateOrder): number {
  const [year, month, day] = [...'ymd'].map((part) => words[order.indexOf(part)]);
  const monthToken = isWord(month) ? (month.length > 3 ? 'MMMM' : 'MMM') : 'M';
  const format = `${year.length === 2 ? 'YY' : 'YYYY'} ${monthToken} D`;
  return parse(`${year} ${month} ${day}`, format, PARSING).getTime() / 1000;
}

/** When a day starts under each order that makes it a real date. One that can be read in only one way fits them all. */
export function readingsOfDay(text: string, given?: DateOrder): Map<DateOrder, number> {
  const words = text.length <= LONGEST ? wordsOfDay(text) : [];
  if (words.length !== 3) return new Map();
  const orders = ordersOf(text, words, given);
  const readings = DATE_ORDERS.filter((order) => orders.length === 1 || orders.includes(order)).map(
    (order) => [order, startOfDay(words, orders.length === 1 ? orders[0] : order)] as const,
  );
  return new Map(readings.filter(([, start]) => !Number.isNaN(start)));
}

export const dayOf = (seconds: number) => Math.floor(seconds / DAY) * DAY;

/** Seconds since 1970 as a date on the clock that they were read from, so without a zone. */
export function dateText(seconds: number): string {
  const whole = Math.floor(seconds);
  const decimals = (seconds - whole).toFixed(6);
  const date = new Date((whole + Number(decimals[0])) * 1000);
  return date.toISOString().replace('.000Z', decimals.slice(1).replace(/\.?0*$/, ''));
}
