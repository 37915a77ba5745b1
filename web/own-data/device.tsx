import { History, Trash2 } from 'lucide-preact';
import { useId, useState } from 'preact/hooks';
import { Button } from '../controls/index.js';
import { Problem } from '../controls/task-status.js';
import { dataIn } from '../state/data.js';
import { lessonId } from '../state/lesson.js';
import { removeEverything } from '../state/storage.js';
import { resume } from '../state/visit.js';
import { earlierSheets, type Sheet } from '../state/work.js';
import { texts } from '../texts/own-data.js';
import { texts as shell } from '../texts/shell.js';

const t = texts.device;

/** The names of the labs that a sheet has work in, and of the screen that it was left on. */
export type NamesOf = (sheet: Sheet) => { labs: string[]; screen: string };

function Earlier({ sheet, namesOf, onDone }: Props & { sheet: Sheet }) {
  const { work, aside, time } = sheet;
  const { labs, screen } = namesOf(sheet);
  const id = useId();
  return (
    <li>
      <span id={id} class="earlier">
        <b>{t.holds(labs, dataIn(work))}</b>
        <span class="note">{t.when(aside ? t.setAside[aside.by] : t.left(screen), time)}</span>
      </span>
      <Button
        label={shell.earlier[aside?.by ?? 'link'].resume}
        icon={History}
        aria-describedby={id}
        onClick={() => {
          resume(sheet);
          onDone();
        }}
      />
    </li>
  );
}

interface Props {
  namesOf: NamesOf;
  onDone: () => void;
}

/** What the browser holds: work to go back to, and the way to remove it all. */
export function Device({ namesOf, onDone }: Props) {
  const [problem, setProblem] = useState('');
  const remove = () => removeEverything().then(onDone, () => setProblem(t.notRemoved));
  return (
    <section class="device">
      <h3>{t.title}</h3>
      <ul class="downloads">
        {earlierSheets.value.map((sheet) => (
          <Earlier key={sheet.id} sheet={sheet} namesOf={namesOf} onDone={onDone} />
        ))}
        <li>
          <span class="note">
            {t.removeNote} {lessonId && t.lessonStays}
          </span>
          <Button label={t.remove} icon={Trash2} onClick={remove} />
        </li>
      </ul>
      <Problem message={problem} />
    </section>
  );
}
