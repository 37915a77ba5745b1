import { palette } from 'tempolearn/charts';
import { useSize } from '../../../controls/index.js';
import { texts } from '../../../texts/cctv.js';
import { type Detector, middleOf } from '../video/state.js';
import type { SeenPerson } from './watch.js';

const ARROW_HEAD = 11;

export const personColor = (number: number) => palette[number % palette.length];

/** A line with a head, in pixels. */
function arrowPath([fromX, fromY]: number[], [toX, toY]: number[]): string {
  const angle = Math.atan2(toY - fromY, toX - fromX);
  const barb = (turn: number) =>
    `${toX - ARROW_HEAD * Math.cos(angle + turn)} ${toY - ARROW_HEAD * Math.sin(angle + turn)}`;
  return `M${fromX} ${fromY}L${toX} ${toY}M${barb(0.5)}L${toX} ${toY}L${barb(-0.5)}`;
}

/** Over the picture: each person's box and trail, an arrow to the zone that is expected next, and a countdown. */
export function PeopleLayer({ people, zones }: { people: SeenPerson[]; zones: Detector[] }) {
  const [ref, size] = useSize();
  const { width = 0, height = 0 } = size ?? {};
  const inPixels = ([x, y]: number[]) => [x * width, y * height];
  return (
    <div ref={ref} class="people" aria-hidden="true">
      <svg aria-hidden="true">
        {people.map(({ number, box, hidden, trail, next }) => {
          const goal = zones.find(({ name }) => name === next?.zone);
          const middle = [box.x + box.width / 2, box.y + box.height / 2];
          return (
            <g key={number} class={hidden ? 'hidden' : undefined} stroke={personColor(number)}>
              <polyline class="trail" points={trail.map(inPixels).join(' ')} />
              {goal && <path class="arrow" d={arrowPath(inPixels(middle), inPixels(middleOf(goal)))} />}
              <rect
                x={box.x * width}
                y={box.y * height}
                width={box.width * width}
                height={box.height * height}
                rx={3}
              />
            </g>
          );
        })}
      </svg>
      {people.map(({ number, box, next, alert }) => (
        <span
          key={number}
          class={`person-tag${alert ? ' alerted' : ''}${number % 2 === 0 ? ' below' : ''}`}
          style={{
            '--person': personColor(number),
            '--x': box.x + box.width / 2,
            '--y': box.y,
            '--feet': box.y + box.height,
          }}
        >
          {texts.follow.tag(number, next, alert !== undefined)}
        </span>
      ))}
    </div>
  );
}
