// The upper layer of the page's state: what a pupil has done, lying over the lesson. It survives a reload and goes
// into a lesson file, but never into a link.
//
// Work is stored under `sheet/lab.name`, with `@data` after it if it belongs to one data set. A link with settings
// gets a clean sheet, so that it shows what its sender saw and destroys nothing.
import { batch, computed, signal } from '@preact/signals';
import { lesson, type Work } from './lesson.js';
import { put, stored } from './storage.js';

/** A value that can be read and set. Whatever reads it follows its changes. */
export interface Cell<Value> {
  value: Value;
}

/** The id of the sheet that this tab works on. */
export const sheet = signal('');

/** Beside its work, a sheet holds where the user last was, and when. */
export const BOOKMARK = 'bookmark';

export interface Bookmark {
  address: string;
  time: number;
  /** The address of the lesson that it lay over. */
  startingPoint?: string;
  aside?: Aside;
}

/** Marks a sheet that no tab works on, which holds a part that was taken from another. */
export interface Aside {
  by: 'reset' | 'data' | 'exchange';
  from: string;
  /** The groups whose settings come back with it; without them, all do. */
  groups?: string[];
}

export const newSheet = () => Math.random().toString(36).slice(2);

const keyOf = (name: string, id = sheet.value) => `${id}/${name}`;

/** Counts the changes that this tab has made to work. */
export const changes = signal(0);

/** Sets work by name, on this tab's sheet or that of `id`. Whatever is undefined goes back to the lesson's. */
export function setWork(work: Work, id?: string): void {
  batch(() => {
    for (const [name, value] of Object.entries(work)) put(keyOf(name, id), value);
    changes.value = changes.peek() + 1;
  });
}

/** Deletes the work of the names that match. */
export function dropWork(isDropped: (name: string) => boolean, id = sheet.value): void {
  const dropped = Object.keys(workOf(id)).filter(isDropped);
  setWork(Object.fromEntries(dropped.map((name) => [name, undefined])), id);
}

/**
 * A piece of work, such as `cards.words`: plain JSON data, which is replaced and never changed in place. The part of its
 * name before the dot says which lab's Reset undoes it.
 */
export function kept<Value>(name: string | (() => string), initial: Value): Cell<Value> {
  const nameNow = typeof name === 'string' ? () => name : name;
  const inLesson = () => (lesson.work[nameNow()] ?? initial) as Value;
  const current = computed(() => (stored.value.get(keyOf(nameNow())) ?? inLesson()) as Value);
  return {
    get value() {
      return current.value;
    },
    set value(value) {
      if (value !== current.peek()) setWork({ [nameNow()]: value === inLesson() ? undefined : value });
    },
  };
}

export interface Sheet extends Bookmark {
  id: string;
  work: Work;
}

/** Every sheet in this browser, the latest first. */
export const sheets = computed<Sheet[]>(() => {
  const all = new Map<string, Work>();
  for (const [key, value] of stored.value) {
    const [id, name] = key.split('/');
    if (name) all.set(id, { ...all.get(id), [name]: value });
  }
  return [...all]
    .map(([id, { [BOOKMARK]: bookmark, ...work }]) => ({ id, work, address: '', time: 0, ...(bookmark as object) }))
    .sort((a, b) => b.time - a.time);
});

const workOf = (id: string): Work => sheets.value.find((each) => each.id === id)?.work ?? {};

const hasWork = (work: Work) => Object.keys(work).length > 0;

/** Whether a sheet has work, or had some that is now set aside. */
export const isWorkedOn = (id: string) => hasWork(workOf(id)) || sheets.value.some(({ aside }) => aside?.from === id);

/** All the work that is not on the screen. */
export const earlierSheets = computed(() => sheets.value.filter(({ id, work }) => id !== sheet.value && hasWork(work)));

/** What the pupil has laid over the lesson. */
export const ownWork = () => workOf(sheet.value);

/** The group of settings and work that a name is in, such as `training`. */
export const groupOf = (name: string) => name.split('.')[0];
