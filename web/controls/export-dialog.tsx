import { Download } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { ChartOptions } from 'tempolearn/charts';
import { pngFile, svgFile } from '../export/picture.js';
import { fileNameOf, saveFile } from '../export/save.js';
import { theme } from '../state/display.js';
import { texts } from '../texts/shell.js';
import { Button } from './button.js';
import { CopyBox } from './copy-box.js';
import { Dialog } from './dialog.js';
import { Problem } from './task-status.js';

type Content = Blob | string | Promise<Blob | string>;

export interface Exports {
  /** Data and models. Every SVG in an element with `data-figure="its title"` is offered by itself. */
  downloads?: { label: string; file: string; content: () => Content }[];
  /** Charts that the screen shows in another form, as the text of an SVG from tempolearn/charts. */
  charts?: { title: string; draw: (options: ChartOptions) => string }[];
  /** A Node program that gives the result on the screen. */
  code?: () => string;
}

const t = texts.export;

const onScreen = () =>
  [...document.querySelectorAll<HTMLElement>('[data-figure]:has(svg)')].map((figure) => ({
    title: figure.dataset.figure ?? '',
    svg: () => svgFile(figure),
  }));

const drawn = (charts: Exports['charts'] = []) =>
  charts.map(({ title, draw }) => ({
    title,
    svg: () => new Blob([draw({ title, theme: theme.value })], { type: 'image/svg+xml' }),
  }));

export function ExportDialog({ downloads = [], charts, code, onClose }: Exports & { onClose: () => void }) {
  const [problem, setProblem] = useState('');
  const saver = (file: string, content: () => Content) => {
    const save = async () => saveFile(file, await content());
    const onClick = () => save().catch((error: Error) => setProblem(error.message));
    const label = file.slice(file.lastIndexOf('.') + 1).toUpperCase();
    return <Button label={label} aria-label={t.save(file)} icon={Download} onClick={onClick} />;
  };
  const figures = [...onScreen(), ...drawn(charts)];
  return (
    <Dialog title={t.title} onClose={onClose}>
      {figures.length + downloads.length === 0 && <p>{t.nothing}</p>}
      <ul class="downloads">
        {figures.map(({ title, svg }) => (
          <li key={title}>
            <span>{title}</span>
            {saver(`${fileNameOf(title)}.svg`, svg)}
            {saver(`${fileNameOf(title)}.png`, () => pngFile(svg()))}
          </li>
        ))}
        {downloads.map(({ label, file, content }) => (
          <li key={file}>
            <span>{label}</span>
            {saver(file, content)}
          </li>
        ))}
      </ul>
      <Problem message={problem} />
      {code && (
        <section>
          <h3>{t.code}</h3>
          <p class="note">{t.codeNote}</p>
          <CopyBox label={t.code} action={t.copyCode} text={code()} rows={9} />
        </section>
      )}
    </Dialog>
  );
}
