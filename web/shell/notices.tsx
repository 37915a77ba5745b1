import { History, TriangleAlert, X } from 'lucide-preact';
import { Button } from '../controls/index.js';
import { isStorageRefused } from '../state/storage.js';
import { setAside } from '../state/visit.js';
import { texts } from '../texts/shell.js';

const t = texts.notices;

/** Says when work is not being stored, or has just left the screen. */
export function Notices() {
  const aside = setAside.value;
  const dismiss = () => {
    setAside.value = undefined;
  };
  return (
    <div class="notices" aria-live="polite">
      {isStorageRefused.value && (
        <p class="notice" data-name="not-stored">
          <TriangleAlert aria-hidden size="1.2em" /> <span>{t.notStored}</span>
        </p>
      )}
      {aside && (
        <p class="notice" data-name="set-aside">
          <History aria-hidden size="1.2em" /> <span>{t[aside.by].text}</span>
          <Button label={t[aside.by].bringBack} onClick={aside.bringBack} />
          <Button label={t.dismiss} icon={X} kind="quiet" isCompact onClick={dismiss} />
        </p>
      )}
    </div>
  );
}
