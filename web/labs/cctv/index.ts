import '../../rules/rules.css';
import './cctv.css';
import { view } from '../../rules/settings.js';
import type { Lab } from '../../shell/lab.js';
import { texts } from '../../texts/cctv.js';
import { Cameras } from './cameras.js';
import { settings } from './common/settings.js';
import { Follow } from './follow/screen.js';
import { settings as followSettings } from './follow/state.js';
import { Predict } from './predict.js';
import { Train } from './train.js';
import { Video } from './video/screen.js';
import { settings as videoSettings } from './video/state.js';

export const cctvLab: Lab = {
  id: 'cctv',
  name: texts.name,
  glyph: 'M5.5 3.5l14 5-2.5 7-14-5zM19 11.5l3 1-1 3M9 13l-1.5 5H2.5M2.5 15v6',
  screens: [
    { id: 'cameras', ...texts.cameras, View: Cameras },
    { id: 'train', ...texts.train, View: Train },
    { id: 'predict', ...texts.predict, View: Predict },
    { id: 'video', ...texts.video, View: Video },
    { id: 'follow', ...texts.follow, View: Follow },
  ],
  tour: texts.tour,
  settings: [...Object.values(settings), view, ...Object.values(videoSettings), ...Object.values(followSettings)],
};
