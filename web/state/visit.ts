// How the two layers, the lesson and the pupil's work, meet: on opening, reloading, Back, Reset and Share.
import { batch, computed, effect, signal } from '@preact/signals';
import { isOfDataInUse } from './data.js';
import { lesson, lessonId, lessonPage, unpackLesson, type Work } from './lesson.js';
import { address, applySettings, route, routeOf } from './link.js';
import { loadStored, onRemove, put, stored } from './storage.js';
import { upgraded, VERSION_1_KEYS, type Version1 } from './version-1.js';
import {
  BOOKMARK,
  type Bookmark,
  dropWork,
  earlierSheets,
  groupOf,
  hasWork,
  ownWork,
  type Sheet,
  setWork,
  sheet,
  sheets,
} from './work.js';

/** Counts the times that the state has been swapped under the screen, which then starts afresh. */
export const freshStarts = signal(0);

/** Work has just left the screen, and `bringBack` puts it there again. */
export const setAside = signal<{ by: 'link' | 'reset'; bringBack(): void }>();

/** What the browser's history holds for each address that the page wrote. An address without it is a link. */
interface Visit {
  sheet: string;
  /** The address of the lesson: the link that was opened, or else the lesson file's own. */
  startingPoint: string;
}

let startingPoint = '';

const writeAddress = () =>
  history.replaceState({ sheet: sheet.peek(), startingPoint } satisfies Visit, '', address.peek());
const newSheet = () => Math.random().toString(36).slice(2);

function show(visit: Visit, hash: string): void {
  startingPoint = visit.startingPoint;
  batch(() => {
    sheet.value = visit.sheet;
    route.value = routeOf(hash);
    applySettings(hash);
    setAside.value = undefined;
    freshStarts.value++;
  });
  writeAddress();
}

/** Goes back to earlier work, on the screen where it was left. */
export const resume = ({ id, address }: Sheet) => show({ sheet: id, startingPoint: lesson.address }, address);

function openAddress(): void {
  const { hash } = location;
  if (hash && !history.state) {
    show({ sheet: newSheet(), startingPoint: hash }, hash);
    const [earlier] = earlierSheets.value;
    if (earlier) setAside.value = { by: 'link', bringBack: () => resume(earlier) };
    return;
  }
  const latest = sheets.value.find(hasWork) ?? sheets.value.at(0);
  const usual = { sheet: latest?.id ?? '', startingPoint: lesson.address };
  show({ ...usual, ...history.state }, hash || latest?.address || lesson.address);
}

/** Within a visit, Back and Forward change the screen and undo nothing. */
function followHistory(): void {
  if (history.state?.sheet === sheet.value) route.value = routeOf(location.hash);
  else openAddress();
}

// Safari refuses to change the address more than a hundred times in half a minute, as a drag would.
const ADDRESS_MILLISECONDS = 320;

function recordAddress(): void {
  let writtenAt = Number.NEGATIVE_INFINITY;
  const isWorkedOn = computed(() => Object.keys(ownWork()).length > 0);
  effect(() => {
    // Another tab may have tidied this sheet's bookmark away while it had no work.
    isWorkedOn.value;
    const bookmark: Bookmark = { address: address.value, time: Date.now() };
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
  for (const other of sheets.value) {
    if (other.id !== sheet.value && !hasWork(other)) put(`${other.id}/${BOOKMARK}`, undefined);
  }
  addEventListener('popstate', followHistory);
  recordAddress();
}

onRemove(() => {
  setAside.value = undefined;
  freshStarts.value++;
});

/**
 * Goes back to the lesson. A lesson file is one whole, so there it is everything: screen, data and work. Otherwise it is
 * the settings and the work of one lab, which are those in its `groups`.
 */
export function reset(groups: string[]): void {
  const isInLab = (name: string) => groups.includes(groupOf(name));
  const before = address.value;
  batch(() => {
    const dropped = dropWork((name) => Boolean(lessonId) || (isInLab(name) && isOfDataInUse(name)));
    if (lessonId) route.value = routeOf(startingPoint);
    applySettings(startingPoint, lessonId ? undefined : isInLab);
    freshStarts.value++;
    const bringBack = () => {
      setWork(dropped);
      show({ sheet: sheet.value, startingPoint }, before);
    };
    if (Object.keys(dropped).length > 0) setAside.value = { by: 'reset', bringBack };
  });
}

/** The work that a lesson file would hold. Files that are not in use stay behind, with all that was done to them. */
export const workToShare = (): Work =>
  Object.fromEntries(Object.entries({ ...lesson.work, ...ownWork() }).filter(([name]) => isOfDataInUse(name)));

export const lessonFile = () => lessonPage({ address: address.value, work: workToShare() });
