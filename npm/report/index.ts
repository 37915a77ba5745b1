export { contrastReport } from './contrast.js';
export { evaluationReport } from './evaluation.js';
export { miningReport } from './mining.js';
export type { ReportOptions, TrainingReportOptions } from './page.js';
export { reproductionReport } from './reproduction.js';
export { responsesReport } from './responses.js';
export { rulesReport } from './rules.js';
export { studyReport } from './study.js';
export { surpriseReport } from './surprise.js';
