// The formats that need an XML parser load as one piece: each further piece would split the code that they share.
export { readEaf } from './eaf.js';
export { readXes } from './xes.js';
export { readXlsx } from './xlsx.js';
