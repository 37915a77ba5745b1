// How the two layers, the lesson and the pupil's work, meet: on opening, reloading, Back, Reset and Share.
import { batch, effect, signal } from '@preact/signals';
import { bringBack, offer, setAside } from './aside.js';
import { isOfDataInUse } from './data.js';
import { lesson, lessonId, lessonPage, unpackLesson, type Work } from './lesson.js';
import { address, applySettings, isLesson, route, routeOf, withChanges } from './link.js';
import { loadStored, onRemove, put, stored } from './storage.js';
import { upgraded, VERSION_1_KEYS, type Version1 } from './version-1.js';
import {
  BOOKMARK,
  type Bookmark,
  changes,
  earlierSheets,
  groupOf,
  isWorkedOn,
  newSheet,
  ownWork,
  type Sheet,
  sheet,
  sheets,
} from './work.js';

/** Counts the times that the state has been swapped under the screen, which then starts afresh. */
export const freshStarts = signal(0);

/** What the browser's history holds for each address that the page wrote. An address without it is a link. */
interface Visit {
  sheet: string;
  /** The address of the lesson: the link that was opened, or else the lesson file's own. */
  startingPoint: string;
}

let startingPoint = '';

const writeAddress = () =>
  history.replaceState({ sheet: sheet.peek(), startingPoint } satisfies Visit, '', address.peek());

function show(visit: Visit, hash: string): void {
  startingPoint = visit.startingPoint;
  batch(() => {
    sheet.value = visit.sheet;
    route.value = routeOf(hash);
    applySettings(hash);
    freshStarts.value++;
  });
  writeAddress();
}

const isIn = (groups?: string[]) => (name: string) => groups?.includes(groupOf(name)) ?? true;

/** Goes back to earlier work, on the screen where it was left. */
export function resume(earlier: Sheet): void {
  const { id, aside, startingPoint = lesson.address } = earlier;
  if (!aside) {
    show({ sheet: id, startingPoint }, earlier.address);
    return;
  }
  batch(() => {
    route.value = routeOf(earlier.address);
    bringBack(earlier);
    applySettings(earlier.address, isIn(aside.groups));
    freshStarts.value++;
  });
}

type Place = Pick<Sheet, 'id' | 'address' | 'startingPoint'>;

/** `current` is where this tab was, if it was open already. */
function openAddress(current?: Place): void {
  const { hash } = location;
  const places = [...(current ? [current] : []), ...sheets.value.filter(({ aside }) => !aside)];
  const latest = places.find(({ id }) => isWorkedOn(id)) ?? places.at(0);
  const usual = { sheet: latest?.id ?? '', startingPoint: lesson.address };
  const left = latest?.address || lesson.address;
  if (history.state || !hash) {
    show({ ...usual, ...history.state }, hash || left);
  } else if (isLesson(hash)) {
    show({ sheet: newSheet(), startingPoint: hash }, hash);
    if (earlierSheets.value.some(({ id }) => id === latest?.id)) offer(latest?.id);
  } else {
    // What an earlier link had set is not the pupil's, and would spoil the next step of a lesson plan.
    const from = latest?.startingPoint ?? lesson.address;
    show(usual, withChanges(routeOf(hash), { from, to: left, onto: lesson.address }));
  }
}

/** Within a visit, Back and Forward change the screen and undo nothing. */
function followHistory(): void {
  if (history.state?.sheet === sheet.value) route.value = routeOf(location.hash);
  else openAddress({ id: sheet.value, address: address.value, startingPoint });
}

// Safari refuses to change the address more than a hundred times in half a minute, as a drag would.
const ADDRESS_MILLISECONDS = 320;

function recordAddress(): void {
  let writtenAt = Number.NEGATIVE_INFINITY;
  effect(() => {
    // Work dates the bookmark, and restores one that another tab tidied away while the sheet was empty.
    changes.value;
    const bookmark: Bookmark = { address: address.value, time: Date.now(), startingPoint };
    const key = `${sheet.value}/${BOOKMARK}`;
    const write = () => {
      writtenAt = performance.now();
      // The browser may have moved on to a link that the page has yet to hear of.
      if (history.state) writeAddress();
      put(key, bookmark);
    };
    const timer = setTimeout(write, Math.max(0, writtenAt + ADDRESS_MILLISECONDS - performance.now()));
    return () => clearTimeout(timer);
  });
}

/** Moves what release 0.1.0 stored to a sheet. The old keys go only once the browser has taken the new. */
async function upgradeStored(): Promise<void> {
  const keys = VERSION_1_KEYS.filter((key) => stored.value.has(key));
  if (keys.length === 0) return;
  const old: Version1 = Object.fromEntries(keys.map((key) => [key, stored.value.get(key)]));
  const bookmark: Bookmark = { address: old.address ?? '', time: Date.now() };
  const id = newSheet();
  const writes = Object.entries({ ...upgraded(old), [BOOKMARK]: bookmark }).map(([name, value]) =>
    put(`${id}/${name}`, value),
  );
  if ((await Promise.all(writes)).every(Boolean)) await Promise.all(keys.map((key) => put(key, undefined)));
}

export async function beginVisit(): Promise<void> {
  await Promise.all([unpackLesson(), loadStored()]);
  await upgradeStored();
  openAddress();
  for (const { id } of sheets.value) {
    if (id !== sheet.value && !isWorkedOn(id)) put(`${id}/${BOOKMARK}`, undefined);
  }
  addEventListener('popstate', followHistory);
  recordAddress();
}

onRemove(() => freshStarts.value++);

/**
 * Goes back to the lesson. A lesson file is one whole, so there it is everything: screen, data and work. Otherwise it is
 * the settings and the work of one lab, which are those in its `groups`.
 */
export function reset(labGroups: string[]): void {
  const groups = lessonId ? undefined : labGroups;
  batch(() => {
    setAside({ by: 'reset', groups }, (name) => !groups || (isIn(groups)(name) && isOfDataInUse(name)));
    if (!groups) route.value = routeOf(startingPoint);
    applySettings(startingPoint, isIn(groups));
    freshStarts.value++;
  });
}

/** The work that a lesson file would hold. Files that are not in use stay behind, with all that was done to them. */
export const workToShare = (): Work =>
  Object.fromEntries(Object.entries({ ...lesson.work, ...ownWork() }).filter(([name]) => isOfDataInUse(name)));

export const lessonFile = () => lessonPage({ address: address.value, work: workToShare() });
