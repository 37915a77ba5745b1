import { learnRules, learnSignals, simulate, trainRecognizer, trainSegmenter } from 'tempolearn';

const kitchen = await simulate('kitchen', { people: 2, runs: 1 });
const uno = await simulate('uno', { rounds: 30 });
const walkers = await simulate('cctv', { walkers: 30 });
const home = await simulate('home', { days: 2 });
const times = Array.from({ length: 60 }, (_, at) => at);
const wave = [{ name: 'level', times, values: times.map((time) => Math.abs((time % 20) - 10)) }];

const recognizer = (model) => ({
  name: `recognizer-${model}`,
  data: kitchen,
  train: () => trainRecognizer(kitchen, { model, maxSize: 2, maxPatterns: 60 }),
});

const rules = (chooser, data, options) => ({
  name: `rules-${chooser}`,
  data,
  train: () => learnRules(data, { chooser, ...options }),
});

/** One small model of each shape that can be saved, with data that it can be used on. */
export const kinds = [
  ...['amtl', 'svm', 'knn', 'hmm', 'crf', 'itbn'].map(recognizer),
  rules('ordered', uno, { target: 'speech' }),
  rules('additive', walkers),
  rules('paper', uno, { target: 'speech', population: 100, generations: 5 }),
  { name: 'segmenter', data: home, train: () => trainSegmenter(home, home.activities) },
  { name: 'signals', data: wave, train: () => learnSignals(wave, { trends: true }) },
];

const uses = {
  async recognizer(model, data) {
    if (model.weighsPatterns) {
      model.sharedPatterns();
      await model.explain(data, { recording: data.intervals[0].recording });
    }
    return (await model.recognize(data)).map(({ label }) => label);
  },
  async rules(model, data) {
    const evaluation = await model.predict(data);
    if (evaluation.points > 0) evaluation.explain(evaluation.points - 1);
    model.live().predict();
    return evaluation.predictions.map(({ outcomes }) => outcomes[0].text);
  },
  segmenter: async (model, data) => (await model.segment(data)).segments.map(({ label, end }) => `${label} ${end}`),
  signals: async (model, data) => model.encode(data).intervals.map(({ action, end }) => `${action} ${end}`),
};

/** Calls what a model offers, and returns its answers as text. */
export const answersOf = (model, data) => uses[model.kind](model, data);

/** Feeds a live model one recording's first intervals. */
function fed(live, { intervals }) {
  const own = intervals.filter(({ recording }) => recording === intervals[0].recording).slice(0, 20);
  for (const { action, start, end, attributes } of own) live.add({ action, start, end, attributes });
  return [live, Math.max(...own.map(({ end }) => end)) + 1];
}

const results = {
  async recognizer(model, data) {
    const reasons = model.weighsPatterns && (await model.explain(data, { recording: data.intervals[0].recording }));
    const [live, time] = fed(model.live(), data);
    return [await model.recognize(data), reasons, live.recognize(time), live];
  },
  async rules(model, data) {
    const evaluation = await model.predict(data);
    const [live, time] = fed(model.live(), data);
    // Version 1 has no waits, and so no alerts.
    const alerts = model.waitRules.length > 0 && [await model.alerts(data), live.alerts(time)];
    return [model.rules, evaluation, evaluation.explain(5), alerts, live.predict(time), live];
  },
  async segmenter(model, data) {
    const [live, time] = fed(model.live(), data);
    return [await model.segment(data, { explain: true }), live.advance(time), live];
  },
  signals: async (model, data) => model.encode(data),
};

/** All that a model says in batch and live, with its reasons and its live state, as plain data. */
export const resultsOf = async (model, data) => JSON.parse(JSON.stringify(await results[model.kind](model, data)));
