import { join } from 'node:path';
import { defineConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

const project = (path) => join(import.meta.dirname, '..', path);

export default defineConfig({
  root: import.meta.dirname,
  resolve: {
    alias: {
      'tempolearn/predict?raw': project('dist/predict.js?raw'),
      'tempolearn/charts': project('npm/charts/index.ts'),
      'tempolearn/report': project('npm/report/index.ts'),
      tempolearn: project('npm/index.ts'),
    },
  },
  // Chromium will not start a module worker from file://.
  worker: { format: 'iife' },
  plugins: [viteSingleFile()],
  build: {
    target: ['safari16.4', 'chrome111', 'firefox126'],
    outDir: project('dist'),
    emptyOutDir: false,
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: { input: project('web/classroom.html') },
  },
});
