import type { NamedPattern } from 'tempolearn';
import { Card, Scroller } from '../../controls/index.js';
import { PatternTile } from '../../controls/pattern-tile.js';
import { fixed } from '../../texts/format.js';
import { texts } from '../../texts/training.js';
import type { Explained } from './engine/explanation.js';

const t = texts.why;

interface Props {
  explained?: Explained;
  onLight: (pattern: NamedPattern) => void;
}

/** A tile for each reason: a pattern that the recording has, one that it lacks, or a measurement in words. */
export function Reasons({ explained, onLight }: Props) {
  const tiles = (reasons: Explained['reasons'], label: string) =>
    reasons.map(({ what, pattern, present, usual, contribution }) => {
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
          <p key={what} class="tile pattern">
            {what}
            <span class="caption">{caption}</span>
          </p>
        );
      }
      const choosing = present && { isChosen: pattern.text === explained?.lit, onChoose: () => onLight(pattern) };
      return (
        <PatternTile key={what} pattern={pattern} isLacking={!present} {...choosing}>
          {caption}
        </PatternTile>
      );
    });
  return (
    <Card name="reasons" title={t.reasons} note={explained && t.reasonsNote(explained)}>
      <Scroller class="tiles">
        {explained && [...tiles(explained.reasons, explained.label), ...tiles(explained.objections, explained.rival)]}
      </Scroller>
    </Card>
  );
}
