// Which data the labs work on, the examples or the user's own files, and the state that belongs to one or the other.
import { batch, computed } from '@preact/signals';
import type { DataSource, OwnFiles } from '../engine/data.js';
import { texts } from '../texts/shell.js';
import { defineSettings, evenStops, numeric, type Setting, seed } from './setting.js';
import { type Cell, dropWork, earlierSheets, groupOf, kept } from './work.js';

export const kitchen = defineSettings('kitchen', {
  noise: numeric(texts.noise, 0, evenStops(0, 0.5, 0.05)),
  seed: seed(texts.seed),
});

const OWN = 'data.own';
const EXAMPLE = 'example';

// The files and the way to read them are one value, so that neither is ever stored without the other.
const ownFiles = kept<OwnFiles | undefined>(OWN, undefined);
const isInUse = kept('data.inUse', false);

/** The user's files, while they are in use. An engine gets their intervals from `dataOf`. */
export const ownSource = computed(() => (isInUse.value ? ownFiles.value : undefined));

/** The files that the user gave last, in use or not. */
export const latestFiles = computed(
  () => ownFiles.value ?? (earlierSheets.value.find(({ work }) => work[OWN])?.work[OWN] as OwnFiles | undefined),
);

export const dataSource = computed<DataSource>(
  () => ownSource.value ?? { kitchen: { seed: kitchen.seed.value, noise: kitchen.noise.value } },
);

const dataId = () => ownSource.value?.id ?? EXAMPLE;
const dataIdOf = (name: string) => name.split('@').at(1);

/** Work on the files that these replace goes with them. */
export function workOn(files: OwnFiles): void {
  batch(() => {
    if (files.id !== ownFiles.value?.id) ownFiles.value = files;
    isInUse.value = true;
    dropWork((name) => ![undefined, EXAMPLE, files.id].includes(dataIdOf(name)));
  });
}

export function workOnExamples(): void {
  isInUse.value = false;
}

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
