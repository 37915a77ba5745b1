/** A seeded stream of numbers from 0 to 1 (Park and Miller's). */
function uniforms(seed) {
  let state = (seed * 7_654_321) % 2_147_483_647;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/**
 * Recordings in which each action starts and stops at random, whatever the others do. They are `length` steps long; an
 * interval lasts about `duration` steps, and so does the `pause` after it.
 */
export function noise({ seed = 1, recordings, length = 100, actions = 4, duration = 4, pause = 16, step = 1 }) {
  const uniform = uniforms(seed);
  const wait = (mean) => Math.floor(-mean * Math.log(uniform()));
  const rows = [];
  for (let recording = 0; recording < recordings; recording++) {
    for (let action = 0; action < actions; action++) {
      for (let start = wait(pause) - 3 * (duration + pause); start < length; ) {
        const end = start + wait(duration);
        if (end >= 0) {
          rows.push({
            recording,
            action: `a${action}`,
            start: Math.max(0, start) * step,
            end: Math.min(end, length) * step,
          });
        }
        start = end + 1 + wait(pause);
      }
    }
  }
  return rows;
}
