export { contrastReport } from './contrast.js';
export { miningReport } from './mining.js';
export type { ReportOptions } from './page.js';
export { responsesReport } from './responses.js';
export { studyReport } from './study.js';
export { surpriseReport } from './surprise.js';
