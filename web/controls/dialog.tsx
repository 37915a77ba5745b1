import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { texts } from '../texts/shell.js';
import { Button } from './button.js';
import { useFocusReturn } from './focus-return.js';

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog(props: { title: string; onClose: () => void; isWide?: boolean; children: ComponentChildren }) {
  const ref = useRef<HTMLDialogElement>(null);
  useFocusReturn();
  useLayoutEffect(() => ref.current?.showModal(), []);
  return (
    <dialog ref={ref} class={props.isWide ? 'wide' : ''} aria-label={props.title} onClose={props.onClose}>
      <header>
        <h2>{props.title}</h2>
        <Button label={texts.close} icon={X} kind="quiet" isCompact onClick={() => ref.current?.close()} />
      </header>
      {props.children}
    </dialog>
  );
}
