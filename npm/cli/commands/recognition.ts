import type { Command } from 'commander';
import { crossValidationOptions, recognizerOptions } from '../../generated/options.js';
import { crossValidate, type Recognized, trainRecognizer } from '../../index.js';
import { prepareExport } from '../export.js';
import { addFlags, type Flags, optionsFrom } from '../flags.js';
import { addReadFlags, warn } from '../input.js';
import { readModel } from '../models.js';
import { prepareOutput, print } from '../output.js';
import { addWorkersFlag, runOptionsFrom } from '../progress.js';
import { answersText, evaluationText, explanationText, tellingPatterns, trainingText } from '../recognition-text.js';
import { prepareReport, reportOption } from '../report.js';
import { addSignalsFlag, readLabelled, readRawInputsFor } from '../signals.js';

const EXPORT_HELP = 'Save the predictions as CSV, JSON or JSON Lines.';

async function train(paths: string[], flags: Flags): Promise<void> {
  const path = flags.out as string;
  const save = await prepareOutput(path);
  const options = { ...optionsFrom<object>(flags, recognizerOptions), ...runOptionsFrom(flags) };
  const { data, serialize } = await readLabelled(paths, flags);
  const recognizer = await trainRecognizer(data, options);
  await save(serialize(recognizer));
  const { model, classes, summary, relatedness } = recognizer;
  const patterns = tellingPatterns(recognizer);
  print(flags, { model, classes, summary, relatedness, patterns }, () => trainingText(recognizer, patterns, path));
}

function predictionRow({ recording, label, probability, familiar, probabilities }: Recognized): object {
  const columns = Object.entries(probabilities).map(([name, value]) => [`probability of ${name}`, value]);
  return { recording, label, probability, ...Object.fromEntries(columns), familiar };
}

async function recognize(modelPath: string, paths: string[], flags: Flags): Promise<void> {
  const save = await prepareExport(flags.out);
  const recognizer = await readModel(modelPath, 'recognizer');
  const data = await readRawInputsFor(recognizer, paths, flags);
  const predictions = await recognizer.recognize(data, runOptionsFrom(flags));
  const explanation =
    typeof flags.explain === 'string' ? await recognizer.explain(data, { recording: flags.explain }) : undefined;
  await save(() => predictions.map(predictionRow));

  const { warnings } = predictions;
  warn(warnings);
  print(flags, { predictions, explanation, warnings }, () =>
    explanation ? explanationText(explanation) : answersText(predictions, data),
  );
}

async function evaluate(paths: string[], flags: Flags): Promise<void> {
  const save = await prepareExport(flags.out);
  const report = await prepareReport(paths, flags);
  const options = { ...optionsFrom<object>(flags, crossValidationOptions), ...runOptionsFrom(flags) };
  const result = await crossValidate((await readLabelled(paths, flags)).data, options);
  warn(result.warnings);
  await save(() => result.predictions);
  await report(({ evaluationReport }, page) => evaluationReport(result, { ...page, settings: options }));
  print(flags, result, () => evaluationText(result));
}

export function addRecognitionCommands(program: Command): void {
  const training = program
    .command('train')
    .description('Learn to recognise the labels of recordings.')
    .argument('<files...>', 'Files of labelled recordings: intervals, or tables of numeric signals.')
    .requiredOption('--out <model>', 'Save the model to this file.');
  addReadFlags(addSignalsFlag(addFlags(training, recognizerOptions))).action(train);

  const recognizing = program
    .command('recognize')
    .description('Tell which activity each recording shows.')
    .argument('<model>', 'A file that train saved.')
    .argument('<files...>', 'Files of recordings.')
    .option('--explain <recording>', "Show the reasons for this recording's answer.")
    .option('--out <file>', EXPORT_HELP);
  addReadFlags(recognizing).action(recognize);

  const evaluating = program
    .command('evaluate')
    .description('Measure by cross-validation how well the labels can be recognised.')
    .argument('<files...>', 'Files of labelled recordings: intervals, or tables of numeric signals.')
    .option('--out <file>', EXPORT_HELP);
  addReadFlags(addWorkersFlag(addFlags(evaluating, [...crossValidationOptions, reportOption]))).action(evaluate);
}
