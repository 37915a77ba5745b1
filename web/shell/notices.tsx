import { History, TriangleAlert, X } from 'lucide-preact';
import { Button } from '../controls/index.js';
import { offer, offered } from '../state/aside.js';
import { isStorageRefused } from '../state/storage.js';
import { resume } from '../state/visit.js';
import { texts } from '../texts/shell.js';

const t = texts.notices;

/** Says when work is not being stored, or has left the screen. */
export function Notices() {
  const earlier = offered.value;
  const words = texts.earlier[earlier?.aside?.by ?? 'link'];
  return (
    <div class="notices" aria-live="polite">
      {isStorageRefused.value && (
        <p class="notice" data-name="not-stored">
          <TriangleAlert aria-hidden size="1.2em" /> <span>{t.notStored}</span>
        </p>
      )}
      {earlier && (
        <p class="notice" data-name="set-aside">
          <History aria-hidden size="1.2em" /> <span>{words.notice}</span>
          <Button label={words.resume} onClick={() => resume(earlier)} />
          <Button label={t.dismiss} icon={X} kind="quiet" isCompact onClick={() => offer()} />
        </p>
      )}
    </div>
  );
}
