// Simulates a help desk's log, and prints it as tickets.csv.
import { randomNumbers } from './random.js';

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const random = randomNumbers(1);
const rows = ['case,activity,time'];

for (let ticket = 1; ticket <= 300; ticket++) {
  let time = Date.UTC(2024, 0, 1) / 1000 + (ticket + random()) * 5 * HOUR;
  const after = (typical, activity) => {
    time += typical * 2 ** (2 * random() - 1);
    rows.push(`T${ticket},${activity},${new Date(1000 * time).toISOString().slice(0, 19).replace('T', ' ')}`);
  };
  after(0, 'Open');
  after(10 * MINUTE, 'Assign');
  const isUnclear = random() < 0.4;
  if (isUnclear) {
    after(HOUR, 'Ask customer');
    after(DAY, 'Customer replies');
  }
  after(3 * HOUR, 'Fix');
  // A ticket that was unclear is far more often fixed wrongly.
  if (random() < (isUnclear ? 0.6 : 0.05)) {
    after(5 * HOUR, 'Reopen');
    after(3 * HOUR, 'Fix');
  }
  after(3 * DAY, 'Close');
}
console.log(rows.join('\n'));
