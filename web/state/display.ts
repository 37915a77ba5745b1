import { computed, effect, signal } from '@preact/signals';
import { put, stored } from './storage.js';

function media(query: string) {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener('change', () => {
    matches.value = list.matches;
  });
  return matches;
}

/** When true, nothing should start moving by itself. */
export const prefersStillness = media('(prefers-reduced-motion: reduce)');

const prefersDark = media('(prefers-color-scheme: dark)');

// These two belong to the device, and are no part of a lesson or of anyone's work.
export const theme = computed(() => (stored.value.get('theme') as string) || (prefersDark.value ? 'dark' : 'light'));
export const isProjector = computed(() => stored.value.get('projector') === true);

export const toggleTheme = () => put('theme', theme.value === 'dark' ? 'light' : 'dark');
export const toggleProjector = () => put('projector', !isProjector.value);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.toggleAttribute('data-projector', isProjector.value);
});
