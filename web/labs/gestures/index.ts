import './gestures.css';
import type { Lab } from '../../shell/lab.js';
import { texts } from '../../texts/gestures.js';
import { Gestures } from './screen.js';
import { settings } from './state.js';

export const gesturesLab: Lab = {
  id: 'gestures',
  name: texts.name,
  glyph: 'M3 17c3-12 7-12 7-5s4 7 6 0 4-5 5-3',
  labForOwnData: 'training/fit',
  screens: [{ id: 'teach', ...texts.screen, View: Gestures }],
  tour: texts.tour,
  settings: Object.values(settings),
};
