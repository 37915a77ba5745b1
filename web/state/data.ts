// Which data the labs work on, the examples or the user's own files, and the state that belongs to one or the other.
import { computed } from '@preact/signals';
import type { DataSource, OwnFiles } from '../engine/data.js';
import { texts } from '../texts/shell.js';
import { lesson, type Work } from './lesson.js';
import { defineSettings, evenStops, numeric, type Setting, seed } from './setting.js';
import { type Cell, earlierSheets, groupOf, kept } from './work.js';

export const kitchen = defineSettings('kitchen', {
  noise: numeric(texts.noise, 0, evenStops(0, 0.5, 0.05)),
  seed: seed(texts.seed),
});

export interface KeptFiles extends OwnFiles {
  /** Names the intervals that they give. Work belongs to those, whichever files and columns they came from. */
  fingerprint: string;
}

const OWN = 'data.own';
const IN_USE = 'data.inUse';
const EXAMPLE = 'example';

// The files and the way to read them are one value, so that neither is ever stored without the other.
const ownFiles = kept<KeptFiles | undefined>(OWN, undefined);
const isInUse = kept(IN_USE, false);

export const filesOf = (work: Work) => work[OWN] as KeptFiles | undefined;

/** The user's files, while they are in use. An engine gets their intervals from `dataOf`. */
export const ownSource = computed(() => (isInUse.value ? ownFiles.value : undefined));

/** All the files that the browser holds, in use or not: this sheet's first, and those that were set aside last. */
export const knownFiles = computed(() => {
  const others = earlierSheets.value.toSorted((a, b) => Number(Boolean(a.aside)) - Number(Boolean(b.aside)));
  return [ownFiles.value, ...others.map(({ work }) => filesOf(work))].filter((files) => files !== undefined);
});

export const dataSource = computed<DataSource>(
  () => ownSource.value ?? { kitchen: { seed: kitchen.seed.value, noise: kitchen.noise.value } },
);

const dataId = () => ownSource.value?.fingerprint ?? EXAMPLE;
const dataIdOf = (name: string) => name.split('@').at(1);

export const isFiles = (name: string) => name === OWN;
export const isOnFiles = (name: string) => (dataIdOf(name) ?? EXAMPLE) !== EXAMPLE;
const isOnExamples = (name: string) => dataIdOf(name) === EXAMPLE;

export const isOtherData = ({ fingerprint }: KeptFiles) => fingerprint !== ownFiles.value?.fingerprint;

/** What has to be kept beside the work of these names, so that it can be shown again on its own data. */
export function dataFor(names: string[]): Work {
  const hasExamples = names.some(isOnExamples);
  if (!names.some((name) => isFiles(name) || isOnFiles(name))) return hasExamples ? { [IN_USE]: false } : {};
  return { [OWN]: ownFiles.value, [IN_USE]: isInUse.value || !hasExamples };
}

export const splitData = ({ [OWN]: files, [IN_USE]: inUse, ...rest }: Work) => ({
  files: files as KeptFiles | undefined,
  isInUse: inUse as boolean | undefined,
  rest,
});

/** The names of the files that some work holds or was done on, and whether any of it is on the examples. */
export function dataIn(work: Work) {
  const names = Object.keys(work);
  const source = filesOf(work) ?? (names.some(isOnFiles) ? filesOf(lesson.work) : undefined);
  return { files: source?.files.map(({ name }) => name) ?? [], hasExamples: names.some(isOnExamples) };
}

/** Holds these files, and puts them in use or out of it. Whatever is undefined stays as it is. */
export function takeUp(files: KeptFiles | undefined, inUse = isInUse.value): void {
  if (files && files.id !== ownFiles.value?.id) ownFiles.value = files;
  isInUse.value = inUse;
}

export const workOnExamples = () => takeUp(undefined, false);

/** False for files that have been put aside, and for any work on data other than that in use. */
export const isOfDataInUse = (name: string) =>
  groupOf(name) === groupOf(OWN) ? ownSource.value !== undefined : (dataIdOf(name) ?? dataId()) === dataId();

/** As `kept`, with a value for each data set. Use it for anything that names or counts what is in the data. */
export const keptPerData = <Value>(name: string, initial: Value) => kept(() => `${name}@${dataId()}`, initial);

/**
 * Something picked from the data, such as a pattern. On the examples it is the setting, which a link carries. On the
 * user's files it could give them away, so there it is work.
 */
export function selection<Value>(onExamples: Setting<Value>): Cell<Value> {
  const onFiles = keptPerData(onExamples.id, onExamples.initial);
  const cell = () => (ownSource.value ? onFiles : onExamples);
  return {
    get value() {
      return cell().value;
    },
    set value(value) {
      cell().value = value;
    },
  };
}
