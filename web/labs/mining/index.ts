import './mining.css';
import type { Lab } from '../../shell/lab.js';
import { kitchen } from '../../state/data.js';
import { texts as findings } from '../../texts/findings.js';
import { texts } from '../../texts/mining.js';
import { Findings } from './findings/screen.js';
import { settings as findingsSettings } from './findings/settings.js';
import { Levels } from './levels.js';
import { Patterns } from './patterns.js';
import { settings } from './settings.js';

export const miningLab: Lab = {
  id: 'mining',
  name: texts.name,
  glyph: 'M17.5 10a7.5 7.5 0 1 1-15 0 7.5 7.5 0 0 1 15 0M15.5 15.5l6 6M6.5 8h4M9.5 12h4',
  screens: [
    { id: 'patterns', ...texts.patterns, View: Patterns },
    { id: 'levels', ...texts.levels, View: Levels },
    { id: 'findings', ...findings.screen, View: Findings },
  ],
  tour: [...texts.tour, ...findings.tour],
  settings: [...Object.values(settings), ...Object.values(findingsSettings), ...Object.values(kitchen)],
};
