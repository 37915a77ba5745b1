// Work is never overwritten to make room. What has to leave the screen moves to a sheet of its own, in the store.
import { batch, computed } from '@preact/signals';
import { dataFor, filesOf, isFiles, isOnFiles, isOtherData, type KeptFiles, splitData, takeUp } from './data.js';
import { address } from './link.js';
import { put, stored } from './storage.js';
import {
  type Aside,
  BOOKMARK,
  type Bookmark,
  dropWork,
  earlierSheets,
  newSheet,
  ownWork,
  type Sheet,
  setWork,
  sheet,
} from './work.js';

const OFFER = 'offer';

interface Offer {
  /** The ids of the sheet whose tabs show it, and of the sheet that is offered. */
  on: string;
  id: string;
}

/** Offers earlier work above the screen, until that is taken up or dismissed. With no id it dismisses it. */
export const offer = (id?: string) => put(OFFER, id === undefined ? id : ({ on: sheet.value, id } satisfies Offer));

export const offered = computed(() => {
  const { on, id } = (stored.value.get(OFFER) ?? {}) as Partial<Offer>;
  return on === sheet.value ? earlierSheets.value.find((each) => each.id === id) : undefined;
});

/** Takes the pupil's work of the names that match off the screen. The files that it was done on are kept with it. */
export function setAside(why: Omit<Aside, 'from'>, isMoved: (name: string) => boolean): void {
  const moved = Object.entries(ownWork()).filter(([name]) => isMoved(name));
  if (moved.length === 0) return;
  const id = newSheet();
  const bookmark: Bookmark = { address: address.value, time: Date.now(), aside: { ...why, from: sheet.value } };
  const data = dataFor(moved.map(([name]) => name));
  batch(() => {
    // The bookmark goes first, so that no tab takes the new sheet for one to work on.
    setWork({ [BOOKMARK]: bookmark, ...data, ...Object.fromEntries(moved) }, id);
    dropWork(isMoved);
    offer(id);
  });
}

/** The pieces of work of one group on one data set rest on one another, so they are exchanged together. */
const placeOf = (name: string) => name.replace(/\.[^@]*/, '');

/** Lays work that was set aside over the lesson again, and sets aside whatever is in its place by now. */
export function bringBack({ id, work, aside }: Sheet): void {
  const { files, isInUse, rest } = splitData(work);
  const places = Object.keys(rest).map(placeOf);
  const replacesFiles = files !== undefined && isOtherData(files);
  const isInTheWay = (name: string) =>
    places.includes(placeOf(name)) || (replacesFiles && (isFiles(name) || isOnFiles(name)));
  batch(() => {
    setAside({ by: 'exchange', groups: aside?.groups }, isInTheWay);
    setWork(rest);
    // A later way of reading the same data stays.
    takeUp(filesOf(ownWork()) ? undefined : files, isInUse);
    dropWork(() => true, id);
    put(`${id}/${BOOKMARK}`, undefined);
  });
}

/** Work on the data that these replace is set aside, and comes back when that data does. */
export function workOn(files: KeptFiles): void {
  const replacesFiles = isOtherData(files);
  const earlier = earlierSheets.value.find(
    ({ work, aside }) => aside?.by === 'data' && filesOf(work)?.fingerprint === files.fingerprint,
  );
  batch(() => {
    if (replacesFiles) setAside({ by: 'data', groups: [] }, isOnFiles);
    takeUp(files, true);
    if (replacesFiles && earlier) bringBack(earlier);
  });
}
