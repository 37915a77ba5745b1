import { signal } from '@preact/signals';
import { FileUp, HardDrive } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { Button, Dialog } from '../controls/index.js';
import { ownSource } from '../state/data.js';
import { texts } from '../texts/own-data.js';
import { DataDialog } from './data-dialog.js';
import { Device, type NamesOf } from './device.js';
import { isVideo } from './is-video.js';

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
  namesOf: NamesOf;
  onUse: () => void;
}

/** Opens the dialog for the user's own files, as does dropping some anywhere on the page. */
export function DataButton({ takesFiles, namesOf, onUse }: Props) {
  const opening = request.value;

  useEffect(() => {
    const listening = new AbortController();
    const allow = (event: DragEvent) => event.dataTransfer?.types.includes('Files') && event.preventDefault();
    const take = (event: DragEvent) => {
      allow(event);
      const all = [...(event.dataTransfer?.files ?? [])];
      // Videos belong to the lab that plays them, which the dialog would cover.
      const dropped = all.filter((file) => !isVideo(file));
      if (takesFiles && dropped.length > 0) openDataDialog(dropped);
      else if (all.some(isVideo)) close();
    };
    addEventListener('dragover', allow, listening);
    addEventListener('drop', take, listening);
    return () => listening.abort();
  }, [takesFiles]);

  const device = <Device namesOf={namesOf} onDone={close} />;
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
