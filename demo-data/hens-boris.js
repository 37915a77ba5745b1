// Prints a simulated BORIS export: 24 hens, each watched with one chick for five minutes, in a quiet or a noisy pen.
// Planted in it: hens cluck more in the noisy pen; a chick answers a cluck with a peep, but less often in the noise; and
// a hen that has scratched tends to peck next. Nothing else is related.
let state = 2027;
/** Park and Miller's generator. */
function uniform() {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
}

const LENGTH = 300;
const STATES = ['rest', 'walk', 'scratch', 'peck'];

function randomTimes(meanGap) {
  const times = [];
  for (let time = 0; ; ) {
    time -= meanGap * Math.log(uniform());
    if (time > LENGTH - 2) return times;
    times.push(time);
  }
}

function observe(isNoisy) {
  const events = [];
  for (let start = 0, behaviour; start < LENGTH; ) {
    const others = STATES.filter((other) => other !== behaviour);
    behaviour = behaviour === 'scratch' && uniform() < 0.6 ? 'peck' : others[Math.floor(uniform() * others.length)];
    const next = Math.min(LENGTH + 0.001, Math.round(1000 * (start + 4 + 20 * uniform())) / 1000);
    // BORIS ends a state a millisecond before the next one starts.
    events.push(['hen', behaviour, 'STATE', start, next - 0.001]);
    start = next;
  }
  const clucks = randomTimes(isNoisy ? 15 : 30);
  const answers = clucks.filter(() => uniform() < (isNoisy ? 0.1 : 0.7)).map((time) => time + 0.5 + uniform());
  for (const time of clucks) events.push(['hen', 'cluck', 'POINT', time, time]);
  for (const time of [...answers, ...randomTimes(isNoisy ? 24 : 30)]) events.push(['chick', 'peep', 'POINT', time, time]);
  return events.sort((first, second) => first[3] - second[3]);
}

console.log('Observation id,Pen,Subject,Behavior,Behavior type,Start (s),Stop (s)');
for (let hen = 1; hen <= 24; hen++) {
  const pen = hen % 2 === 0 ? 'noisy' : 'quiet';
  for (const [subject, behaviour, type, start, stop] of observe(pen === 'noisy')) {
    console.log([`hen-${hen}`, pen, subject, behaviour, type, start.toFixed(3), stop.toFixed(3)].join());
  }
}
