import { dragging, useSize } from '../../../controls/index.js';
import type { Chances } from '../../../rules/summaries.js';
import type { Cell } from '../../../state/work.js';
import { texts } from '../../../texts/cctv.js';
import { SENSOR_NAMES, sensorColor } from '../common/sensors.js';
import { box, type Corner, type Detector, inPicture } from './state.js';

const t = texts.video;
const PIXELS_PER_KEY = 6;
/** A shorter drag, as a share of the picture, is a slip of the hand. */
const SMALLEST_SIDE = 0.03;

export const detectorColor = sensorColor(SENSOR_NAMES);
export const freeName = (detectors: Detector[]) =>
  SENSOR_NAMES.find((name) => detectors.every((used) => used.name !== name));

/** Moves corners as one, as far as the picture's edges allow. */
function shifted(corners: Corner[], by: Corner): Corner[] {
  const [dx, dy] = by.map((distance, axis) => {
    const places = corners.map((corner) => corner[axis]);
    return Math.min(1 - Math.max(...places), Math.max(-Math.min(...places), distance));
  });
  return corners.map(([x, y]) => [inPicture(x + dx), inPicture(y + dy)]);
}

const placeOf = ([x, y]: Corner) => ({ left: `${x * 100}%`, top: `${y * 100}%` });

interface Props {
  detectors: Cell<Detector[]>;
  /** What they are called: detectors or zones. */
  words: typeof t.shape;
  /** The names of those that are lit. */
  active: string[];
  chances?: Chances;
  /** The one whose corners can be moved. Without `onChoose`, none can be changed. */
  chosen?: string;
  onChoose?: (name: string) => void;
}

/** The detectors over a picture. Dragging on the picture draws another. */
export function DetectorLayer({ detectors, words, active, chances, chosen, onChoose }: Props) {
  const [ref, size] = useSize();
  const inShares = (dx: number, dy: number): Corner => [dx / (size?.width ?? 1), dy / (size?.height ?? 1)];
  const put = (name: string, corners: Corner[]) => {
    const others = detectors.value.filter((detector) => detector.name !== name);
    detectors.value = [...others, { name, corners }].sort((a, b) => a.name.localeCompare(b.name));
  };
  const handle = (name: string, moved: (by: Corner) => Corner[]) =>
    onChoose && {
      onFocus: () => onChoose(name),
      ...dragging((dx, dy) => put(name, moved(inShares(dx, dy))), PIXELS_PER_KEY),
    };

  function draw(down: PointerEvent) {
    const name = freeName(detectors.value);
    if (!name || !onChoose) return;
    const { left, top } = (down.currentTarget as HTMLElement).getBoundingClientRect();
    const pointAt = (dx: number, dy: number) =>
      inShares(down.clientX + dx - left, down.clientY + dy - top).map(inPicture) as Corner;
    const stretch = (dx: number, dy: number) => {
      const [from, to] = [pointAt(0, 0), pointAt(dx, dy)];
      if (to.some((share, axis) => Math.abs(share - from[axis]) < SMALLEST_SIDE)) return;
      put(name, box(from, to));
      onChoose(name);
    };
    dragging(stretch, 0).onPointerDown(down);
  }

  const [likeliest] = chances?.keys() ?? [];
  return (
    <div ref={ref} class={onChoose ? 'detectors drawable' : 'detectors'} onPointerDown={draw}>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        {detectors.value.map(({ name, corners }) => (
          <polygon
            key={name}
            class={active.includes(name) ? 'view seeing' : 'view'}
            points={corners.join(' ')}
            fill={detectorColor(name)}
            stroke={detectorColor(name)}
          />
        ))}
      </svg>
      {detectors.value.map(({ name, corners }) => {
        const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
        const [left, top] = [Math.min(...xs), Math.min(...ys)];
        const extent = { width: `${(Math.max(...xs) - left) * 100}%`, height: `${(Math.max(...ys) - top) * 100}%` };
        return (
          <div key={name}>
            <button
              type="button"
              class="detector"
              disabled={!onChoose}
              style={{ ...placeOf([left, top]), ...extent }}
              {...handle(name, (by) => shifted(corners, by))}
            >
              <span class="unseen">{words.whole(name)}</span>
              <span class={name === likeliest ? 'detector-tag likeliest' : 'detector-tag'}>
                {t.tag(name, chances?.get(name))}
              </span>
            </button>
            {name === chosen &&
              corners.map((corner, at) => (
                <button
                  key={at}
                  type="button"
                  class="corner"
                  aria-label={words.corner(name, at + 1)}
                  style={placeOf(corner)}
                  {...handle(name, (by) => corners.with(at, shifted([corner], by)[0]))}
                />
              ))}
          </div>
        );
      })}
    </div>
  );
}
