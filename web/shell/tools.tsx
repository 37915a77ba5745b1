import { Compass, House, Moon, Presentation, Share2, Sun } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/index.js';
import { DataButton } from '../own-data/data-button.js';
import type { NamesOf } from '../own-data/device.js';
import { isProjector, theme, toggleProjector, toggleTheme } from '../state/display.js';
import { goTo, routeOf } from '../state/link.js';
import { isHidden } from '../state/setting.js';
import { texts } from '../texts/shell.js';
import { type Lab, labsOf, pathOf, screenAt } from './lab.js';
import { pageParts } from './navigation.js';
import { ShareDialog } from './share-dialog.js';
import { touredLab } from './tour.js';

export function Tools({ home, labs, lab }: { home: Lab; labs: Lab[]; lab: Lab }) {
  const [isSharing, setSharing] = useState(false);
  const isDark = theme.value === 'dark';
  const showOwnData = () => {
    if (lab.labForOwnData && !isHidden(pageParts.otherLabs)) goTo(lab.labForOwnData);
  };
  const namesOf: NamesOf = ({ work, address }) => {
    const left = screenAt(routeOf(address), home, labs);
    const screen = left.lab === home ? texts.toStart : texts.screenName(left.lab.name, left.screen.name);
    return { labs: labsOf(work, labs), screen };
  };
  const onTour = () => {
    touredLab.value = touredLab.value === lab.id ? undefined : lab.id;
  };
  return (
    <div class="tools">
      {!isHidden(pageParts.otherLabs) && (
        <Button
          class="button quiet to-start"
          label={texts.toStart}
          icon={House}
          isCompact
          onClick={() => goTo(pathOf(home))}
        />
      )}
      <Button label={texts.tour.open} icon={Compass} kind="quiet" onClick={onTour} />
      <DataButton takesFiles={!isHidden(pageParts.ownData)} namesOf={namesOf} onUse={showOwnData} />
      <Button label={texts.share.open} icon={Share2} kind="quiet" onClick={() => setSharing(true)} />
      <Button
        label={texts.projector}
        icon={Presentation}
        kind="quiet"
        isCompact
        aria-pressed={isProjector.value}
        onClick={toggleProjector}
      />
      <Button
        label={isDark ? texts.lightTheme : texts.darkTheme}
        icon={isDark ? Sun : Moon}
        kind="quiet"
        isCompact
        onClick={toggleTheme}
      />
      {isSharing && <ShareDialog labs={labs} lab={lab} onClose={() => setSharing(false)} />}
    </div>
  );
}
