import { History, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/index.js';
import { Problem } from '../controls/task-status.js';
import { lessonId } from '../state/lesson.js';
import { removeEverything } from '../state/storage.js';
import { resume } from '../state/visit.js';
import { earlierSheets, type Sheet } from '../state/work.js';
import { texts } from '../texts/own-data.js';

const t = texts.device;

interface Props {
  /** The names of the labs that a sheet has work in. */
  labsOf: (sheet: Sheet) => string[];
  onDone: () => void;
}

/** What the browser holds: work to go back to, and the way to remove it all. */
export function Device({ labsOf, onDone }: Props) {
  const [problem, setProblem] = useState('');
  const remove = () => removeEverything().then(onDone, () => setProblem(t.notRemoved));
  return (
    <section class="device">
      <h3>{t.title}</h3>
      <ul class="downloads">
        {earlierSheets.value.map((sheet) => (
          <li key={sheet.id}>
            <span>{t.earlier(labsOf(sheet), sheet.time)}</span>
            <Button
              label={t.resume}
              icon={History}
              onClick={() => {
                resume(sheet);
                onDone();
              }}
            />
          </li>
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
