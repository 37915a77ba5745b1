import { signal } from '@preact/signals';
import { FileUp, HardDrive } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { Button, Dialog } from '../controls/index.js';
import { ownSource } from '../state/data.js';
import type { Sheet } from '../state/work.js';
import { texts } from '../texts/own-data.js';
import { DataDialog } from './data-dialog.js';
import { Device } from './device.js';

const request = signal<{ dropped?: File[] }>();

export function openDataDialog(dropped?: File[]): void {
  request.value = { dropped };
}

function close(): void {
  request.value = undefined;
}

interface Props {
  /** Where a teacher has hidden that, the dialog only says what the device holds, and removes it. */
  takesFiles: boolean;
  labsOf: (sheet: Sheet) => string[];
  onUse: () => void;
}

/** Opens the dialog for the user's own files, as does dropping some anywhere on the page. */
export function DataButton({ takesFiles, labsOf, onUse }: Props) {
  const opening = request.value;

  useEffect(() => {
    const listening = new AbortController();
    const allow = (event: DragEvent) => event.dataTransfer?.types.includes('Files') && event.preventDefault();
    const take = (event: DragEvent) => {
      allow(event);
      // Videos belong to the lab that plays them.
      const dropped = [...(event.dataTransfer?.files ?? [])].filter(({ type }) => !type.startsWith('video/'));
      if (takesFiles && dropped.length > 0) openDataDialog(dropped);
    };
    addEventListener('dragover', allow, listening);
    addEventListener('drop', take, listening);
    return () => listening.abort();
  }, [takesFiles]);

  const device = <Device labsOf={labsOf} onDone={close} />;
  return (
    <>
      <Button
        label={takesFiles ? texts.open : texts.device.open}
        icon={takesFiles ? FileUp : HardDrive}
        kind="quiet"
        aria-pressed={Boolean(ownSource.value)}
        onClick={() => openDataDialog()}
      />
      {opening &&
        (takesFiles ? (
          <DataDialog dropped={opening.dropped} onUse={onUse} onClose={close}>
            {device}
          </DataDialog>
        ) : (
          <Dialog title={texts.device.open} onClose={close}>
            {device}
          </Dialog>
        ))}
    </>
  );
}
