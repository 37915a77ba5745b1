import { batch } from '@preact/signals';
import { choice, defineSettings } from '../../state/setting.js';
import { kept } from '../../state/work.js';
import { texts } from '../../texts/gestures.js';
import type { Source } from './capture.js';
import type { Gesture, Lesson } from './examples.js';
import { drawn, SHAPES } from './shapes.js';

export const [FEWEST_GESTURES, MOST_GESTURES] = [2, 4];
/** Training holds examples back in turn to check itself, so it needs a few. */
export const FEWEST_EXAMPLES = 3;

export const settings = defineSettings('gestures', { source: choice<Source>(texts.source, 'drawing', texts.sources) });

export const blank = (): Gesture => ({ name: '', examples: [] });

const opening = SHAPES.map((shape, index) => ({
  name: texts.shapes[shape],
  examples: [1, 2, 3, 4, 5].map((at) => drawn(shape, 10 * index + at)),
}));

const MOST_UNDONE = 10;

/** A list of gestures, whose latest changes can be undone. */
function keptGestures(name: string, initial: Gesture[]) {
  const [now, earlier] = [kept(name, initial), kept<Gesture[][]>(`${name}Earlier`, [])];
  const set = (gestures: Gesture[], before: Gesture[][]) =>
    batch(() => {
      now.value = gestures;
      earlier.value = before;
    });
  return {
    get value() {
      return now.value;
    },
    get canUndo() {
      return earlier.value.length > 0;
    },
    change: (gestures: Gesture[]) => set(gestures, [...earlier.value, now.value].slice(-MOST_UNDONE)),
    /** Typing would use up the steps of Undo. */
    rename(at: number, name: string) {
      now.value = now.value.with(at, { ...now.value[at], name });
    },
    undo: () => set(earlier.value.at(-1) ?? now.value, earlier.value.slice(0, -1)),
  };
}

const bySource = {
  drawing: keptGestures('gestures.drawn', opening),
  moving: keptGestures('gestures.moved', [blank(), blank()]),
};

/** The gestures of the source that is chosen. */
export const ownGestures = () => bySource[settings.source.value];

export const nameAt = (gestures: Gesture[], at: number) => gestures[at].name.trim() || texts.unnamed(at + 1);

/** Undefined until two gestures of different names have enough examples. */
export function currentLesson(): Lesson | undefined {
  const all = ownGestures().value;
  const names = [...new Set(all.map((_, at) => nameAt(all, at)))];
  const gestures = names
    .map((name) => ({ name, examples: all.flatMap(({ examples }, at) => (nameAt(all, at) === name ? examples : [])) }))
    .filter(({ examples }) => examples.length >= FEWEST_EXAMPLES);
  return gestures.length >= FEWEST_GESTURES ? { source: settings.source.value, gestures } : undefined;
}
