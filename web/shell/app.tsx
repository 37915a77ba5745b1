import { useEffect, useState } from 'preact/hooks';
import { LabGroups } from '../controls/lab-groups.js';
import { ownSource } from '../state/data.js';
import { route } from '../state/link.js';
import { freshStarts } from '../state/visit.js';
import { texts } from '../texts/shell.js';
import { groupsOf, type Lab } from './lab.js';
import { LabRail, ScreenTabs } from './navigation.js';
import { Notices } from './notices.js';
import { ScreenGuard } from './screen-guard.js';
import { Tools } from './tools.js';
import { Tour } from './tour.js';

export function App({ labs }: { labs: Lab[] }) {
  const [labId, screenId] = route.value.split('/');
  const lab = labs.find(({ id }) => id === labId) ?? labs[0];
  const screen = lab.screens.find(({ id }) => id === screenId) ?? lab.screens[0];
  const [touredLab, setTouredLab] = useState<Lab>();

  useEffect(() => {
    route.value = `${lab.id}/${screen.id}`;
    document.title = texts.pageTitle(lab.name, screen.name);
  }, [lab, screen, route.value]);

  return (
    <>
      <LabRail labs={labs} current={lab} />
      <main>
        <div class="top">
          <ScreenTabs lab={lab} current={screen} />
          <Tools labs={labs} lab={lab} onTour={() => setTouredLab(touredLab === lab ? undefined : lab)} />
        </div>
        <Notices />
        <header class="heading">
          <h1>{screen.title}</h1>
          <p>{screen.lead}</p>
        </header>
        <LabGroups.Provider value={groupsOf(lab)}>
          <ScreenGuard key={`${lab.id}/${screen.id}/${freshStarts.value}/${ownSource.value?.id}`}>
            <screen.View />
          </ScreenGuard>
        </LabGroups.Provider>
        {touredLab === lab && <Tour lab={lab} onClose={() => setTouredLab(undefined)} />}
      </main>
    </>
  );
}
