import { Cctv } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { type Scene, type SceneCamera, walkersAt } from 'tempolearn';
import { palette } from 'tempolearn/charts';
import { dragging, useSize } from '../../controls/index.js';
import type { Chances } from '../../rules/summaries.js';
import { isHidden } from '../../state/setting.js';
import { texts } from '../../texts/cctv.js';
import { texts as shared } from '../../texts/rules.js';
import { figure, PARK, type Shape, scenery } from './common/park.js';
import { cameras, settings } from './common/settings.js';

const METRES_PER_STEP = 0.5;
const LEAST_CHANCE_SHOWN = 0.05;

const drawn = (shapes: Shape[]) =>
  shapes.map(({ path, color, width }, at) => (
    <path key={at} d={path} {...(width ? { fill: 'none', stroke: color, 'stroke-width': width } : { fill: color })} />
  ));

function CameraMark({ camera, color, isOn }: { camera: SceneCamera; color: string; isOn: boolean }) {
  const { name, x, y, radius } = camera;
  return (
    <g transform={`translate(${x} ${y})`}>
      <circle r={radius} class={isOn ? 'view seeing' : 'view'} fill={color} stroke={color} />
      <g transform={`translate(0 ${radius + 0.3})`}>
        <rect x={-1.55} y={-0.75} width={3.1} height={1.5} rx={0.75} fill="#1d2230" stroke={color} stroke-width={0.2} />
        <Cctv x={-1.15} y={-0.55} size={1.1} color="#fff" aria-hidden />
        <text x={0.65} y={0.4} fill="#fff">
          {name}
        </text>
      </g>
    </g>
  );
}

function Chance({
  camera: { x, y, radius },
  chance,
  isLikeliest,
}: {
  camera: SceneCamera;
  chance: number;
  isLikeliest: boolean;
}) {
  return (
    <g class={isLikeliest ? 'chance likeliest' : 'chance'} transform={`translate(${x} ${y})`}>
      <circle r={radius + 0.3} stroke-width={0.1 + 0.6 * chance} />
      <g transform={`translate(0 ${Math.max(0.9 - y, -radius - 0.9)})`}>
        <rect x={-1.7} y={-0.8} width={3.4} height={1.6} rx={0.4} />
        <text y={0.4}>{shared.share(chance)}</text>
      </g>
    </g>
  );
}

const snapped = (metres: number, most: number) =>
  Math.min(most, Math.max(0, Math.round(metres / METRES_PER_STEP) * METRES_PER_STEP));

function CameraHandles({ pixelsPerMetre }: { pixelsPerMetre: number }) {
  return cameras.value.map(({ name, x, y, radius }, at) => {
    const move = (dx: number, dy: number) => {
      const spot = [snapped(x + dx / pixelsPerMetre, PARK.width), snapped(y + dy / pixelsPerMetre, PARK.height)];
      settings.cameras.value = settings.cameras.value.with(at, spot as [number, number]);
    };
    const [left, top, width] = [x, y, 2 * radius].map((metres) => `${metres * pixelsPerMetre}px`);
    return (
      <button
        key={name}
        type="button"
        class="camera-handle"
        aria-label={texts.cameraHandle(name, x, y)}
        style={{ left, top, width }}
        {...dragging(move, pixelsPerMetre * METRES_PER_STEP)}
      />
    );
  });
}

interface Props {
  scene: Scene;
  time: number;
  /** The cameras that see someone. */
  active: string[];
  chances?: Chances;
}

/** The park at one time, with cameras that can be moved. */
export function ParkScene({ scene, time, active, chances }: Props) {
  const [ref, size] = useSize();
  const ground = useMemo(() => drawn(scenery(scene.paths)), []);
  const walkers = walkersAt(scene, time).sort((a, b) => a.y - b.y);
  const [likeliest] = chances?.keys() ?? [];
  return (
    <div class="picture-frame" style={{ '--ratio': PARK.width / PARK.height }}>
      <div ref={ref} class="picture" data-figure={texts.park}>
        <svg
          class="park"
          viewBox={`0 0 ${PARK.width} ${PARK.height}`}
          role="img"
          aria-label={texts.parkNow(walkers.length, active)}
        >
          <g>{ground}</g>
          <rect class="dusk" width={PARK.width} height={PARK.height} />
          {cameras.value.map((camera) => {
            const chance = chances?.get(camera.name) ?? 0;
            const isLikeliest = camera.name === likeliest;
            return chance >= LEAST_CHANCE_SHOWN && <Chance key={camera.name} {...{ camera, chance, isLikeliest }} />;
          })}
          {cameras.value.map((camera, at) => (
            <CameraMark key={camera.name} camera={camera} color={palette[at]} isOn={active.includes(camera.name)} />
          ))}
          {walkers.map((walker) => (
            <g key={walker.walker}>{drawn(figure(walker))}</g>
          ))}
        </svg>
        {size && !isHidden(settings.cameras) && <CameraHandles pixelsPerMetre={size.width / PARK.width} />}
      </div>
    </div>
  );
}
