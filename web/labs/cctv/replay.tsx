import { Seed, Slider } from '../../controls/index.js';
import { SourceTitle } from '../../controls/source-title.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { isGoingOn } from '../../rules/going-on.js';
import { usePlayback } from '../../rules/playback.js';
import { ownSource } from '../../state/data.js';
import { texts } from '../../texts/cctv.js';
import { percent } from '../../texts/format.js';
import { settings, stream } from './common/settings.js';
import type { Replay } from './engine.js';
import { Lamps, type Prediction } from './lamps.js';
import { ParkScene } from './scene.js';

const engine = connect('cctv');
/** For a stream without a scene, which goes from moment to moment. */
const SLOWEST_BEAT_MILLISECONDS = 4000;
/** Such a stream needs some past first. */
const OPENING_MOMENT = 18;

/** Plays one part of the stream, which in the park opens on the sighting with the index `opening`. */
export function useReplay(part: 'training' | 'test', opening: number) {
  const request = { stream: stream.value, part };
  const task = useTask(() => engine.replay(request), request);
  const replay = task.value;
  const speed = settings.speed.value;
  const pacing = replay?.scene ? { speed } : { beat: SLOWEST_BEAT_MILLISECONDS / speed };
  const { rows = [], moments = [], scene } = replay ?? {};
  return {
    task,
    replay,
    ...usePlayback(moments, pacing, scene ? rows.at(opening)?.start : moments.at(OPENING_MOMENT)),
  };
}

interface Props {
  replay?: Replay;
  time: number;
  prediction?: Prediction;
}

/** The park, or the lamps of a user's stream. */
export function ReplayView({ replay, time, prediction }: Props) {
  const { rows = [], scene } = replay ?? {};
  const active = rows.filter((row) => isGoingOn(row, time)).map(({ action }) => action);
  return (
    <section class="scene-area" data-name="scene" aria-label={texts.scene}>
      {scene && <ParkScene {...{ scene, time, active }} chances={prediction?.forecast.chances} />}
      {replay && !scene && <Lamps {...{ replay, time, active, prediction }} />}
    </section>
  );
}

const PARK_CONTROLS = {
  traffic: <Slider key="traffic" of={settings.traffic} format={texts.crowd} />,
  turnLeft: <Slider key="turnLeft" of={settings.turnLeft} format={percent} />,
  oncoming: <Slider key="oncoming" of={settings.oncoming} format={percent} />,
  noise: <Slider key="noise" of={settings.noise} format={percent} />,
  walkers: <Slider key="walkers" of={settings.walkers} />,
};

/** The simulator's controls, unless the stream is the user's. */
export function ParkControls({ shown }: { shown: (keyof typeof PARK_CONTROLS)[] }) {
  return (
    <>
      <SourceTitle simulator={texts.simulator} />
      {!ownSource.value && [...shown.map((name) => PARK_CONTROLS[name]), <Seed key="seed" of={settings.seed} />]}
    </>
  );
}
