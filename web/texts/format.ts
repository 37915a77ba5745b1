// How numbers are written. A translation changes the language here.
const LANGUAGE = 'en';

const written = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat(LANGUAGE, options).format;

export const count = written({ maximumFractionDigits: 0 });
export const decimal = written({ maximumSignificantDigits: 3 });
export const percent = written({ style: 'percent', maximumFractionDigits: 1 });
export const fixed = (value: number, digits: number) =>
  value.toLocaleString(LANGUAGE, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: 'negative',
  });
export const dateAndTime = new Intl.DateTimeFormat(LANGUAGE, { dateStyle: 'medium', timeStyle: 'short' }).format;
export const list = (items: string[]) => new Intl.ListFormat(LANGUAGE).format(items);
export const counted = (amount: number, one: string, many: string) => `${count(amount)} ${amount === 1 ? one : many}`;
export const actionCount = (size: number) => counted(size, 'action', 'actions');

/** A recording, with its activity if it has one. */
export const recordingName = ({ name, label }: { name: string; label?: string }) =>
  [label, name].filter(Boolean).join(' · ') || '…';
