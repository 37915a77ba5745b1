import { Plus, Trash2, Undo2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { EditableTimeline } from '../../controls/editable-timeline.js';
import { Button, Select } from '../../controls/index.js';
import { patternColors } from '../../controls/pattern-tile.js';
import { Panner, ZoomableTimeline, ZoomButtons, type Zooming } from '../../controls/zoomable-timeline.js';
import { texts } from '../../texts/training.js';
import type { Bar, Edits, Explained } from './engine/explanation.js';

const t = texts.why;
const STEPS_ACROSS = 200;
const NEW_BAR_STEPS = 20;

interface Props extends Zooming {
  explained: Explained;
  /** Those that the model knows. */
  actions: readonly string[];
  edits: Edits;
  onEdit: (index: number, bar: Bar | null) => void;
  onUndo: () => void;
}

// Steps such as 0.1 leave dust in the last digits.
const tidy = (time: number) => Number(time.toPrecision(14));

/** A recording whose intervals can be moved, stretched, added and removed. */
export function Editor({ explained, actions, edits, onEdit, onUndo, ...zooming }: Props) {
  const { view, extent, isEditable, nextIndex } = explained;
  const [toAdd, setToAdd] = useState(0);
  const [focused, setFocused] = useState<number>();
  // A bar follows the finger at once, without waiting for the worker's answer.
  const rows = view.rows.filter(({ index }) => edits[index] !== null).map((row) => ({ ...row, ...edits[row.index] }));
  const chosen = isEditable ? rows.find(({ index }) => index === focused) : undefined;
  const [from, to] = view.xDomain;
  const step = 10 ** Math.round(Math.log10((to - from) / STEPS_ACROSS));
  const place = (index: number, action: string, start: number, end: number) =>
    onEdit(index, { action, start: tidy(start), end: tidy(end) });
  const add = (action: string) => {
    const middle = Math.round((from + to) / 2 / step) * step;
    place(nextIndex, action, middle, middle + NEW_BAR_STEPS * step);
    setFocused(nextIndex);
  };

  return (
    <>
      <div class="row editing">
        <Select label={t.toAdd} options={actions} value={toAdd} onChange={setToAdd} />
        <Button label={t.add} icon={Plus} onClick={() => add(actions.at(toAdd) ?? actions[0])} />
        <Button
          label={t.remove(chosen?.action)}
          icon={Trash2}
          isCompact
          disabled={!chosen}
          onClick={() => chosen && onEdit(chosen.index, null)}
        />
        <Button
          label={t.undo}
          icon={Undo2}
          isCompact
          aria-disabled={Object.keys(edits).length === 0}
          onClick={onUndo}
        />
        <span class="row">
          <ZoomButtons {...zooming} />
        </span>
      </div>
      {isEditable ? (
        <EditableTimeline
          title={t.timeline}
          rows={rows}
          options={{ ...view, color: patternColors(view.actions) }}
          limitsOf={() => extent}
          step={step}
          choosing={{
            index: chosen && rows.indexOf(chosen),
            onChoose: (at) => setFocused(rows[at].index),
            onRemove: (at) => onEdit(rows[at].index, null),
          }}
          onChange={(at, { start, end }) => place(rows[at].index, rows[at].action, start, end)}
        >
          {(layout) => <Panner layout={layout} {...zooming} />}
        </EditableTimeline>
      ) : (
        <ZoomableTimeline title={t.timeline} view={view} {...zooming} />
      )}
      <p class="note">{t.editingNote(explained)}</p>
    </>
  );
}
