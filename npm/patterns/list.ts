import { TrainedNames } from '../data/names.js';
import { asData, toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import { TempolearnError } from '../runtime/error.js';
import { jobOf, type RunOptions, runJob } from '../runtime/job.js';
import { checkCount, toOccurrences } from './occurrences.js';
import { lazySupports, type MinedSource } from './supports.js';
import type { FeatureRow, MinedPattern, Patterns } from './types.js';
import { patternAt } from './words.js';

const MOST_TABLE_CELLS = 2e7;

/** Some of the mined patterns, in some order. `extra` gives the further fields of the pattern with this index. */
export class LazyPatterns<Extra extends object> implements Patterns<MinedPattern & Extra> {
  readonly length: number;
  readonly #source: MinedSource;
  readonly #order: Int32Array;
  readonly #extra: (index: number) => Extra;
  readonly #supportAt: (place: number) => Record<string, number>;

  constructor(source: MinedSource, order: Int32Array, extra: (index: number) => Extra) {
    this.length = order.length;
    this.#source = source;
    this.#order = order;
    this.#extra = extra;
    this.#supportAt = lazySupports(source, order);
  }

  #itemAt(place: number): MinedPattern & Extra {
    const index = this.#order[place];
    const { space, frequentIn, presentIn, meanSupport } = this.#source.mined;
    const { actions, relations, text } = patternAt(space.patterns, space.actions, index);
    const supportAt = this.#supportAt;
    let support: Record<string, number> | undefined;
    const item = {
      actions,
      relations,
      text,
      recordings: frequentIn[index],
      presentIn: presentIn[index],
      meanSupport: meanSupport[index],
      get support() {
        support ??= supportAt(place);
        return support;
      },
    };
    return Object.assign(item, this.#extra(index));
  }

  #inOrder(order: Int32Array) {
    return new LazyPatterns(this.#source, order, this.#extra);
  }

  *[Symbol.iterator]() {
    for (let place = 0; place < this.length; place++) yield this.#itemAt(place);
  }

  at(index: number) {
    if (this.#order.at(index) === undefined) return undefined;
    return this.#itemAt((Math.trunc(index) + this.length) % this.length);
  }

  slice(start?: number, end?: number) {
    return [...this.#inOrder(this.#order.subarray(start, end))];
  }

  toJSON() {
    return this.slice();
  }

  top(count: number) {
    return this.#inOrder(this.#order.subarray(0, checkCount('top', count)));
  }

  ofSize(size: number) {
    const { offsets } = this.#source.mined.space.patterns;
    return this.#inOrder(
      this.#order.filter((index) => offsets[index + 1] - offsets[index] === (size * (size + 1)) / 2),
    );
  }

  sortedBy(key: 'support' | 'recordings') {
    if (key !== 'support' && key !== 'recordings') {
      throw new TempolearnError('invalid-option', `Patterns are sorted by 'support' or 'recordings', not '${key}'.`);
    }
    const { core, mined } = this.#source;
    const values = key === 'support' ? mined.meanSupport : mined.frequentIn;
    const places = core.ascendingOrder(new Float64Array(this.#order).map((index) => -values[index]));
    return this.#inOrder(places.map((place) => this.#order[place]));
  }

  async example(index: number, options?: RunOptions) {
    const { core, dataset, mined } = this.#source;
    const supports = Object.entries(this.at(index)?.support ?? {});
    if (supports.length === 0) return undefined;
    const [recording] = supports.reduce((best, each) => (each[1] > best[1] ? each : best));
    const pattern = this.#order.at(index) as number;
    const search = core.searchOccurrences(mined.space, pattern, dataset, dataset.recordings.indexOf(recording), 1);
    return { recording, ...toOccurrences(await runJob(jobOf(core, search), options), dataset).instances[0] };
  }

  async features(data?: DataInput, options?: RunOptions): Promise<FeatureRow[]> {
    const { core, mined } = this.#source;
    const names = new TrainedNames(mined.space.actions);
    const renamed = data && { ...asData(data), intervals: asData(data).intervals.map((row) => names.rename(row)) };
    const dataset = renamed === undefined ? this.#source.dataset : await toDataset(core, renamed);
    const columns = await runJob(jobOf(core, core.extractColumns(mined.space, this.#order, dataset)), options);
    const { offsets, indices, values } = core.transposed(columns);
    return dataset.recordings.map((recording, at) => ({
      recording,
      ...(dataset.label[at] >= 0 && { label: dataset.labels[dataset.label[at]] }),
      indices: indices.subarray(offsets[at], offsets[at + 1]),
      values: values.subarray(offsets[at], offsets[at + 1]),
    }));
  }

  async featureTable(data?: DataInput, options?: RunOptions) {
    const rows = await this.features(data, options);
    if (rows.length * this.length > MOST_TABLE_CELLS) {
      throw new TempolearnError(
        'too-large',
        `A table of ${rows.length} recordings by ${this.length} patterns is too large. Keep the top ${Math.floor(MOST_TABLE_CELLS / rows.length)} or fewer.`,
      );
    }
    const header = ['recording', 'label', ...Array.from(this, ({ text }) => text)];
    const body = rows.map(({ recording, label = '', indices, values }) => {
      const cells = new Array<string | number>(header.length).fill(0);
      [cells[0], cells[1]] = [recording, label];
      for (const [at, index] of indices.entries()) cells[index + 2] = values[at];
      return cells;
    });
    return [header, ...body];
  }
}
