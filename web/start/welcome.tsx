import { ArrowRight, Compass, FileUp, type LucideIcon, Presentation } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { version } from 'tempolearn';
import { Button, Dialog } from '../controls/index.js';
import { openDataDialog } from '../own-data/data-button.js';
import { type Lab, pathOf } from '../shell/lab.js';
import { touredLab } from '../shell/tour.js';
import { goTo } from '../state/link.js';
import { texts } from '../texts/start.js';
import { pictures } from './pictures.js';

function Way({ way, icon: Icon, onClick }: { way: keyof typeof texts.ways; icon: LucideIcon; onClick: () => void }) {
  return (
    <button type="button" class="way" data-name={way} onClick={onClick}>
      <Icon aria-hidden size="1.7em" />
      <span>
        <b>{texts.ways[way].name}</b> {texts.ways[way].text}
      </span>
      <ArrowRight aria-hidden size="1.2em" />
    </button>
  );
}

function TeachingDialog({ labs, onClose }: { labs: Lab[]; onClose: () => void }) {
  const t = texts.teaching;
  return (
    <Dialog title={texts.ways.teach.name} onClose={onClose}>
      <ol class="teaching-steps">
        {t.steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      <ul class="downloads">
        {labs.map((lab) => (
          <li key={lab.id}>
            <span>
              <b>{lab.name}</b> <span class="note">{texts.labs[lab.id]?.lesson}</span>
            </span>
            <Button label={t.open} aria-label={t.openLab(lab.name)} onClick={() => goTo(pathOf(lab))} />
          </li>
        ))}
      </ul>
      <p class="note">{t.plans}</p>
    </Dialog>
  );
}

export function Welcome({ labs }: { labs: Lab[] }) {
  const [isTeaching, setTeaching] = useState(false);
  const learn = () => {
    touredLab.value = labs[0].id;
    goTo(pathOf(labs[0]));
  };
  return (
    <div class="welcome">
      <div class="ways">
        <Way way="learn" icon={Compass} onClick={learn} />
        <Way way="teach" icon={Presentation} onClick={() => setTeaching(true)} />
        <Way way="own-data" icon={FileUp} onClick={() => openDataDialog()} />
      </div>
      <div class="posters" data-name="posters">
        {labs.map((lab) => (
          <button
            key={lab.id}
            type="button"
            class="poster"
            data-name={`poster-${lab.id}`}
            onClick={() => goTo(pathOf(lab))}
          >
            <svg viewBox="0 0 240 90" aria-hidden="true">
              {pictures[lab.id]}
            </svg>
            <span>
              <b>{lab.name}</b> {texts.labs[lab.id]?.text}
            </span>
          </button>
        ))}
      </div>
      <p class="package" data-name="package">
        <span>
          <b>{texts.package.name}</b> {texts.package.text}
        </span>
        <code>{texts.package.command(version)}</code>
      </p>
      {isTeaching && <TeachingDialog labs={labs} onClose={() => setTeaching(false)} />}
    </div>
  );
}
