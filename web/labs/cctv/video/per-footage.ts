import { batch, computed } from '@preact/signals';
import { type Cell, kept } from '../../../state/work.js';
import { type Detector, settings, videoFile } from './state.js';

/** The shapes that were drawn on some footage, and what was seen through them. */
interface Watched<Seen> {
  shapes: Detector[];
  seen: Seen;
}

/**
 * As `kept`, with a value for the webcam and one for each video, so that none erases another's. The pictures are never
 * stored, so while no video is open it is that of the last one.
 */
export function keptPerFootage<Seen>(group: string, initial: Watched<Seen>) {
  // A video is known by its size in bytes: its name could give someone away in a lesson file.
  const lastFilm = kept(`${group}.lastFilm`, 0);
  const film = () => videoFile.value?.size ?? lastFilm.value;
  const isLive = () => settings.source.value === 'webcam';
  const watched = (footage: () => string) => kept<Partial<Watched<Seen>>>(() => `${group}.${footage()}`, {});
  const own = watched(() => (isLive() ? 'webcam' : `film${film()}`));
  const last = watched(() => `film${lastFilm.value}`);
  // The next video is often from the same camera.
  const current = computed(() => ({ ...initial, shapes: last.value.shapes ?? initial.shapes, ...own.value }));

  const part = <Name extends keyof Watched<Seen>>(name: Name): Cell<Watched<Seen>[Name]> => ({
    get value() {
      return current.value[name];
    },
    set value(value) {
      if (value === current.value[name]) return;
      batch(() => {
        own.value = { ...current.value, [name]: value };
        if (!isLive()) lastFilm.value = film();
      });
    },
  });
  return { shapes: part('shapes'), seen: part('seen') };
}
