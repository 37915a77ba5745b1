// The --report flag.
import { basename } from 'node:path';
import type * as Reports from '../report/index.js';
import type { OptionInfo } from '../runtime/options.js';
import type { Flags } from './flags.js';
import { prepareOutput } from './output.js';

export const reportOption: OptionInfo = {
  name: 'report',
  type: 'string',
  isFile: true,
  help: 'Write a report here, as one HTML page with figures and methods.',
};

type Draw = (reports: typeof Reports, options: Reports.ReportOptions) => string | Promise<string>;

/** Call this before the work. The function that it returns writes the report, if one was asked for. */
export async function prepareReport(paths: string[], flags: Flags): Promise<(draw: Draw) => Promise<void>> {
  if (typeof flags.report !== 'string') return async () => {};
  const write = await prepareOutput(flags.report);
  const title = paths.map((path) => basename(path)).join(', ');
  // The charts take longer to load than most commands take to run.
  return async (draw) => write(await draw(await import('../report/node.js'), { title }));
}
