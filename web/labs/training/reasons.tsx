import type { NamedPattern } from 'tempolearn';
import { Card, Scroller } from '../../controls/index.js';
import { ReasonTile } from '../../controls/reason-tile.js';
import { texts } from '../../texts/training.js';
import type { Explained } from './engine/explanation.js';

const t = texts.why;

interface Props {
  explained?: Explained;
  onLight: (pattern: NamedPattern) => void;
}

/** What speaks for the answer, and then what speaks for its rival. */
export function Reasons({ explained, onLight }: Props) {
  const tiles = (reasons: Explained['reasons'], label: string) =>
    reasons.map((reason) => (
      <ReasonTile
        key={reason.what}
        {...{ reason, label }}
        isChosen={reason.pattern?.text === explained?.lit}
        onChoose={onLight}
      />
    ));
  return (
    <Card name="reasons" title={t.reasons} note={explained && t.reasonsNote(explained)}>
      <Scroller class="tiles">
        {explained && [...tiles(explained.reasons, explained.label), ...tiles(explained.objections, explained.rival)]}
      </Scroller>
    </Card>
  );
}
