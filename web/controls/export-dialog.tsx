import { Download } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { pngFile, svgFile } from '../export/picture.js';
import { fileNameOf, saveFile } from '../export/save.js';
import { texts } from '../texts/shell.js';
import { Button } from './button.js';
import { CopyBox } from './copy-box.js';
import { Dialog } from './dialog.js';
import { Problem } from './task-status.js';

type Content = Blob | string | Promise<Blob | string>;

export interface Exports {
  /** Data and models. Every SVG in an element with `data-figure="its title"` is offered by itself. */
  downloads?: { label: string; file: string; content: () => Content }[];
  /** A Node program that gives the result on the screen. */
  code?: () => string;
}

const t = texts.export;

const figures = () =>
  [...document.querySelectorAll<HTMLElement>('[data-figure]:has(svg)')].map((holder) => ({
    title: holder.dataset.figure ?? '',
    // Looked up late, because a running chart is replaced at every step.
    svg: () => holder.querySelector('svg') as SVGSVGElement,
  }));

export function ExportDialog({ downloads = [], code, onClose }: Exports & { onClose: () => void }) {
  const [problem, setProblem] = useState('');
  const saver = (file: string, content: () => Content) => {
    const save = async () => saveFile(file, await content());
    const onClick = () => save().catch((error: Error) => setProblem(error.message));
    const label = file.slice(file.lastIndexOf('.') + 1).toUpperCase();
    return <Button label={label} aria-label={t.save(file)} icon={Download} onClick={onClick} />;
  };
  return (
    <Dialog title={t.title} onClose={onClose}>
      <ul class="downloads">
        {figures().map(({ title, svg }) => (
          <li key={title}>
            <span>{title}</span>
            {saver(`${fileNameOf(title)}.svg`, () => svgFile(svg()))}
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
