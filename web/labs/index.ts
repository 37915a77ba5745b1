import type { Lab } from '../shell/lab.js';
import { cardsLab } from './cards/index.js';
import { cctvLab } from './cctv/index.js';
import { gesturesLab } from './gestures/index.js';
import { intervalsLab } from './intervals/index.js';
import { miningLab } from './mining/index.js';
import { trainingLab } from './training/index.js';

export const labs: Lab[] = [intervalsLab, miningLab, trainingLab, gesturesLab, cardsLab, cctvLab];
