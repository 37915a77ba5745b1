export { wallClock } from '../live/clock.js';
