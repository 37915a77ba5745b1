import type { ComponentType } from 'preact';
import type { Work } from '../state/lesson.js';
import type { Setting } from '../state/setting.js';
import { groupOf } from '../state/work.js';

/** One idea, on one screen. */
export interface Screen {
  id: string;
  /** On its tab. */
  name: string;
  /** The question that it answers. */
  title: string;
  /** What to do, in a sentence or two. */
  lead: string;
  /** In place of those two while the user's files are in use. */
  onOwnData?: { title?: string; lead?: string };
  View: ComponentType;
}

export interface TourStop {
  /** The id of the screen. */
  screen: string;
  /** What to ring: the name of a card, the id of a setting, or `transport`. */
  target?: string;
  text: string;
  /** Something to try; the answer shows on request. */
  question?: string;
  answer?: string;
  /** The ids of the settings that the answer rests on, by default all of the lab's. With none, it holds for any data. */
  dependsOn?: string[];
  /** Set if its screen shows an example whatever data is in use. */
  keepsExample?: boolean;
  /** Its words while the user's files are in use. Without them, a stop that rests on the example is then left out. */
  onOwnData?: Pick<TourStop, 'target' | 'text' | 'question' | 'answer'>;
  /** Puts the lab's settings back as they were when the tour began. */
  isFresh?: boolean;
}

export interface Lab {
  id: string;
  name: string;
  /** The path of its icon: round strokes in a square of 24. */
  glyph: string;
  /** If it keeps to its own example: the screen, as `lab/screen`, that opens when the user loads data. */
  labForOwnData?: string;
  screens: Screen[];
  tour: TourStop[];
  /** Those whose controls a teacher may hide. */
  settings: Setting<unknown>[];
}

/** The groups that a lab's settings and work are in: its own, and any that its settings come from. */
export const groupsOf = ({ id, settings }: Lab) => [
  ...new Set([id, ...settings.map((setting) => groupOf(setting.id))]),
];

/** The names of the labs that some work was done in. */
export const labsOf = (work: Work, labs: Lab[]) =>
  labs.filter((lab) => Object.keys(work).some((name) => groupsOf(lab).includes(groupOf(name)))).map(({ name }) => name);

/** The lab and the screen of a path such as `mining/levels`. One that names no lab is on the start page, `home`. */
export function screenAt(path: string, home: Lab, labs: Lab[]) {
  const [labId, screenId] = path.split('/');
  const lab = labs.find(({ id }) => id === labId) ?? home;
  return { lab, screen: lab.screens.find(({ id }) => id === screenId) ?? lab.screens[0] };
}

/** Where a lab opens. */
export const pathOf = ({ id, screens }: Lab) => `${id}/${screens[0].id}`;
