import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: {
      'tempolearn/report': source('npm/report/node.ts'),
      'tempolearn/predict': source('dist/predict.js'),
      'tempolearn/charts': source('npm/charts/index.ts'),
      tempolearn: source('npm/index.ts'),
    },
  },
  test: { include: ['tests/{npm,web}/**/*.test.{js,ts}'], testTimeout: 120_000, hookTimeout: 120_000, maxWorkers: 2 },
});
