// What this browser holds for the page: one map, the same in every tab, and written through to IndexedDB.
import { computed, signal } from '@preact/signals';
import { clear, createStore, del, entries, set } from 'idb-keyval';
import { lessonId } from './lesson.js';

const storeOf = (database: string) => createStore(database, 'kept');
const DATABASE = `tempolearn${lessonId}`;
const ANY_DATABASE = /^tempolearn(\d+-\d+)?$/;
const store = storeOf(DATABASE);

/** Tells other tabs of a change at once, so that their next one builds on it; or with null, that everything has been removed. */
const channel = new BroadcastChannel('tempolearn');
type News = { database: string; key: string; value: unknown } | null;

const held = signal<ReadonlyMap<string, unknown>>(new Map());
export const stored = computed(() => held.value);

const refusedKeys = signal<string[]>([]);

/** Whether something is in memory only, because the browser would not store it: in a private window, or on a full disk. */
export const isStorageRefused = computed(() => refusedKeys.value.length > 0);

function hold(key: string, value: unknown): void {
  const changed = new Map(held.peek());
  if (value === undefined) changed.delete(key);
  else changed.set(key, value);
  held.value = changed;
}

/** Stores a value, or with undefined deletes it. It shows at once, and resolves with whether the browser took it. */
export async function put(key: string, value: unknown): Promise<boolean> {
  hold(key, value);
  channel.postMessage({ database: DATABASE, key, value } satisfies News);
  const write = async () => (value === undefined ? del(key, store) : set(key, value, store));
  const isTaken = await write().then(
    () => true,
    () => false,
  );
  const others = refusedKeys.peek().filter((other) => other !== key);
  refusedKeys.value = isTaken || value === undefined ? others : [...others, key];
  return isTaken;
}

const forgetters: (() => void)[] = [];

/** Lets Remove, in any tab, also clear something that is held in memory only. Call it at the top of a module. */
export function onRemove(forget: () => void): void {
  forgetters.push(forget);
}

function forgetAll(): void {
  held.value = new Map();
  refusedKeys.value = [];
  for (const forget of forgetters) forget();
}

/** Empties this page's store, those of all lesson files that share its site, and the memory of every open tab. */
export async function removeEverything(): Promise<void> {
  forgetAll();
  channel.postMessage(null satisfies News);
  const names = (await indexedDB.databases()).map(({ name = '' }) => name).filter((name) => ANY_DATABASE.test(name));
  // Deleting a database would wait for every tab that has it open. Clearing does not.
  await Promise.all(names.map((name) => clear(storeOf(name))));
}

export async function loadStored(): Promise<void> {
  channel.onmessage = ({ data }: MessageEvent<News>) => {
    if (data === null) forgetAll();
    else if (data.database === DATABASE) hold(data.key, data.value);
  };
  // A browser that refuses to read will refuse to write, and that is when the user is told.
  held.value = new Map(await (async () => entries<string, unknown>(store))().catch(() => []));
}
