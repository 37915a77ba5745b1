// One HTML file that recognises the pupil's gestures, with the small module of the package inside it.
import predictSource from 'tempolearn/predict?raw';
import { texts } from '../../texts/gestures.js';
import { capture, evenly, FEWEST_SAMPLES, type Source, seriesOf } from './capture.js';

/** As a string in a script, where no name that the pupil typed can end the element. */
const quoted = (text: string) => JSON.stringify(text).replaceAll('<', '\\u003c');

export const pageFor = (model: string, source: Source) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${texts.name}</title>
<style>
  body { font: 1.2rem system-ui, sans-serif; text-align: center; }
  svg { width: min(90vw, 70vh); border: 1px solid; border-radius: 1rem; touch-action: none; }
</style>
<h1 role="status">${texts.pad[source]}</h1>
<svg viewBox="0 0 100 100"><polyline fill="none" stroke="currentColor"/></svg>
<script type="module">
const [capture, evenly, seriesOf] = [${capture}, ${evenly}, ${seriesOf}];
const { loadModel } = await import('data:text/javascript,' + encodeURIComponent(${quoted(predictSource)}));
const recognizer = await loadModel(${quoted(model)});
const source = '${source}';

capture(document.querySelector('svg'), source, async (samples, isDone) => {
  if (source === 'drawing') document.querySelector('polyline').setAttribute('points', samples.join(' '));
  if (!isDone || samples.length < ${FEWEST_SAMPLES}) return;
  const [{ label, familiar }] = await recognizer.recognize(seriesOf(evenly(samples, source), 'new'));
  document.querySelector('h1').textContent = familiar ? label : ${quoted(texts.none)};
});
document.body.ariaBusy = 'false';
</script>
</html>
`;
