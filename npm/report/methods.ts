// What the reports of single commands say about the data, the settings and the literature.
import { asData } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import { counted } from '../files/common/wording.js';
import { version } from '../runtime/version.js';
import { type Content, facts, html, type Section } from './markup.js';

const REFERENCES = {
  allen: 'Allen, J. F. (1983). Maintaining knowledge about temporal intervals. Communications of the ACM 26.',
  bakeman:
    'Bakeman, R. and Quera, V. (2011). Sequential Analysis and Observational Methods for the Behavioral Sciences. Cambridge University Press.',
  bennett: 'Bennett and Magee (2008), on learning temporal rules by genetic programming.',
  besag: 'Besag, J. and Clifford, P. (1989). Generalized Monte Carlo significance tests. Biometrika 76.',
  liu: 'Liu, Y., Nie, L., Han, L., Zhang, L. and Rosenblum, D. S. (2015). Action2Activity: recognizing complex activities from sensor data. IJCAI.',
  newcombe:
    'Newcombe, R. G. (1998). Interval estimation for the difference between independent proportions. Statistics in Medicine 17.',
  westfall: 'Westfall, P. H. and Young, S. S. (1993). Resampling-Based Multiple Testing. Wiley.',
  wilson:
    'Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. Journal of the American Statistical Association 22.',
};

/** Such as "12 recordings, holding 340 intervals of 5 actions". */
export function describeData(data: DataInput): string {
  const { intervals, recordings = [] } = asData(data);
  const names = new Set([...intervals, ...recordings].map(({ recording }) => String(recording ?? '')));
  const actions = new Set(intervals.map(({ action }) => String(action)));
  return `${counted(names.size, 'recording')}, holding ${counted(intervals.length, 'interval')} of ${counted(actions.size, 'action')}`;
}

interface Methods {
  paragraphs: Content[];
  /** The options that were set. */
  settings: object;
  /** Whether anything was drawn at random. */
  isSeeded: boolean;
  references: (keyof typeof REFERENCES)[];
}

export function methodsSection({ paragraphs, settings, isSeeded, references }: Methods): Section {
  const { seed = 1, workers, signal, ...rest } = settings as Record<string, unknown>;
  const set = Object.entries(rest).filter(([, value]) => value !== undefined && typeof value !== 'function');
  return {
    title: 'Methods',
    body: [
      paragraphs.map((paragraph) => paragraph && html`<p>${paragraph}</p>`),
      facts({
        Software: `tempolearn ${version}`,
        Settings:
          set.length > 0
            ? `${set.map(([name, value]) => `${name} ${[value].flat().join(', ')}`).join(' · ')}; otherwise the defaults`
            : 'The defaults',
        Seed: isSeeded && String(seed),
      }),
      html`<ul class="references">${references.toSorted().map((key) => html`<li>${REFERENCES[key]}</li>`)}</ul>`,
    ],
  };
}
