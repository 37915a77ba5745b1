import { timeline } from 'tempolearn/charts';
import { Chart, Stat } from '../controls/index.js';
import { count } from '../texts/format.js';
import { texts } from '../texts/own-data.js';
import type { Sample } from './engine.js';

/** What the files came to, with the first recording drawn, where a wrong column shows at a glance. */
export function Preview({ counts, warnings, first }: Sample) {
  return (
    <div class="preview">
      <div>
        <div class="stats" data-name="counts">
          {(['intervals', 'actions', 'recordings', 'activities'] as const).map((name) => (
            <Stat key={name} value={count(counts[name])} label={texts.counts[name][Number(counts[name] !== 1)]} />
          ))}
        </div>
        <ul class="note">
          {[...warnings, ...(counts.activities < 2 ? [texts.needsLabels] : [])].map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      </div>
      <Chart
        title={texts.firstRecording}
        inputs={[first]}
        draw={(size) => timeline(first.rows, { ...first, ...size })}
      />
    </div>
  );
}
