// The address always holds the screen and every setting that differs from its default: #mining/levels?mining.maxSize=2
import { computed, signal } from '@preact/signals';
import * as v from 'valibot';
import { allSettings, type Setting } from './setting.js';

/** The lab and the screen, as `lab/screen`. Change it with `goTo`. */
export const route = signal('');

function addressOf(path: string, valueFor: (setting: Setting<unknown>) => unknown): string {
  const changed = [...allSettings.values()]
    .map((setting) => [setting.id, JSON.stringify(valueFor(setting)), JSON.stringify(setting.initial)])
    .filter(([, value, initial]) => value !== initial)
    .map(([id, value]) => [id, value.replace(/^"(?!(?:true|false|null)")([a-z][\w-]*)"$/i, '$1')]);
  return `#${path}${changed.length > 0 ? '?' : ''}${new URLSearchParams(changed)}`;
}

export const address = computed(() => addressOf(route.value, ({ value }) => value));

export const routeOf = (hash: string) => hash.slice(1).split('?')[0];

/** An address with anything after its screen is a lesson. Without, it only leads to that screen. */
export const isLesson = (hash: string) => Boolean(hash.split('?')[1]);

/** The address to hand out, which is a lesson even if every setting is at its default. */
export const lessonLink = () => (isLesson(address.value) ? address.value : `${address.value}?lesson`);

const json = v.pipe(v.string(), v.parseJson());

/** What an address says of a setting. If it leaves it out or gets it wrong, that is the default. */
function valueIn(hash: string, { id, schema, initial }: Setting<unknown>): unknown {
  const given = new URLSearchParams(hash.split('?')[1]).get(id);
  const parsed = v.safeParse(json, given);
  const checked = v.safeParse(schema, parsed.success ? parsed.output : given);
  return given !== null && checked.success ? checked.output : initial;
}

/** Sets the settings whose ids match to what an address says. */
export function applySettings(hash: string, isWanted: (id: string) => boolean = () => true): void {
  for (const [id, setting] of allSettings) {
    if (isWanted(id)) setting.value = valueIn(hash, setting);
  }
}

/** An address of `path` with the settings of `onto`, but for those that were changed on the way `from` one `to` another. */
export const withChanges = (path: string, { from, to, onto }: Record<'from' | 'to' | 'onto', string>) =>
  addressOf(path, (setting) => {
    const [before, after] = [from, to].map((hash) => JSON.stringify(valueIn(hash, setting)));
    return valueIn(before === after ? onto : to, setting);
  });

/** Opens another screen. The browser's Back returns from it. */
export function goTo(path: string): void {
  if (path === route.peek()) return;
  route.value = path;
  history.pushState(history.state, '', address.peek());
  scrollTo(0, 0);
}
