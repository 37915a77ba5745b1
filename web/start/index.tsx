import './start.css';
import type { Lab } from '../shell/lab.js';
import { texts } from '../texts/start.js';
import { Welcome } from './welcome.js';

/** The page that a visitor lands on. To the shell it is a lab with one screen. */
export const startPage = (labs: Lab[]): Lab => ({
  id: 'start',
  name: texts.name,
  glyph: '',
  labForOwnData: 'mining/patterns',
  screens: [
    { id: 'welcome', name: texts.name, title: texts.title, lead: texts.lead, View: () => <Welcome labs={labs} /> },
  ],
  tour: texts.tour,
  settings: [],
});
