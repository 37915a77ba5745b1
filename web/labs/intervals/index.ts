import './intervals.css';
import type { Lab } from '../../shell/lab.js';
import { texts } from '../../texts/intervals.js';
import { Relations } from './relations.js';
import { settings } from './settings.js';
import { Support } from './support.js';

export const intervalsLab: Lab = {
  id: 'intervals',
  name: texts.name,
  glyph: 'M4 6h9a2 2 0 0 1 0 4H4a2 2 0 0 1 0-4M11 14h9a2 2 0 0 1 0 4h-9a2 2 0 0 1 0-4',
  labForOwnData: 'mining/patterns',
  screens: [
    { id: 'relations', ...texts.relations, View: Relations },
    { id: 'support', ...texts.support, View: Support },
  ],
  tour: texts.tour,
  settings: Object.values(settings),
};
