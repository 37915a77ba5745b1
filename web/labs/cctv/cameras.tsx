import type { SceneRoute } from 'tempolearn';
import { Card, Slider, Workbench } from '../../controls/index.js';
import { streamProgram, trainingDownload } from '../../rules/exports.js';
import { Shares } from '../../rules/odds.js';
import { StreamTimeline } from '../../rules/stream-timeline.js';
import { texts } from '../../texts/cctv.js';
import { texts as shared } from '../../texts/rules.js';
import { sensorColor } from './common/sensors.js';
import { settings, stream } from './common/settings.js';
import { ParkControls, ReplayView, useReplay } from './replay.js';

const t = texts.cameras;
const SECONDS_IN_VIEW = 160;
const MOMENTS_IN_VIEW = 30;
// Far enough in that the timeline has something to show at once.
const OPENING_SIGHTING = 9;

/** Real streams come in bursts, so the view fits the latest moments. It goes by powers of two, so as to change seldom. */
function spanAt(moments: number[], time: number): number {
  const first = Math.max(0, moments.findLastIndex((moment) => moment <= time) - MOMENTS_IN_VIEW);
  const inView = moments.slice(first, first + MOMENTS_IN_VIEW + 1);
  return 2 ** Math.ceil(Math.log2(inView[inView.length - 1] - inView[0] || 1));
}

function Routes({ routes }: { routes: SceneRoute[] }) {
  const rows = routes.map(({ cameras, probability }) => ({ name: t.route(cameras), share: probability }));
  return (
    <Card name="routes" title={t.routes} note={t.routesNote}>
      <Shares rows={rows.sort((a, b) => b.share - a.share)} />
      <p class="reason">{t.task}</p>
    </Card>
  );
}

export function Cameras() {
  const { task, replay, time, transport } = useReplay('training', OPENING_SIGHTING);
  return (
    <Workbench
      layout="cameras"
      tasks={[task]}
      downloads={[trainingDownload(stream.value)]}
      code={() => streamProgram(stream.value, ['intervalsToCsv'], ['process.stdout.write(intervalsToCsv(training));'])}
      controls={
        <>
          {transport}
          <Slider of={settings.speed} format={shared.times} />
          <ParkControls shown={['traffic', 'turnLeft', 'oncoming', 'noise']} />
        </>
      }
    >
      <ReplayView replay={replay} time={time} />
      {replay?.scene && <Routes routes={replay.scene.routes} />}
      <Card name="sightings" title={t.record} note={replay?.rows.length === 0 && texts.unseen}>
        {replay && (
          <StreamTimeline
            title={t.record}
            rows={replay.rows}
            lanes={replay.sensors}
            color={sensorColor(replay.sensors)}
            {...replay.axis}
            now={time}
            span={replay.scene ? SECONDS_IN_VIEW : spanAt(replay.moments, time)}
          />
        )}
      </Card>
    </Workbench>
  );
}
