// The window that patterns are seen through, for the labs that let it be set.
import { WHOLE_RECORDING } from '../engine/window.js';
import { decimal } from '../texts/format.js';
import { texts } from '../texts/shell.js';
import { numeric } from './setting.js';

/** In multiples of the mean length of an action. The wide ones are for data of brief events, far apart. */
export const windowSetting = () => numeric(texts.window.label, 2, [0.25, 0.5, 1, 2, 3, 4, 10, 100, WHOLE_RECORDING]);

export const windowText = (stop: number) => (stop === WHOLE_RECORDING ? texts.window.whole : `${decimal(stop)} ×`);
