// What release 0.1.0 kept, in a browser or in a lesson file, and how it becomes today's work.

export interface Version1 {
  address?: string;
  files?: File[] | { packedFiles: unknown[] };
  reading?: { id: string; options: object };
  usesOwnData?: boolean;
  'training.edits'?: { of?: string; edits: object };
  'cards.speaker'?: { files: string; place: number };
  'cards.invented'?: unknown;
  'cards.words'?: unknown;
  'video.detectors'?: unknown;
  'video.motion'?: unknown;
}

const UNCHANGED = ['cards.invented', 'cards.words'] as const;

export const VERSION_1_KEYS: (keyof Version1)[] = [
  'address',
  'files',
  'reading',
  'usesOwnData',
  'training.edits',
  'cards.speaker',
  'video.detectors',
  'video.motion',
  ...UNCHANGED,
];

const defined = (values: object) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));

/** Work on files that are no longer there is left behind. */
export function upgraded(old: Version1): Record<string, unknown> {
  const work: Record<string, unknown> = Object.fromEntries(UNCHANGED.map((name) => [name, old[name]]));
  // It had one set of detectors and sightings for both, and did not say which they came from.
  const watched = defined({ shapes: old['video.detectors'], seen: old['video.motion'] });
  if (Object.keys(watched).length > 0) Object.assign(work, { 'video.film0': watched, 'video.webcam': watched });
  const files = (Array.isArray(old.files) ? old.files : old.files?.packedFiles) ?? [];
  const id = files.length > 0 ? old.reading?.id : undefined;
  const [source, recording] = JSON.parse(old['training.edits']?.of ?? '[{}]');
  const edits = old['training.edits']?.edits;
  if (source.kitchen) {
    work['training.edits@example'] = { [`${source.kitchen.seed} ${source.kitchen.noise} ${recording}`]: edits };
  }
  if (id !== undefined) {
    const chosen = new URLSearchParams(old.address?.split('?')[1]).get('training.recording');
    work['data.own'] = { ...old.reading, files, fingerprint: id };
    work['data.inUse'] = old.usesOwnData;
    if (source.id === id) work[`training.edits@${id}`] = { [recording]: edits };
    if (chosen && old.usesOwnData) work[`training.recording@${id}`] = Number(chosen);
    if (old['cards.speaker']?.files === id) work[`cards.speaker@${id}`] = old['cards.speaker'].place;
  }
  return defined(work);
}
