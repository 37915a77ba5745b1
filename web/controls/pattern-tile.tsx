import type { ComponentChildren } from 'preact';
import { type PatternShape, palette, patternDiagram } from 'tempolearn/charts';
import { Chart } from './chart.js';

/** The colours that a pattern's diagram gives its actions. Any other action gets the last of the palette, a grey. */
export const patternColors = (actions: readonly string[]) => (action: string) =>
  palette.at([...new Set(actions)].indexOf(action)) as string;

interface Props {
  pattern: PatternShape & { text: string };
  /** Draws it as something that is not there. */
  isLacking?: boolean;
  /** With these two it is a button. */
  isChosen?: boolean;
  onChoose?: () => void;
  /** Its caption. */
  children: ComponentChildren;
}

/** A pattern as a small diagram. */
export function PatternTile({ pattern, isLacking, isChosen, onChoose, children }: Props) {
  const { text, actions } = pattern;
  const content = (
    <>
      <Chart title={text} isMinor inputs={[]} draw={(size) => patternDiagram(pattern, size)} />
      <span class="caption">{children}</span>
    </>
  );
  const shared = {
    class: isLacking ? 'tile pattern lacking' : 'tile pattern',
    title: text,
    style: { '--size': actions.length },
  };
  return onChoose ? (
    <button type="button" {...shared} aria-pressed={isChosen} onClick={onChoose}>
      {content}
    </button>
  ) : (
    <div {...shared}>{content}</div>
  );
}
