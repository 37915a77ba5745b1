import './styles/index.css';
import { render } from 'preact';
import { computeIn } from './engine/client.js';
import { labs } from './labs/index.js';
import { App } from './shell/app.js';
import { startPage } from './start/index.js';
import { beginVisit } from './state/visit.js';
import EngineWorker from './worker.js?worker&inline';

if (document.getElementById('too-old')?.hidden) {
  computeIn(() => new EngineWorker());
  await beginVisit();
  render(<App home={startPage(labs)} labs={labs} />, document.getElementById('app') as HTMLElement);
}
