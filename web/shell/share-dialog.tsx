import { Save } from 'lucide-preact';
import { CopyBox } from '../controls/copy-box.js';
import { Button, Dialog } from '../controls/index.js';
import { saveFile } from '../export/save.js';
import { ownSource } from '../state/data.js';
import { lessonLink } from '../state/link.js';
import { hidden, isHidden } from '../state/setting.js';
import { lessonFile, workToShare } from '../state/visit.js';
import { texts } from '../texts/shell.js';
import { type Lab, labsOf } from './lab.js';
import { pageParts } from './navigation.js';

const t = texts.share;

const saveLesson = async () => saveFile(t.lessonFile, await lessonFile());

export function ShareDialog({ labs, lab, onClose }: { labs: Lab[]; lab: Lab; onClose: () => void }) {
  const parts = [...lab.settings.filter(({ label }) => label), ...Object.values(pageParts)];
  const files = ownSource.value?.files.map(({ name }) => name) ?? [];
  const toggle = (id: string) => {
    hidden.value = isHidden({ id }) ? hidden.value.filter((other) => other !== id) : [...hidden.value, id];
  };
  return (
    <Dialog title={t.title} onClose={onClose}>
      <fieldset>
        <legend>
          <h3>{t.shown}</h3>
        </legend>
        <div class="checks">
          {parts.map(({ id, label }) => (
            <label key={id}>
              <input type="checkbox" checked={!isHidden({ id })} onChange={() => toggle(id)} /> {label}
            </label>
          ))}
        </div>
      </fieldset>
      <section>
        <h3>{t.link}</h3>
        <p class="note">
          {t.linkNote} {/^(localhost|127\.0\.0\.1|)$/.test(location.hostname) && t.localNote}
        </p>
        <CopyBox label={t.link} action={t.copyLink} text={new URL(lessonLink(), location.href).href} rows={2} />
      </section>
      <section>
        <h3>{t.lesson}</h3>
        <p class="note">
          {t.lessonNote} <strong data-name="holds">{t.holds(files, labsOf(workToShare(), labs))}</strong>
        </p>
        <Button label={t.saveLesson} icon={Save} onClick={saveLesson} />
      </section>
    </Dialog>
  );
}
