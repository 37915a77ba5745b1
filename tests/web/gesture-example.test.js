// examples/gestures.html, set up as docs/gestures.md says.
import { readFileSync } from 'node:fs';
import { readSeries, trainRecognizer } from 'tempolearn';
import { expect, onTestFinished, test } from 'vitest';
import { strokes } from '../../demo-data/gestures.js';
import { projectPath } from '../npm/support/cli.js';
import { launchChromium } from './support/page.js';

test('the example page names a drawn gesture with its reasons, and no scribble', async () => {
  const signals = await readSeries(readFileSync(projectPath('demo-data/gestures.csv')));
  const model = JSON.stringify(await trainRecognizer(signals, { standardize: true }));
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const [faults, fetched] = [[], []];
  page.on('pageerror', (error) => faults.push(String(error)));
  // Every request is answered from the disk.
  await page.route('**/*', (route) => {
    const path = new URL(route.request().url()).pathname.replace(/^\/(node_modules\/tempolearn\/)?/, '');
    fetched.push(path);
    return route.fulfill(
      path === 'gestures.json' ? { body: model } : { path: projectPath(path || 'examples/gestures.html') },
    );
  });
  await page.goto('http://localhost/');
  await page.getByText('Draw one of: circle, triangle, zigzag').waitFor();

  async function draw(shape) {
    const [x, y] = strokes([shape], 1, 7);
    const box = await page.locator('canvas').boundingBox();
    // The events carry their own times, so a busy machine does not change the speed of the stroke.
    const session = await page.context().newCDPSession(page);
    const began = Date.now() / 1000;
    const send = (type, at) =>
      session.send('Input.dispatchMouseEvent', {
        type,
        x: box.x + x.values[at],
        y: box.y + y.values[at],
        timestamp: began + x.times[at] / 1000,
        button: 'left',
        buttons: type === 'mouseReleased' ? 0 : 1,
      });
    await send('mousePressed', 0);
    for (const at of x.times.keys()) await send('mouseMoved', at);
    await send('mouseReleased', x.times.length - 1);
    return page.getByRole('status').innerText();
  }

  for (const shape of ['zigzag', 'circle']) expect(await draw(shape)).toMatch(new RegExp(`^${shape}, \\d+%`));
  expect(await page.getByRole('listitem').first().innerText()).toMatch(/as in \d of 8 circle/);
  if (process.env.TEMPOLEARN_SCREENSHOTS)
    await page.screenshot({ path: `${process.env.TEMPOLEARN_SCREENSHOTS}/gestures.png` });
  expect(await draw('scribble')).toBe('None of these');
  expect(faults).toEqual([]);
  expect(fetched).not.toContain('dist/index.js');
});
