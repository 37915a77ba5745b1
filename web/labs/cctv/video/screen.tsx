import { useMemo, useState } from 'preact/hooks';
import { Card, Slider, Toggle, Transport, Workbench } from '../../../controls/index.js';
import { connect } from '../../../engine/client.js';
import { modelDownload, rowsProgram, streamDownload } from '../../../rules/exports.js';
import { RunningScore } from '../../../rules/odds.js';
import { RulesCard } from '../../../rules/rule-views.js';
import { StreamTimeline } from '../../../rules/stream-timeline.js';
import { isHidden } from '../../../state/setting.js';
import { texts } from '../../../texts/cctv.js';
import { settings as park } from '../common/settings.js';
import { DetectorLayer, detectorColor } from './detectors.js';
import { parkFootage } from './footage.js';
import { keptPerFootage } from './per-footage.js';
import { Picture, ShapeTools, SourceControls } from './picture.js';
import { exampleWork, FIRST_DETECTORS, NO_MOTION, settings } from './state.js';
import { FEWEST_TO_LEARN, useLearning } from './use-learning.js';
import { useSensing } from './use-sensing.js';
import { useSource } from './use-source.js';

const t = texts.video;
const engine = connect('video');
const SECONDS_IN_VIEW = { example: 160, file: 60, webcam: 40 };
const SECONDS_PER_FRAME = 0.3;

const ownWork = keptPerFootage('video', { shapes: FIRST_DETECTORS, seen: NO_MOTION });

const exampleFootage = async () => parkFootage(await engine.example(park.seed.value), SECONDS_PER_FRAME);

export function Video() {
  const source = settings.source.value;
  const { shapes: detectors, seen: motion } = source === 'example' ? exampleWork : ownWork;
  const { rows, hits } = motion.value;
  const opened = useSource(exampleFootage);
  const { opening, footage } = opened;
  const [isAtRest, setAtRest] = useState(true);
  const { tasks, learnt, forecast, ended } = useLearning(rows, isAtRest);
  const expected = forecast?.outcomes[0].intervals.map(({ action }) => action);
  // A recording can wait for the learner, so that a slow machine predicts as well as a fast one.
  const isAwaited = source !== 'webcam' && tasks.some(({ status }) => status === 'running');
  const { picture, mask, frame, problem, transport } = useSensing(footage, detectors.value, motion, {
    expected,
    isAwaited,
  });
  if (isAtRest === transport.isPlaying) setAtRest(!isAtRest);

  const [chosen, choose] = useState<string>();
  const isEditable = footage && !isHidden(settings.detectors);
  const active = frame?.readings.flatMap(({ name, active }) => (active ? name : [])) ?? [];
  const bars = useMemo(() => rows.map(({ end = Number.MAX_VALUE, ...row }) => ({ ...row, end })), [rows]);

  return (
    <Workbench
      layout="video"
      tasks={[opening, ...tasks]}
      downloads={[
        ...(learnt ? [modelDownload(() => learnt.json)] : []),
        ...(ended.length > 0 ? [streamDownload(() => engine.csv(ended))] : []),
      ]}
      code={learnt && (() => rowsProgram(learnt.rows, learnt.options))}
      controls={
        <>
          <Transport {...transport} />
          <SourceControls {...opened} />
          <Slider of={settings.threshold} hint={t.thresholdHint} />
          <Toggle of={settings.mask} />
          {isEditable && (
            <ShapeTools
              of={settings.detectors}
              title={t.detectors}
              shapes={detectors}
              chosen={chosen}
              onChoose={choose}
            />
          )}
        </>
      }
    >
      <Picture
        source={opened}
        problem={problem}
        isBusy={!frame}
        isMasked={settings.mask.value}
        invitation={source === 'example' ? [] : [t.invitations[source], ...(rows.length > 0 ? [t.keptMotion] : [])]}
      >
        <canvas ref={picture} role="img" aria-label={t.pictureNow(active)} />
        <canvas ref={mask} class="mask" />
        <DetectorLayer
          detectors={detectors}
          words={t.shape}
          active={active}
          chances={forecast?.chances}
          chosen={chosen}
          onChoose={isEditable ? choose : undefined}
        />
      </Picture>
      <Card name="sightings" title={t.record}>
        <StreamTimeline
          title={t.record}
          rows={bars}
          lanes={detectors.value.map(({ name }) => name)}
          color={detectorColor}
          now={frame?.time ?? ended.at(-1)?.end ?? 0}
          span={SECONDS_IN_VIEW[source]}
        />
      </Card>
      <RulesCard
        title={t.rules}
        model={learnt?.summary}
        note={learnt ? t.learnt(learnt.rows.length) : t.waiting(ended.length, FEWEST_TO_LEARN)}
      />
      <Card name="score" title={texts.predict.score} note={t.scoreNote}>
        <RunningScore hits={hits} />
      </Card>
    </Workbench>
  );
}
