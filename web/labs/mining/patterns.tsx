import { useState } from 'preact/hooks';
import { bars, palette, patternDiagram } from 'tempolearn/charts';
import { Card, Chart, Choice, Scroller, Select, Workbench } from '../../controls/index.js';
import { PatternTile } from '../../controls/pattern-tile.js';
import { WHOLE, ZoomableTimeline, ZoomButtons } from '../../controls/zoomable-timeline.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { literal, programOn } from '../../export/code.js';
import { dataDownload } from '../../own-data/download.js';
import { recordingName } from '../../texts/format.js';
import { texts } from '../../texts/mining.js';
import type { Ranking } from './engine.js';
import { picked, query, settings } from './settings.js';
import { Thresholds } from './thresholds.js';

const t = texts.patterns;
const engine = connect('mining');
const GROUPS_THAT_FIT = 7;

function codeOf({ source, options, size, considered, isSeparated }: Ranking): string {
  const order = isSeparated ? '.sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect))' : '';
  const miner = isSeparated ? 'contrastPatterns' : 'mine';
  return programOn(
    source,
    [miner],
    [
      `const { patterns } = await ${miner}(data, ${literal(options)});`,
      `const found = patterns.ofSize(${size})${isSeparated ? '' : ".sortedBy('support')"};`,
      'console.log(found.length);',
      `for (const { text } of found.slice(0, ${considered})${order}) console.log(text);`,
    ],
  );
}

function noteOn({ source, total, size, options, isSeparated }: Ranking): string {
  if (total === 0) return t.none;
  if (size < options.maxSize) return t.smaller(options.maxSize, size);
  if (!isSeparated) return t.bySupport;
  return 'files' in source ? `${t.bySeparation} ${t.untested}` : t.bySeparation;
}

export function Patterns() {
  const request = { ...query.value, sort: settings.sort.value };
  const ranking = useTask((run) => engine.rank(request, run), request);
  const found = ranking.value;
  const chosen = picked.value;
  const [zoom, setZoom] = useState(WHOLE);

  const pattern = found?.top.find(({ text }) => text === chosen.text) ?? found?.top[0];
  const groups = pattern?.groups.toSorted((a, b) => b.value - a.value) ?? [];
  const offered = groups.flatMap(({ members }) => members);
  const recording = offered.find(({ index }) => index === chosen.recording) ?? offered[0];
  const show = (text?: string, index?: number) => {
    picked.value = { text, recording: index };
    setZoom(WHOLE);
  };

  const search = found &&
    pattern && {
      source: found.source,
      pattern: { actions: pattern.actions, relations: pattern.relations, text: pattern.text },
      view: found.view,
      recording: recording.index,
      zoom,
    };
  const instances = useTask(async (run) => search && engine.instances(search, run), search);
  const view = pattern && instances.value;

  return (
    <Workbench
      layout={found?.isOneRecording ? 'patterns of-one' : 'patterns'}
      tasks={[ranking, instances]}
      downloads={[{ label: t.download, file: 'patterns.csv', content: () => engine.csv(request) }, dataDownload()]}
      charts={pattern && [{ title: t.diagram, draw: (options) => patternDiagram(pattern, { ...options, width: 400 }) }]}
      code={found && (() => codeOf(found))}
      controls={
        <>
          {found?.hasLabels !== false && <Choice of={settings.sort} />}
          <Thresholds mined={found} />
        </>
      }
    >
      <Card name="list" title={found ? t.found(found.total) : t.searching} note={found && noteOn(found)}>
        <div class="scroller tiles">
          {found?.top.map((each) => (
            <PatternTile key={each.text} pattern={each} isChosen={each === pattern} onChoose={() => show(each.text)}>
              <span>
                {each.contrast
                  ? t.sign(each.contrast)
                  : found.isOneRecording
                    ? t.supportName
                    : texts.inRecordings(each.recordings)}
              </span>
              <b>{each.contrast ? t.effect(each.contrast.effect) : t.support(each.meanSupport)}</b>
            </PatternTile>
          ))}
        </div>
      </Card>
      <Card
        name="instances"
        title={pattern?.text ?? t.timeline}
        note={view && t.instances(view)}
        tools={
          pattern && (
            <>
              {offered.length > 1 && (
                <Select
                  label={t.recording}
                  options={offered.map(recordingName)}
                  value={offered.indexOf(recording)}
                  onChange={(place) => show(pattern.text, offered[place].index)}
                />
              )}
              <ZoomButtons zoom={zoom} onZoom={setZoom} />
            </>
          )
        }
      >
        {view && <ZoomableTimeline title={t.timeline} view={view} zoom={zoom} onZoom={setZoom} />}
      </Card>
      {!found?.isOneRecording && (
        <Card name="shares" title={found?.hasLabels === false ? t.byRecording : t.byActivity}>
          {pattern && (
            <Scroller>
              <Chart
                title={t.shares}
                fills={groups.length <= GROUPS_THAT_FIT}
                inputs={[pattern, recording]}
                draw={(size) =>
                  bars(
                    groups.map(({ name, value, members }) => ({
                      name,
                      value,
                      color: members.includes(recording) ? palette[0] : palette[8],
                    })),
                    { ...size, format: t.support },
                  )
                }
                onPick={(row) => show(pattern.text, groups[row].members[0].index)}
              />
            </Scroller>
          )}
        </Card>
      )}
    </Workbench>
  );
}
