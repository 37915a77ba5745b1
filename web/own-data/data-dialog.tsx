import { Check, Download, FolderOpen, Undo2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Button, Dialog } from '../controls/index.js';
import { Problem } from '../controls/task-status.js';
import { connect } from '../engine/client.js';
import type { OwnFiles } from '../engine/data.js';
import { useTask } from '../engine/use-task.js';
import { saveFile } from '../export/save.js';
import { latestFiles, ownSource, workOn, workOnExamples } from '../state/data.js';
import { isStorageRefused } from '../state/storage.js';
import { list } from '../texts/format.js';
import { texts } from '../texts/own-data.js';
import { Asking } from './asking.js';
import { Columns, ReadingOptions } from './corrections.js';
import type { Correction } from './engine.js';
import { Preview } from './preview.js';

const engine = connect('data');
const MOST_MEGABYTES = 100;

const newDataId = () => String(Math.random());

const saveExample = async () => saveFile(texts.exampleFile, await engine.csv({ kitchen: {} }));

interface Props {
  dropped?: File[];
  onUse: () => void;
  onClose: () => void;
  children: ComponentChildren;
}

export function DataDialog({ dropped, onUse, onClose, children }: Props) {
  // Nothing replaces the saved files until the teacher has seen how the new ones were read.
  const [draft, setDraft] = useState(latestFiles.value);
  const [refusal, setRefusal] = useState('');
  const picker = useRef<HTMLInputElement>(null);
  const task = useTask(async () => draft && engine.preview(draft), draft);
  const preview = draft && task.value;
  const isReady = task.status === 'done' && preview?.sample !== undefined;

  const take = async (files: File[]) => {
    if (files.reduce((bytes, { size }) => bytes + size, 0) > MOST_MEGABYTES * 1e6) {
      return setRefusal(texts.tooLarge(MOST_MEGABYTES));
    }
    setRefusal('');
    await engine.copy(files).then(readAfresh, () => setRefusal(texts.unreadable));
  };
  useEffect(() => void (dropped && take(dropped)), [dropped]);

  const switchTo = (files?: OwnFiles) => {
    if (files) workOn(files);
    else workOnExamples();
    if (files) onUse();
    onClose();
  };
  // Read another way, the same files are other data, which earlier edits would not fit.
  const correct = (change: Correction) =>
    draft && setDraft({ ...draft, ...change, id: newDataId(), options: { ...draft.options, ...change.options } });
  const isCorrected = draft && (Object.keys(draft.options).length > 0 || draft.isSignals !== undefined);
  const readAfresh = (files: File[]) => setDraft({ id: newDataId(), files, options: {} });

  return (
    <Dialog title={texts.title} isWide={draft !== undefined} onClose={onClose}>
      <div class={draft ? 'drop-zone filled' : 'drop-zone'}>
        <p>
          <strong>{draft ? list(draft.files.map(({ name }) => name)) : texts.drop}</strong>
          <span class="note">{isStorageRefused.value ? texts.notKept : texts.private}</span>
        </p>
        <Button
          label={texts.choose}
          icon={FolderOpen}
          kind={draft ? 'plain' : 'primary'}
          onClick={() => picker.current?.click()}
        />
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget: input }) => {
            if (input.files?.length) take([...input.files]);
            // Otherwise the same file, chosen again once it has been corrected, would be no change.
            input.value = '';
          }}
        />
      </div>
      {!draft && (
        <section>
          <p class="note">{texts.formats}</p>
          <Button label={texts.example} icon={Download} onClick={saveExample} />
        </section>
      )}
      {draft && task.status === 'running' && <progress aria-label={texts.reading} aria-busy />}
      <Problem message={refusal || task.error || preview?.problem} />
      {preview?.question && <Asking question={preview.question} onAnswer={correct} />}
      {preview?.file && (
        <Columns
          file={preview.file}
          roleOptions={preview.roleOptions}
          isSignals={draft?.isSignals}
          onChange={(options) => correct({ options })}
        />
      )}
      {draft && <ReadingOptions key={draft.files} draft={draft} onCorrect={correct} />}
      {preview?.sample && <Preview {...preview.sample} />}
      {children}
      {draft && (
        <footer class="row">
          {isCorrected && (
            <Button label={texts.readAfresh} icon={Undo2} kind="quiet" onClick={() => readAfresh([...draft.files])} />
          )}
          {ownSource.value && <Button label={texts.useExamples} onClick={() => switchTo()} />}
          <Button label={texts.use} icon={Check} kind="primary" disabled={!isReady} onClick={() => switchTo(draft)} />
        </footer>
      )}
    </Dialog>
  );
}
