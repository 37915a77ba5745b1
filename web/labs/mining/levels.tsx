import { bars } from 'tempolearn/charts';
import { Card, Scroller, Transport, useStepping, useTicker, Workbench } from '../../controls/index.js';
import { PatternTile } from '../../controls/pattern-tile.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { literal, programOn } from '../../export/code.js';
import { dataDownload } from '../../own-data/download.js';
import { actionCount, count } from '../../texts/format.js';
import { texts } from '../../texts/mining.js';
import type { Level } from './engine.js';
import { query, steppedTo } from './settings.js';
import { Thresholds } from './thresholds.js';

const t = texts.levels;
const engine = connect('mining');
const LEVEL_MILLISECONDS = 2500;
/** Pairs, because among single actions there is seldom anything to prune. */
const OPENING_LEVEL = 1;

/** What became of one level's candidates. */
const fatesOf = ({ counts }: Level) => [
  { name: 'kept' as const, amount: counts.kept },
  { name: 'rare' as const, amount: counts['few-recordings'] + counts['low-support'] },
  { name: 'skipped' as const, amount: counts['infrequent-part'] },
];

const funnelRows = (levels: Level[]) =>
  levels.flatMap((level) =>
    fatesOf(level).map(({ name, amount }) => ({ name: actionCount(level.size), series: t.fates[name], value: amount })),
  );

function Fates({ level, isReached }: { level: Level; isReached: boolean }) {
  const fates = fatesOf(level);
  const candidates = fates.reduce((sum, { amount }) => sum + amount, 0);
  return (
    <>
      <span class="level-name">
        <b>{actionCount(level.size)}</b> {isReached && t.candidates(candidates)}
      </span>
      <span class="fates">
        {fates.map(({ name, amount }) => (
          <span
            key={name}
            class={`fate ${name}`}
            style={{ width: `${isReached ? (100 * amount) / candidates : 0}%` }}
          />
        ))}
      </span>
      {fates.map(({ name, amount }) => (
        <span key={name} class="fate-count">
          <span class={`fate ${name}`} /> {t.fates[name]} <b>{isReached ? count(amount) : '?'}</b>
        </span>
      ))}
    </>
  );
}

export function Levels() {
  const task = useTask((run) => engine.levels(query.value, run), query.value);
  const { levels = [], options, isOneRecording } = task.value ?? {};
  const { step, isPlaying, playFrom, stopAt } = useStepping(steppedTo, OPENING_LEVEL);
  const last = levels.length - 1;
  const at = Math.min(step, last);
  const level = levels.at(at);
  useTicker(isPlaying && level !== undefined, LEVEL_MILLISECONDS, () =>
    at + 1 < last ? playFrom(at + 1) : stopAt(last),
  );

  return (
    <Workbench
      layout="levels"
      tasks={[task]}
      charts={[{ title: t.funnel, draw: (options) => bars(funnelRows(levels), options) }]}
      downloads={[{ label: t.download, file: 'levels.csv', content: () => engine.levelsCsv(levels) }, dataDownload()]}
      code={() =>
        programOn(
          query.value.source,
          ['miningLevels'],
          [
            `for await (const { size, kept, prunedBy } of miningLevels(data, ${literal(options)})) {`,
            '  console.log(size, kept.length, prunedBy);',
            '}',
          ],
        )
      }
      controls={
        <>
          <Transport
            isPlaying={isPlaying}
            onPlay={(isOn) => (isOn ? playFrom(at === last ? 0 : at) : stopAt(at))}
            onBack={at > 0 && (() => stopAt(at - 1))}
            onStep={at < last && (() => stopAt(at + 1))}
          />
          <Thresholds mined={task.value} />
        </>
      }
    >
      <Card name="funnel" title={t.funnel} note={options && t.rule(options, isOneRecording)}>
        <div class="funnel">
          {levels.map((each, index) => (
            <button
              key={each.size}
              type="button"
              class="tile"
              aria-pressed={index === at}
              onClick={() => stopAt(index)}
            >
              <Fates level={each} isReached={index <= at} />
            </button>
          ))}
        </div>
      </Card>
      <Card name="kept" title={t.kept} note={level && (level.kept.length > 0 ? t.keptNote : t.noneKept)}>
        <Scroller class="tiles">
          {level?.kept.map((pattern) => (
            <PatternTile key={pattern.text} pattern={pattern}>
              {isOneRecording ? t.support(pattern.meanSupport) : texts.inRecordings(pattern.recordings)}
            </PatternTile>
          ))}
        </Scroller>
      </Card>
      <Card name="pruned" title={t.pruned} note={level && (level.pruned.length > 0 ? t.prunedNote : t.nonePruned)}>
        <Scroller class="tiles">
          {level?.pruned.map((pattern) => (
            <PatternTile key={pattern.text} pattern={pattern}>
              {isOneRecording && pattern.reason === 'low-support'
                ? t.support(pattern.meanSupport)
                : t.reasons[pattern.reason](pattern)}
            </PatternTile>
          ))}
        </Scroller>
      </Card>
    </Workbench>
  );
}
