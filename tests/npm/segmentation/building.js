import { randomNumbers } from '../../../demo-data/random.js';

/**
 * A simulated building with many sensors. Each activity prefers eight of them, and the commonest activity is twenty
 * times as common as the rarest. One event in five comes from any sensor at all.
 */
export function building({ events, sensors = 1000, activityCount = 100, seed = 1 }) {
  const random = randomNumbers(seed);
  const below = (count) => Math.floor(random() * count);
  const stream = [];
  const activities = [];
  for (let time = 0; stream.length < events; time += below(120)) {
    const activity = Math.floor((activityCount * (20 ** random() - 1)) / 19);
    const [start, end] = [time, time + 120 + below(480)];
    activities.push({ label: `activity ${activity}`, start, end });
    for (; time < end; time += 1 + below(40)) {
      const preferred = (Math.floor((activity * sensors) / activityCount) + 3 * below(8)) % sensors;
      stream.push({
        action: `sensor ${random() < 0.2 ? below(sensors) : preferred}`,
        start: time,
        end: time + below(20),
      });
    }
  }
  return { stream, activities };
}
