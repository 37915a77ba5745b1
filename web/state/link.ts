// The address always holds the screen and every setting that differs from its default: #mining/levels?mining.maxSize=2
import { computed, signal } from '@preact/signals';
import * as v from 'valibot';
import { allSettings } from './setting.js';

/** The lab and the screen, as `lab/screen`. Change it with `goTo`. */
export const route = signal('');

export const address = computed(() => {
  const changed = [...allSettings.values()]
    .map(({ id, value, initial }) => [id, JSON.stringify(value), JSON.stringify(initial)])
    .filter(([, value, initial]) => value !== initial)
    .map(([id, value]) => [id, value.replace(/^"(?!(?:true|false|null)")([a-z][\w-]*)"$/i, '$1')]);
  return `#${route.value}${changed.length > 0 ? '?' : ''}${new URLSearchParams(changed)}`;
});

export const routeOf = (hash: string) => hash.slice(1).split('?')[0];

const json = v.pipe(v.string(), v.parseJson());

/** Sets the settings whose ids match to what an address says. Whatever it leaves out or gets wrong takes its default. */
export function applySettings(hash: string, isWanted: (id: string) => boolean = () => true): void {
  const given = new URLSearchParams(hash.split('?')[1]);
  for (const [id, setting] of allSettings) {
    if (!isWanted(id)) continue;
    const parsed = v.safeParse(json, given.get(id));
    const value = parsed.success ? parsed.output : given.get(id);
    const checked = v.safeParse(setting.schema, value);
    setting.value = given.has(id) && checked.success ? checked.output : setting.initial;
  }
}

/** Opens another screen. The browser's Back returns from it. */
export function goTo(path: string): void {
  if (path === route.peek()) return;
  route.value = path;
  history.pushState(history.state, '', address.peek());
  scrollTo(0, 0);
}
