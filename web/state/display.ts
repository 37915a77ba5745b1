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
export const theme = computed(
  () => (stored.value.get('theme') as 'light' | 'dark') || (prefersDark.value ? 'dark' : 'light'),
);
export const isProjector = computed(() => stored.value.get('projector') === true);

export const toggleTheme = () => put('theme', theme.value === 'dark' ? 'light' : 'dark');
export const toggleProjector = () => put('projector', !isProjector.value);

const isNarrow = media('(width < 1000px)');
const isSmallForProjector = media('(width < 1340px)');
const isPhoneOnItsSide = media('(orientation: landscape) and (height < 500px)');

/** Whether the controls are in a drawer under the stage, in place of a panel beside it. */
const hasDrawer = computed(
  () => !isPhoneOnItsSide.value && (isNarrow.value || (isProjector.value && isSmallForProjector.value)),
);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.toggleAttribute('data-projector', isProjector.value);
  document.documentElement.toggleAttribute('data-drawer', hasDrawer.value);
});
