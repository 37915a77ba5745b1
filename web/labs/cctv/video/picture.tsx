// What the Video and Follow screens share: the picture with its source, and the tools for the shapes drawn on it.
import { Plus, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Button, Choice, Field, Slider } from '../../../controls/index.js';
import { Problem } from '../../../controls/task-status.js';
import type { Cell } from '../../../state/work.js';
import { texts } from '../../../texts/cctv.js';
import { texts as shared } from '../../../texts/rules.js';
import { PARK } from '../common/park.js';
import { freeName } from './detectors.js';
import { box, type Detector, settings } from './state.js';
import type { useSource } from './use-source.js';

const t = texts.video;
const NEW_SHAPE = box([0.42, 0.05], [0.58, 0.25]);

type Source = ReturnType<typeof useSource>;

export function SourceControls({ footage, opener }: Source) {
  return (
    <>
      <Choice of={settings.source} />
      {footage && opener}
      {settings.source.value !== 'webcam' && <Slider of={settings.speed} format={shared.times} />}
    </>
  );
}

interface PictureProps {
  source: Source;
  problem?: string;
  isBusy: boolean;
  isMasked?: boolean;
  /** What to say while a user's video or webcam is not open. */
  invitation: string[];
  /** The canvas, and the layers over it. */
  children: ComponentChildren;
}

export function Picture({
  source: { footage, opener },
  problem,
  isBusy,
  isMasked,
  invitation,
  children,
}: PictureProps) {
  return (
    <section class="scene-area" data-name="scene" aria-label={t.picture}>
      <Problem message={problem} />
      <div class="picture-frame" style={{ '--ratio': footage?.ratio ?? PARK.width / PARK.height }}>
        {footage ? (
          <div class={isMasked ? 'picture footage masked' : 'picture footage'} aria-busy={isBusy && !problem}>
            {children}
          </div>
        ) : (
          <div class="picture no-footage">
            {opener}
            {invitation.map((line) => (
              <p key={line}>{line}</p>
            ))}
          </div>
        )}
      </div>
    </section>
  );
}

interface ToolProps {
  /** The setting by which a teacher hides them. */
  of: { id: string };
  title: string;
  shapes: Cell<Detector[]>;
  chosen?: string;
  onChoose: (name?: string) => void;
  children?: ComponentChildren;
}

export function ShapeTools({ of, title, shapes, chosen, onChoose, children }: ToolProps) {
  const [free, names] = [freeName(shapes.value), shapes.value.map(({ name }) => name)];
  const add = () => {
    if (free) shapes.value = [...shapes.value, { name: free, corners: NEW_SHAPE }];
    onChoose(free);
  };
  const doomed = names.find((name) => name === chosen) ?? names.at(-1);
  const remove = () => {
    shapes.value = shapes.value.filter(({ name }) => name !== doomed);
  };
  return (
    <Field of={of} hint={t.detectorsHint}>
      <b>{title}</b>
      <div class="row detector-tools">
        <Button label={t.add} icon={Plus} disabled={!free} onClick={add} />
        <Button label={t.remove(doomed)} icon={Trash2} disabled={names.length < 2} onClick={remove} />
        {children}
      </div>
    </Field>
  );
}
