// The one worker that computes for every lab. Only code that runs here may load the package's WebAssembly.
import { serve } from './engine/service.js';
import { cardsEngine } from './labs/cards/engine.js';
import { cctvEngine } from './labs/cctv/engine.js';
import { followEngine } from './labs/cctv/follow/engine.js';
import { videoEngine } from './labs/cctv/video/engine.js';
import { gesturesEngine } from './labs/gestures/engine.js';
import { intervalsEngine } from './labs/intervals/engine.js';
import { miningEngine } from './labs/mining/engine.js';
import { findingsEngine } from './labs/mining/findings/engine.js';
import { trainingEngine } from './labs/training/engine/index.js';
import { dataEngine } from './own-data/engine.js';
import { rulesEngine } from './rules/engine.js';

const engines = {
  cards: cardsEngine,
  cctv: cctvEngine,
  findings: findingsEngine,
  follow: followEngine,
  data: dataEngine,
  gestures: gesturesEngine,
  intervals: intervalsEngine,
  mining: miningEngine,
  rules: rulesEngine,
  training: trainingEngine,
  video: videoEngine,
};

type Served = typeof engines;

declare module './engine/service.js' {
  interface Engines extends Served {}
}

serve(engines);
