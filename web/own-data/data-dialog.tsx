import { Check, Download, FolderOpen, Undo2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Button, Dialog } from '../controls/index.js';
import { Problem } from '../controls/task-status.js';
import { connect } from '../engine/client.js';
import type { OwnFiles } from '../engine/data.js';
import { useTask } from '../engine/use-task.js';
import { saveFile } from '../export/save.js';
import { workOn } from '../state/aside.js';
import { type KeptFiles, knownFiles, ownSource, workOnExamples } from '../state/data.js';
import { isStorageRefused } from '../state/storage.js';
import { list } from '../texts/format.js';
import { texts } from '../texts/own-data.js';
import { Asking } from './asking.js';
import { Columns, ReadingOptions } from './corrections.js';
import type { Correction } from './engine.js';
import { isVideo } from './is-video.js';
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
  const [draft, setDraft] = useState<(OwnFiles & Partial<KeptFiles>) | undefined>(knownFiles.value.at(0));
  const [refusal, setRefusal] = useState('');
  const picker = useRef<HTMLInputElement>(null);
  const task = useTask(async () => draft && engine.preview(draft), draft);
  const preview = draft && task.value;
  const sample = task.status === 'done' ? preview?.sample : undefined;

  /** Files that the browser holds already are read as they were, with their corrections. */
  const open = async (files: File[]) => {
    const known = knownFiles.value;
    const index = await engine.findFiles({ files, known: known.map((each) => each.files) });
    if (index >= 0) setDraft(known[index]);
    else readAfresh(await engine.copy(files));
  };
  const take = (chosen: File[]) => {
    const [video, files] = [chosen.find(isVideo), chosen.filter((file) => !isVideo(file))];
    if (files.reduce((bytes, { size }) => bytes + size, 0) > MOST_MEGABYTES * 1e6) {
      return setRefusal(texts.tooLarge(MOST_MEGABYTES));
    }
    setRefusal(video ? texts.video(video.name) : '');
    if (files.length > 0) open(files).catch(() => setRefusal(texts.unreadable));
  };
  useEffect(() => void (dropped && take(dropped)), [dropped]);

  const switchTo = (files?: KeptFiles) => {
    if (files) workOn(files);
    else workOnExamples();
    if (files) onUse();
    onClose();
  };
  const use = () => draft && sample && switchTo({ ...draft, fingerprint: draft.fingerprint ?? sample.fingerprint });
  const correct = (change: Correction) => {
    if (!draft) return;
    const options = { ...draft.options, ...change.options };
    setDraft({ ...draft, ...change, id: newDataId(), fingerprint: undefined, options });
  };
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
      <Problem message={refusal} />
      <Problem message={task.error || preview?.problem} />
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
          <Button label={texts.use} icon={Check} kind="primary" disabled={!sample} onClick={use} />
        </footer>
      )}
    </Dialog>
  );
}
