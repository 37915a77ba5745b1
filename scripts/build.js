import './dependencies.js';

const { buildCore } = await import('./build-core.js');
const { buildPackage } = await import('./build-package.js');
await buildCore();
await buildPackage();
