/**
 * What this machine's clock shows at a moment, as a time for a live model. Files give dates as the clock showed them,
 * with no zone, whereas a Date counts as UTC; so a model trained on such a file needs this to get the hour right.
 */
export function wallClock(moment = new Date()): number {
  return moment.getTime() / 1000 - moment.getTimezoneOffset() * 60;
}
