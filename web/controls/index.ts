export { Button } from './button.js';
export { Card, Scroller, Stat } from './card.js';
export { Chart, type ChartSize, inPixels, useSize } from './chart.js';
export { Dialog } from './dialog.js';
export { dragging } from './dragging.js';
export { Choice, Field, Seed, Select, Slider, Toggle } from './fields.js';
export { useStepping } from './stepping.js';
export { Transport, useTicker } from './transport.js';
export { Workbench } from './workbench.js';
