import type { Command } from 'commander';
import { studyOptions } from '../../generated/options.js';
import { type Study, study } from '../../index.js';
import { addFlags, type Flags, optionsFrom } from '../flags.js';
import { addReadFlags, readInputs, requireLabels } from '../input.js';
import { percent, print, table } from '../output.js';
import { addWorkersFlag, runOptionsFrom } from '../progress.js';
import { prepareReport } from '../report.js';

function summary({ data, labels, folds, seed, featureSets, models }: Study): string[] {
  const accuracyTable = (sets: string[]) => {
    const rows = sets.map((features) => models.filter((model) => model.features === features));
    return table(
      ['', ...rows[0].map(({ name }) => name)],
      rows.map((row) => [row[0].features, ...row.map(({ accuracy }) => percent(accuracy))]),
    );
  };
  return [
    `Accuracy on ${data.recordings} recordings with ${labels.length} labels, over ${folds.count} folds (seed ${seed}):`,
    accuracyTable(featureSets.map(({ features }) => features)),
    accuracyTable(['sequence']),
  ];
}

export function addStudyCommands(program: Command): void {
  const command = program
    .command('study')
    .description('Compare features and models by cross-validation, and write a report.')
    .argument('<files...>', 'Labelled recordings.')
    .option('--out <file>', 'Write the report here, as one HTML page.');
  addReadFlags(addWorkersFlag(addFlags(command, studyOptions))).action(async (paths: string[], flags: Flags) => {
    const report = await prepareReport(paths, { report: flags.out });
    const options = { ...optionsFrom<object>(flags, studyOptions), ...runOptionsFrom(flags) };
    const result = await study(requireLabels(await readInputs(paths, flags)), options);
    await report(({ studyReport }, page) => studyReport(result, page));
    print(flags, result, () => [
      ...summary(result),
      flags.out ? `Wrote the report to ${flags.out}.` : 'For the tests and charts, add --out report.html.',
    ]);
  });
}
