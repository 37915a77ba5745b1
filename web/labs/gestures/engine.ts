import { toCsv, trainRecognizer } from 'tempolearn';
import { rememberLast } from '../../engine/remember.js';
import type { Sample } from './capture.js';
import { seriesOf } from './capture.js';
import { examplesOf, type Lesson, optionsFor, rowsOf } from './examples.js';

const trained = rememberLast((lesson: Lesson) => trainRecognizer(examplesOf(lesson), optionsFor(lesson)));

export const gesturesEngine = {
  async answer({ lesson, samples }: { lesson: Lesson; samples?: Sample[] }) {
    const recognizer = await trained(lesson);
    if (!samples) return undefined;
    const series = seriesOf(samples, 'new');
    const { label, probability, familiar, reasons } = await recognizer.explain(series, { top: 4, limit: 1 });
    return { samples, label, probability, familiar, reasons, intervals: recognizer.signals?.encode(series).intervals };
  },
  json: async (lesson: Lesson) => JSON.stringify(await trained(lesson)),
  csv: (lesson: Lesson) => toCsv(rowsOf(lesson)),
};
