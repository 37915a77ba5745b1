import type { Rule, RuleTree } from 'tempolearn';
import { texts } from '../texts/rules.js';

type Branch = Pick<RuleTree, 'label'> & { type: RuleTree['type'] | 'if' | 'output'; children: Branch[] };

// Lengths are ems. Labels are in a font of one width, so they need no measuring.
const CHARACTER = 0.61;
const ROW = 2.2;
const BOX = 1.7;
const LINK = 1.6;
const LEGEND_ROW = 1.4;

const widthOf = (label: string) => label.length * CHARACTER + 1.2;

/** From left to right: leaves take a row each, and a branch sits between its first child and its last. */
function layOut(root: Branch) {
  const boxes: (Branch & { x: number; y: number })[] = [];
  const links: string[] = [];
  let leaves = 0;
  function place(branch: Branch, x: number): number {
    const right = x + widthOf(branch.label);
    const rows = branch.children.map((child) => place(child, right + LINK));
    const y = rows.length > 0 ? (rows[0] + rows[rows.length - 1]) / 2 : (leaves++ + 0.5) * ROW;
    links.push(...rows.map((row) => `M${right} ${y}c${LINK / 2} 0 ${LINK / 2} ${row - y} ${LINK} ${row - y}`));
    boxes.push({ ...branch, x, y });
    return y;
  }
  place(root, 0.1);
  return { boxes, links, height: leaves * ROW };
}

/** In the drawing's own units, which are pixels in an exported file, and on the page. */
const EM = 14;
const REMS_PER_EM = 0.88;

const MOST_EFFECTS = 3;

/** What a rule predicts, or what it does to the odds of the outcomes that it moves most. */
function outputsOf({ output, weight, effects }: Rule): Branch[] {
  const moved = effects?.slice(0, MOST_EFFECTS) ?? [{ text: output, weight }];
  return moved.map(({ text, weight }) => ({ type: 'output', label: texts.tree.output(text, weight), children: [] }));
}

export function TreeDiagram({ rule, title }: { rule: Rule; title: string }) {
  const condition: Branch = rule.tree ?? { type: 'test', label: texts.tree.always, children: [] };
  const { boxes, links, height } = layOut({
    type: 'if',
    label: texts.tree.if,
    children: [condition, ...outputsOf(rule)],
  });
  const legend = rule.variables.map(({ name, text }) => `${name}: ${text}`);
  const width = Math.max(...boxes.map(({ x, label }) => x + widthOf(label)), ...legend.map(widthOf)) + 0.1;
  const [w, h] = [width * EM, (height + legend.length * LEGEND_ROW) * EM];
  return (
    <div class="rule-tree" data-figure={title}>
      <svg
        viewBox={`0 0 ${w} ${h}`}
        style={{ width: `${width * REMS_PER_EM}rem` }}
        font-size={EM}
        role="img"
        aria-label={rule.text}
      >
        <path d={links.join('')} transform={`scale(${EM})`} stroke-width={0.1} />
        {boxes.map(({ type, label, x, y }) => (
          <g key={`${x} ${y}`} class={`node-${type}`} transform={`translate(${x * EM} ${y * EM})`}>
            <rect y={(-BOX / 2) * EM} width={widthOf(label) * EM} height={BOX * EM} rx={EM * 0.4} />
            <text x={0.6 * EM}>{label}</text>
          </g>
        ))}
        {legend.map((line, at) => (
          <text key={line} class="legend" y={(height + (at + 0.5) * LEGEND_ROW) * EM}>
            {line}
          </text>
        ))}
      </svg>
    </div>
  );
}
