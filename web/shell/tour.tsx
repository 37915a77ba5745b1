import { ArrowLeft, ArrowRight, X } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../controls/index.js';
import { ownSource } from '../state/data.js';
import { goTo } from '../state/link.js';
import { texts } from '../texts/shell.js';
import type { Lab } from './lab.js';

const t = texts.tour;

/** A strip under the stage that walks through a lab. It covers nothing, so every control can be tried on the way. */
export function Tour({ lab, onClose }: { lab: Lab; onClose: () => void }) {
  const [at, setAt] = useState(0);
  const strip = useRef<HTMLElement>(null);
  const { screen, target, text, question, answer } = lab.tour[at];
  const isLast = at === lab.tour.length - 1;

  useEffect(() => strip.current?.focus(), []);
  useEffect(() => {
    goTo(`${lab.id}/${screen}`);
    const show = () => document.querySelector(`[data-name="${target}"]`)?.scrollIntoView({ block: 'nearest' });
    const frame = requestAnimationFrame(show);
    return () => cancelAnimationFrame(frame);
  }, [at]);

  return (
    <aside
      ref={strip}
      class="tour"
      data-target={target}
      aria-label={t.open}
      tabindex={-1}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <style>{`[data-name="${target}"] { outline: var(--tour-ring); outline-offset: 0.2rem }`}</style>
      <p class="tour-count">{t.count(at + 1, lab.tour.length)}</p>
      <div class="tour-text" aria-live="polite">
        <p>
          {text} <strong>{question}</strong>
        </p>
        {answer && (
          <details key={at}>
            <summary>{t.answer}</summary>
            {answer} {ownSource.value && t.ownData}
          </details>
        )}
      </div>
      <div class="row">
        <Button label={t.back} icon={ArrowLeft} isCompact disabled={at === 0} onClick={() => setAt(at - 1)} />
        <Button
          label={isLast ? t.finish : t.next}
          icon={ArrowRight}
          kind="primary"
          onClick={isLast ? onClose : () => setAt(at + 1)}
        />
        <Button label={t.close} icon={X} kind="quiet" isCompact onClick={onClose} />
      </div>
    </aside>
  );
}
