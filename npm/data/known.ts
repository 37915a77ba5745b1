import { TrainedNames } from './names.js';
import { asData } from './to-core.js';
import type { DataInput, LeftOut } from './types.js';

export { qualified } from './names.js';

export function setAside(interval: { leftOut?: LeftOut }, values: LeftOut): void {
  interval.leftOut = { ...interval.leftOut, ...values };
}

export const copyOf = <Row extends object>(interval: Row, changes: Partial<Row>): Row => ({ ...interval, ...changes });

/** @deprecated Use ModelInput. */
export class KnownNames extends TrainedNames {
  fit = this.rename;

  fitAll(input: DataInput) {
    const data = asData(input);
    return { ...data, intervals: this.withLabelsAsAttributes(data).map((interval) => this.rename(interval)) };
  }

  fitRecordings(input: DataInput) {
    const data = asData(input);
    return this.fitAll({ ...data, intervals: this.subjectsAsRecordings(data.intervals) });
  }
}
