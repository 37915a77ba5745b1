import { goTo } from '../state/link.js';
import { isHidden } from '../state/setting.js';
import { texts } from '../texts/shell.js';
import { type Lab, pathOf, type Screen } from './lab.js';

/** Parts of the page that a teacher can hide, as they can a setting's control. */
export const pageParts = {
  otherLabs: { id: 'labs', label: texts.share.otherLabs },
  ownData: { id: 'data', label: texts.share.ownData },
};

const goingTo = (path: string, isCurrent: boolean) => ({
  'aria-current': isCurrent ? ('page' as const) : undefined,
  onClick(event: Event) {
    event.preventDefault();
    goTo(path);
  },
});

const BRAND = [<span key="tempo">tempo</span>, <span key="learn">learn</span>];

export function LabRail({ home, labs, current }: { home: Lab; labs: Lab[]; current: Lab }) {
  return (
    <nav class="rail" aria-label={texts.labs}>
      {isHidden(pageParts.otherLabs) ? (
        <p class="brand">{BRAND}</p>
      ) : (
        <a class="brand" href={`#${pathOf(home)}`} title={texts.toStart} {...goingTo(pathOf(home), current === home)}>
          {BRAND}
        </a>
      )}
      {(isHidden(pageParts.otherLabs) ? [current] : labs).map((lab) => (
        <button key={lab.id} type="button" {...goingTo(pathOf(lab), lab === current)}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={lab.glyph} />
          </svg>
          {lab.name}
        </button>
      ))}
    </nav>
  );
}

export function ScreenTabs({ lab, current }: { lab: Lab; current: Screen }) {
  return (
    <nav class="tabs" aria-label={texts.screens}>
      {lab.screens.map((screen) => (
        <button key={screen.id} type="button" {...goingTo(`${lab.id}/${screen.id}`, screen === current)}>
          {screen.name}
        </button>
      ))}
    </nav>
  );
}
