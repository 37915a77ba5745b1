import type { NamedPattern, Reason } from 'tempolearn';
import { fixed } from '../texts/format.js';
import { texts } from '../texts/training.js';
import { PatternTile } from './pattern-tile.js';

const t = texts.why;

interface Props {
  reason: Pick<Reason, 'what' | 'present' | 'usual' | 'contribution'> & { pattern?: NamedPattern };
  /** The activity that it speaks for. */
  label: string;
  isChosen?: boolean;
  /** Makes a button of a pattern that the recording has. */
  onChoose?: (pattern: NamedPattern) => void;
}

/** One reason of a recogniser: a pattern that the recording has, one that it lacks, or a measurement in words. */
export function ReasonTile({
  reason: { what, pattern, present, usual, contribution },
  label,
  isChosen,
  onChoose,
}: Props) {
  const caption = (
    <>
      <span>
        {pattern && <span class="amount">{t.amount(what, pattern.text)}</span>}
        {t.speaksFor(label, usual)}
      </span>
      <b>{fixed(Math.abs(contribution), 3)}</b>
    </>
  );
  if (!pattern) {
    return (
      <p class="tile pattern">
        {what}
        <span class="caption">{caption}</span>
      </p>
    );
  }
  const choosing = present && onChoose && { isChosen, onChoose: () => onChoose(pattern) };
  return (
    <PatternTile pattern={pattern} isLacking={!present} {...choosing}>
      {caption}
    </PatternTile>
  );
}
