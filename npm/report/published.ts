import type { Study } from '../study/types.js';
import { html, type Section, table } from './markup.js';
import { entryTitle, percent } from './words.js';

export function publishedSection({ published, models }: Study): Section {
  const rows = published.accuracies.map((entry) => {
    const ours = models.find(({ name, features }) => name === entry.name && features === entry.features);
    return [entryTitle(entry), ours ? percent(ours.accuracy) : 'not run', percent(entry.accuracy)];
  });
  return {
    title: 'Beside the published figures',
    inPaper: 'section 5.2 and Table 4',
    body: [
      published.isSameData
        ? html`<p>The paper measured its figures on OPPORTUNITY (Roggen et al., 2010), and these recordings have that
data set’s activities and actions. The paper used 120 recordings, and does not say that its folds kept people apart.</p>`
        : html`<p>The paper’s figures are <b>from other data</b>: 120 recordings of OPPORTUNITY (Roggen et al., 2010).
Compare the order of the methods, and not the numbers.</p>`,
      table('Accuracy', ['Method', 'Here', published.isSameData ? 'Published' : 'Published, from other data'], rows),
    ],
  };
}
