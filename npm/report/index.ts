export { contrastReport } from './contrast.js';
export { miningReport } from './mining.js';
export { evaluationReport } from './evaluation.js';
export { rulesReport } from './rules.js';
export type { ReportOptions, TrainingReportOptions } from './page.js';
export { responsesReport } from './responses.js';
export { studyReport } from './study.js';
export { surpriseReport } from './surprise.js';
