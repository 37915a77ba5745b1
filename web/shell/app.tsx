import { useEffect, useRef } from 'preact/hooks';
import { LabGroups } from '../controls/lab-groups.js';
import { ownSource } from '../state/data.js';
import { route } from '../state/link.js';
import { freshStarts } from '../state/visit.js';
import { texts } from '../texts/shell.js';
import { groupsOf, type Lab, screenAt } from './lab.js';
import { LabRail, ScreenTabs } from './navigation.js';
import { Notices } from './notices.js';
import { ScreenGuard } from './screen-guard.js';
import { Tools } from './tools.js';
import { Tour, touredLab } from './tour.js';

export function App({ home, labs }: { home: Lab; labs: Lab[] }) {
  const { lab, screen } = screenAt(route.value, home, labs);
  const key = `${lab.id}/${screen.id}/${freshStarts.value}/${ownSource.value?.id}`;
  const { title, lead } = { ...screen, ...(ownSource.value && screen.onOwnData) };
  const heading = useRef<HTMLHeadingElement>(null);
  const firstKey = useRef(key);

  useEffect(() => {
    route.value = `${lab.id}/${screen.id}`;
    document.title = lab === home ? texts.name : texts.pageTitle(lab.name, screen.name);
  }, [lab, screen, route.value]);

  // A button that changes the screen may leave the page with it. The keyboard then carries on from the heading.
  useEffect(() => {
    const isLost = () => key !== firstKey.current && document.activeElement === document.body;
    const timer = setTimeout(() => isLost() && heading.current?.focus({ preventScroll: true }));
    return () => clearTimeout(timer);
  }, [key]);

  return (
    <>
      <LabRail home={home} labs={labs} current={lab} />
      <main class={lab === home ? 'home' : undefined}>
        <div class="top">
          {lab.screens.length > 1 && <ScreenTabs lab={lab} current={screen} />}
          <Tools home={home} labs={labs} lab={lab} />
        </div>
        <Notices />
        <header class="heading">
          <h1 ref={heading} tabindex={-1}>
            {title}
          </h1>
          <p>{lead}</p>
        </header>
        <LabGroups.Provider value={groupsOf(lab)}>
          <ScreenGuard key={key}>
            <screen.View />
          </ScreenGuard>
        </LabGroups.Provider>
        {touredLab.value === lab.id && <Tour key={lab.id} lab={lab} />}
      </main>
    </>
  );
}
