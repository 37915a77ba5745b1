import type { Command } from 'commander';
import { reproduceOptions } from '../../generated/options.js';
import { type Reproduction, type RuleScores, reproduce } from '../../index.js';
import { exactRuns, experimentTitle, isGame, publishedExactRuns } from '../../study/reproduction-words.js';
import { addFlags, type Flags, optionsFrom } from '../flags.js';
import { percent, print, table } from '../output.js';
import { addWorkersFlag, runOptionsFrom } from '../progress.js';
import { prepareReport } from '../report.js';

function summary({ experiments }: Reproduction): string[] {
  const cell = ({ coverage, accuracy }: RuleScores) =>
    `${percent(coverage).padStart(6)} / ${percent(accuracy).padStart(6)}`;
  return [
    'Mean coverage / accuracy on clean simulated data, after clean or noisy training:',
    table(
      ['', "paper's method", 'our default', 'Markov model'],
      experiments.map((each) => [experimentTitle(each), ...[each.paper, each.default, each.markov].map(cell)]),
    ),
    'Runs that got every test point right:',
    table(
      ['', "paper's method", 'our default', 'published, on other data'],
      experiments
        .filter(isGame)
        .map((each) => [
          experimentTitle(each),
          exactRuns(each.paper),
          exactRuns(each.default),
          publishedExactRuns(each),
        ]),
    ),
  ];
}

export function addReproduceCommand(program: Command): void {
  const command = program
    .command('reproduce')
    .description('Run the experiments of the paper on temporal rules on simulated data, and write a report.')
    .option('--out <file>', 'Write the report here, as one HTML page.');
  addWorkersFlag(addFlags(command, reproduceOptions)).action(async (flags: Flags) => {
    const report = await prepareReport([], { report: flags.out });
    const result = await reproduce({ ...optionsFrom<object>(flags, reproduceOptions), ...runOptionsFrom(flags) });
    await report(({ reproductionReport }) => reproductionReport(result));
    print(flags, result, () => [
      ...summary(result),
      flags.out
        ? `Wrote the report to ${flags.out}.`
        : 'For the charts, the rules and the method, add --out report.html.',
    ]);
  });
}
