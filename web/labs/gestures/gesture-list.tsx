import { Hand, Plus, Trash2 } from 'lucide-preact';
import { Button, Card, Scroller } from '../../controls/index.js';
import { texts as t } from '../../texts/gestures.js';
import type { Gesture } from './examples.js';
import { Trace } from './pad.js';
import { blank, FEWEST_EXAMPLES, FEWEST_GESTURES, MOST_GESTURES, nameAt, ownGestures } from './state.js';

const LONGEST_NAME = 20;

interface Props {
  /** The gesture that the pad adds examples to, or -1. */
  teaching: number;
  onTeach: (gesture: number) => void;
}

export function GestureList({ teaching, onTeach }: Props) {
  const own = ownGestures();
  const gestures = own.value;
  const setAll = (all: Gesture[], taught = teaching) => {
    own.change(all);
    onTeach(taught);
  };
  const row = (gesture: Gesture, at: number) => {
    const name = nameAt(gestures, at);
    const removeExample = (example: number) =>
      setAll(gestures.with(at, { ...gesture, examples: gesture.examples.toSpliced(example, 1) }));
    const lacking = FEWEST_EXAMPLES - gesture.examples.length;
    return (
      <div key={at} class="gesture-row">
        <div class="row">
          <input
            type="text"
            aria-label={t.nameOf(at + 1)}
            placeholder={t.unnamed(at + 1)}
            maxLength={LONGEST_NAME}
            value={gesture.name}
            onInput={({ currentTarget }) => own.rename(at, currentTarget.value)}
          />
          <Button
            label={t.teach}
            aria-label={t.teachNamed(name)}
            icon={Hand}
            kind={teaching === at ? 'primary' : 'plain'}
            aria-pressed={teaching === at}
            onClick={() => onTeach(teaching === at ? -1 : at)}
          />
          {gestures.length > FEWEST_GESTURES && (
            <Button
              label={t.remove(name)}
              icon={Trash2}
              kind="quiet"
              isCompact
              onClick={() => setAll(gestures.toSpliced(at, 1), -1)}
            />
          )}
        </div>
        <div class="row">
          {gesture.examples.map((samples, example) => (
            <button
              key={example}
              type="button"
              class="tile"
              title={t.removeExample(name, example + 1)}
              onClick={() => removeExample(example)}
            >
              <svg class="gesture" viewBox="0 0 100 100" aria-hidden="true">
                <Trace samples={samples} />
              </svg>
            </button>
          ))}
          {lacking > 0 && <span class="note">{t.lacking(lacking)}</span>}
        </div>
      </div>
    );
  };
  const add = () => setAll([...gestures, blank()], gestures.length);
  return (
    <Card
      name="gestures"
      title={t.yours}
      note={t.yoursNote}
      tools={gestures.length < MOST_GESTURES && <Button label={t.add} icon={Plus} kind="quiet" onClick={add} />}
    >
      <Scroller>{gestures.map(row)}</Scroller>
    </Card>
  );
}
