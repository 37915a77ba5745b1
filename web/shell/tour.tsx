import { signal } from '@preact/signals';
import { ArrowLeft, ArrowRight, X } from 'lucide-preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useFocusReturn } from '../controls/focus-return.js';
import { Button, useTicker } from '../controls/index.js';
import { ownSource } from '../state/data.js';
import { address, applySettings, goTo } from '../state/link.js';
import { isHidden } from '../state/setting.js';
import { freshStarts } from '../state/visit.js';
import { texts } from '../texts/shell.js';
import type { Lab, TourStop } from './lab.js';

const t = texts.tour;
const LOOK_MILLISECONDS = 200;

/** The id of the lab whose tour is open. */
export const touredLab = signal<string>();

function endTour(): void {
  touredLab.value = undefined;
}

/** Keeps what is ringed in view while its screen is still filling, until the user takes over. */
function useInView(target: string | undefined, at: number): void {
  const [steeredAt, setSteeredAt] = useState(-1);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['pointerdown', 'wheel', 'keydown']) addEventListener(type, () => setSteeredAt(at), listening);
    setSteeredAt(-1);
    return () => listening.abort();
  }, [at]);
  useTicker(steeredAt !== at, LOOK_MILLISECONDS, () => {
    const ringed = document.querySelector(`[data-name="${target}"]`);
    ringed?.scrollIntoView({ block: ringed.closest('.drawer') ? 'nearest' : 'start' });
  });
}

/** Answers are worked out on the usual example. On any other, one with figures would be wrong. */
function answerOf({ answer, dependsOn }: TourStop, lab: Lab, opening: string) {
  const changed = [...new URLSearchParams(opening.split('?')[1]).keys()];
  const isUsual = !(dependsOn ?? lab.settings.map(({ id }) => id)).some((id) => changed.includes(id));
  return isUsual ? answer : t.onOtherSettings;
}

/** A stop as it reads on the user's data, if it has anything true to say there. */
function forOwnData(stop: TourStop): TourStop | [] {
  const { screen, target, onOwnData, keepsExample, dependsOn } = stop;
  if (onOwnData) return { screen, target, ...onOwnData, dependsOn: [] };
  return keepsExample || dependsOn?.length === 0 ? stop : [];
}

/** The stops differ with the data, so the tour starts again when that changes. */
export function Tour({ lab }: { lab: Lab }) {
  const isOnOwnData = Boolean(ownSource.value && !lab.labForOwnData);
  return <Strip key={isOnOwnData} lab={lab} tour={isOnOwnData ? lab.tour.flatMap(forOwnData) : lab.tour} />;
}

/** A strip beside the stage that walks through a lab. It covers no control, so each can be tried on the way. */
function Strip({ lab, tour }: { lab: Lab; tour: TourStop[] }) {
  const [at, setAt] = useState(0);
  const strip = useRef<HTMLElement>(null);
  const stops = useMemo(() => tour.filter(({ target = '' }) => !isHidden({ id: target })), []);
  const opening = useMemo(() => address.peek(), [freshStarts.value]);
  const { screen, target, text, question, answer, isFresh } = stops[at];
  const isLast = at === stops.length - 1;

  useFocusReturn();
  useInView(target, at);
  useEffect(() => strip.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    if (isFresh) applySettings(opening, (id) => lab.settings.some((setting) => setting.id === id));
    goTo(`${lab.id}/${screen}`);
  }, [at]);

  return (
    <aside
      ref={strip}
      class="tour"
      data-target={target}
      aria-label={t.open}
      tabindex={-1}
      onKeyDown={({ key }) => key === 'Escape' && endTour()}
    >
      <style>{`[data-name="${target}"] { outline: var(--tour-ring); outline-offset: 0.2rem }`}</style>
      <p class="tour-count">{t.count(at + 1, stops.length)}</p>
      <div class="tour-text" aria-live="polite">
        <p>
          {text} <strong>{question}</strong>
        </p>
        {answer && (
          <details key={at}>
            <summary>{t.answer}</summary>
            {answerOf(stops[at], lab, opening)}
          </details>
        )}
      </div>
      <div class="row">
        <Button
          label={t.back}
          icon={ArrowLeft}
          isCompact
          aria-disabled={at === 0}
          onClick={() => setAt(Math.max(0, at - 1))}
        />
        <Button
          label={isLast ? t.finish : t.next}
          icon={ArrowRight}
          kind="primary"
          onClick={isLast ? endTour : () => setAt(at + 1)}
        />
        <Button label={t.close} icon={X} kind="quiet" isCompact onClick={endTour} />
      </div>
    </aside>
  );
}
