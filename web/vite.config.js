import { join } from 'node:path';
import { defineConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

const project = (path) => join(import.meta.dirname, '..', path);

/** One character beyond Latin-1 makes a browser hold the whole script at two bytes each, and so start later. */
const asciiScripts = {
  name: 'ascii-scripts',
  generateBundle(_, bundle) {
    const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    for (const file of Object.values(bundle)) if (file.code) file.code = file.code.replace(/[\u0080-\uffff]/g, escaped);
  },
};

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
  plugins: [asciiScripts, viteSingleFile()],
  build: {
    target: ['safari16.4', 'chrome111', 'firefox126'],
    outDir: project('dist'),
    emptyOutDir: false,
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: { input: project('web/classroom.html') },
  },
});
