import { Flag, RadioTower } from 'lucide-preact';
import { texts } from '../../texts/cctv.js';
import { texts as shared } from '../../texts/rules.js';
import { sensorColor } from './common/sensors.js';
import type { Outlook, Replay } from './engine.js';

const t = texts.lamps;
const SLIGHT = 0.02;

export interface Prediction {
  forecast: Outlook;
  /** The actions that the model can predict, and whether it can predict the end of a recording. */
  predicted: string[];
  ends: boolean;
  /** Whether actions start together in too many combinations to list. */
  isCrowded: boolean;
}

interface LampProps {
  name: string;
  Icon: typeof Flag;
  color: string;
  isLit: boolean;
  chance?: number;
  isLikeliest?: boolean;
}

const Lamp = ({ name, Icon, color, isLit, chance, isLikeliest }: LampProps) => (
  <li class={isLikeliest ? 'likeliest' : undefined} style={{ '--lamp': color }}>
    <Icon class={isLit ? 'lit' : undefined} role="img" aria-label={isLit ? t.on : t.off} />
    <span>{name}</span>
    {chance !== undefined && <b>{shared.share(chance)}</b>}
  </li>
);

interface Props {
  replay: Replay;
  time: number;
  active: string[];
  prediction?: Prediction;
}

/** A lamp for each of a stream's commonest actions, and one for the end of a recording. */
export function Lamps({ replay: { sensors, recordings, isInSeconds }, time, active, prediction }: Props) {
  const { forecast, predicted, ends, isCrowded } = prediction ?? {};
  const recording = recordings.length > 1 ? recordings.findLast(({ from }) => from <= time) : undefined;
  const isOver = recording?.over !== undefined && recording.over <= time;
  const isEndLikeliest = forecast?.outcomes[0].end;
  const [likeliest] = (!isEndLikeliest && forecast?.chances.keys()) || [];
  // What is not listed gets a figure only where that must be next to nothing.
  const unlisted = forecast && forecast.unlisted < SLIGHT ? 0 : undefined;
  return (
    <>
      <p class="note" data-name="caption">
        {recording && <b>{t.recording(recording.name, isOver)} </b>}
        {forecast && (isCrowded ? t.soon(forecast.within, isInSeconds) : t.next(unlisted ?? forecast.unlisted))}
      </p>
      <ul class="lamps">
        {sensors.map((name) => (
          <Lamp
            key={name}
            name={name}
            Icon={RadioTower}
            color={sensorColor(sensors)(name)}
            isLit={active.includes(name)}
            chance={predicted?.includes(name) ? (forecast?.chances.get(name) ?? unlisted) : undefined}
            isLikeliest={name === likeliest}
          />
        ))}
        {ends && (
          <Lamp
            name={t.end}
            Icon={Flag}
            color="#6b7080"
            isLit={isOver}
            chance={forecast?.ending ?? unlisted}
            isLikeliest={isEndLikeliest}
          />
        )}
      </ul>
    </>
  );
}
