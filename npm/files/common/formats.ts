export const FORMATS = ['csv', 'xlsx', 'json', 'eaf', 'elan', 'audacity', 'boris', 'karmalego', 'opportunity'] as const;
/** `csv` is any separated text, and `elan` is ELAN's export of that kind. */
export type Format = (typeof FORMATS)[number];
