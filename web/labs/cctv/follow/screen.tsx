import { Sparkles } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Button, Card, Scroller, Transport, Workbench } from '../../../controls/index.js';
import { connect } from '../../../engine/client.js';
import { modelDownload, rowsProgram, streamDownload } from '../../../rules/exports.js';
import { RunningScore } from '../../../rules/odds.js';
import { isHidden } from '../../../state/setting.js';
import { texts } from '../../../texts/cctv.js';
import { texts as shared } from '../../../texts/rules.js';
import { settings as park } from '../common/settings.js';
import { DetectorLayer } from '../video/detectors.js';
import { parkFootage } from '../video/footage.js';
import { Picture, ShapeTools, SourceControls } from '../video/picture.js';
import { boxAround, named, settings as video } from '../video/state.js';
import { useSource } from '../video/use-source.js';
import { PeopleLayer, personColor } from './people-layer.js';
import { exampleWork, ownWork, type RaisedAlert, settings } from './state.js';
import { FEWEST_PEOPLE, useFollowing } from './use-following.js';
import type { SeenPerson } from './watch.js';

const t = texts.follow;
const [engine, videoEngine] = [connect('follow'), connect('video')];
const SECONDS_PER_FRAME = 0.15;

const exampleFootage = async () => parkFootage(await engine.example(park.seed.value), SECONDS_PER_FRAME);

function People({ people }: { people: SeenPerson[] }) {
  if (people.length === 0) return <p>{t.nobody}</p>;
  return (
    <ul class="person-list">
      {people.map(({ number, route, next }) => (
        <li key={number} style={{ '--person': personColor(number) }}>
          <p>
            <b>{t.person(number)}</b> {t.route(route)}
          </p>
          {next && <p class="expected">{t.next(next)}</p>}
          {next && (
            <p class="note">
              {shared.because} {shared.reason(next.reason)}
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}

function Alerts({ alerts }: { alerts: RaisedAlert[] }) {
  if (alerts.length === 0) return <p>{t.noAlerts}</p>;
  return (
    <ul class="person-list">
      {alerts.toReversed().map(({ person, time, text }) => (
        <li key={`${person} ${time} ${text}`} style={{ '--person': personColor(person) }}>
          <b>{t.alerted(person, time)}</b> {text}
        </li>
      ))}
    </ul>
  );
}

export function Follow() {
  const kind = video.source.value;
  const { shapes: zones, seen: walks } = kind === 'example' ? exampleWork : ownWork;
  const { visits, hits, alerts } = walks.value;
  const source = useSource(exampleFootage);
  const { picture, frame, problem, transport, learning } = useFollowing(source.footage, zones.value, walks);
  const learnt = learning.value;
  const people = frame?.people ?? [];

  const [chosen, choose] = useState<string>();
  const [isTooEarly, setTooEarly] = useState(false);
  const isEditable = source.footage && !isHidden(settings.zones);
  async function findZones() {
    const found = await engine.findZones(undefined);
    setTooEarly(found.length < 2);
    if (found.length >= 2) zones.value = named(found.map(({ polygon }) => boxAround(polygon)));
  }
  const left = new Set(visits.map(({ recording }) => recording)).size;
  const lessonNote = kind === 'example' ? t.learntEarlier : t.learnt;

  return (
    <Workbench
      layout="follow"
      tasks={[source.opening, learning]}
      downloads={[
        ...(learnt ? [modelDownload(() => learnt.json), streamDownload(() => videoEngine.csv(learnt.visits))] : []),
        ...(visits.length > 0 ? [{ label: t.visits, file: 'visits.csv', content: () => videoEngine.csv(visits) }] : []),
      ]}
      code={learnt && (() => rowsProgram(learnt.visits, learnt.options))}
      controls={
        <>
          <Transport {...transport} />
          <SourceControls {...source} />
          {isEditable && (
            <ShapeTools of={settings.zones} title={t.zones} shapes={zones} chosen={chosen} onChoose={choose}>
              <Button label={t.findZones} icon={Sparkles} onClick={findZones} />
              {isTooEarly && (
                <p class="note" role="status">
                  {t.tooEarly}
                </p>
              )}
            </ShapeTools>
          )}
        </>
      }
    >
      <Picture
        source={source}
        problem={problem}
        isBusy={!frame}
        invitation={kind === 'example' ? [] : [t.invitations[kind]]}
      >
        <canvas ref={picture} role="img" aria-label={t.pictureNow(people.length)} />
        <DetectorLayer
          detectors={zones}
          words={t.shape}
          active={people.flatMap(({ zones }) => zones)}
          chosen={chosen}
          onChoose={isEditable ? choose : undefined}
        />
        <PeopleLayer people={people} zones={zones.value} />
        <p class="picture-state" role="status">
          {frame && t.states[frame.state]}
        </p>
      </Picture>
      <Card
        name="people"
        title={t.people}
        note={
          learnt
            ? lessonNote(learnt.people)
            : kind !== 'example'
              ? t.waiting(left, FEWEST_PEOPLE)
              : learning.status === 'done' && t.unseen
        }
      >
        <Scroller>
          <People people={people} />
        </Scroller>
      </Card>
      <Card name="alerts" title={t.alerts}>
        <Scroller>
          <Alerts alerts={alerts} />
        </Scroller>
      </Card>
      <Card name="score" title={texts.predict.score} note={t.scoreNote}>
        <RunningScore hits={hits} />
      </Card>
    </Workbench>
  );
}
