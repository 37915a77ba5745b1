// How numbers are written. A translation changes the language here.
const LANGUAGE = 'en';

/** Formats are slow to make, and the start page needs none. */
function written(options: Intl.NumberFormatOptions) {
  let format: Intl.NumberFormat | undefined;
  return (value: number) => {
    format ??= new Intl.NumberFormat(LANGUAGE, options);
    return format.format(value);
  };
}

export const count = written({ maximumFractionDigits: 0 });
export const decimal = written({ maximumSignificantDigits: 3 });
export const percent = written({ style: 'percent', maximumFractionDigits: 1 });
export const fixed = (value: number, digits: number) =>
  value.toLocaleString(LANGUAGE, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: 'negative',
  });
export const dateAndTime = (time: number) =>
  new Date(time).toLocaleString(LANGUAGE, { dateStyle: 'medium', timeStyle: 'medium' });
export const list = (items: string[]) => new Intl.ListFormat(LANGUAGE).format(items);
export const counted = (amount: number, one: string, many: string) => `${count(amount)} ${amount === 1 ? one : many}`;
export const actionCount = (size: number) => counted(size, 'action', 'actions');

/** A recording, with its activity if it has one. */
export const recordingName = ({ name, label }: { name: string; label?: string }) =>
  [label, name].filter(Boolean).join(' · ') || '…';
