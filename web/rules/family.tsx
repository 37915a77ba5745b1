import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { Candidate, RuleTree } from 'tempolearn';
import { Button, Card, Scroller } from '../controls/index.js';
import { texts } from '../texts/rules.js';

const t = texts.family;

const testsOf = (tree?: RuleTree) => (tree?.type === 'and' ? tree.children : tree ? [tree] : []);

/** Breeding can put back the very test that it took away. */
const isAltered = ({ variation, tree, parents }: Candidate) =>
  variation === 'changed-output' || [tree, parents.at(0)?.tree].flatMap(testsOf).some(({ changed }) => changed);

interface RelativeProps {
  role: keyof typeof t.roles;
  tree?: RuleTree;
  output?: string;
  isOutputNew?: boolean;
}

/** A rule, a test to a line. A test that the child lost is struck out, and one that it gained is marked. */
function Relative({ role, tree, output, isOutputNew }: RelativeProps) {
  const tests = testsOf(tree);
  const Change = role === 'parent' ? 'del' : 'ins';
  return (
    <div class={`relative ${role}`} data-name={role}>
      <h3>{t.roles[role]}</h3>
      <ul>
        {tests.length === 0 && <li>{texts.tree.always}</li>}
        {tests.map(({ text, changed }, at) => (
          <li key={at}>
            <i>{at === 0 ? texts.tree.if : t.and}</i> {changed ? <Change>{text}</Change> : <span>{text}</span>}
          </li>
        ))}
        {output && (
          <li>
            <i>{t.expect}</i> {isOutputNew ? <ins>{output}</ins> : <b>{output}</b>}
          </li>
        )}
      </ul>
    </div>
  );
}

interface Props {
  /** Fittest first. */
  candidates?: Candidate[];
  picked: number;
  onPick: (place: number) => void;
}

/** One candidate beside the parents that it was bred from. */
export function FamilyCard({ candidates, picked, onPick }: Props) {
  const candidate = candidates?.at(picked);
  if (!candidates || !candidate) {
    return (
      <Card name="family" title={t.title}>
        {candidates && <p>{t.ofPaper}</p>}
      </Card>
    );
  }
  const { variation, parents, tree, output } = candidate;
  const mover = (label: string, icon: typeof ChevronLeft, to: number) => {
    const isThere = to >= 0 && to < candidates.length;
    return <Button {...{ label, icon }} isCompact aria-disabled={!isThere} onClick={() => isThere && onPick(to)} />;
  };
  return (
    <Card
      name="family"
      title={parents.length > 0 && !isAltered(candidate) ? t.copy : t.variations[variation]}
      note={t.standing(candidate)}
      tools={
        <>
          {mover(t.lessFit, ChevronLeft, picked + 1)}
          {mover(t.fitter, ChevronRight, picked - 1)}
        </>
      }
    >
      <Scroller class="family">
        {parents.map((parent, at) => (
          <Relative key={at} role={at === 0 ? 'parent' : 'donor'} tree={parent.tree} />
        ))}
        <Relative
          role={parents.length > 0 ? 'child' : 'candidate'}
          {...{ tree, output }}
          isOutputNew={variation === 'changed-output'}
        />
      </Scroller>
    </Card>
  );
}

/** The candidate that a generation opens on: a child that joined the rules, or else any child, or else the fittest. */
export function mostTelling(candidates: Candidate[]): number {
  const children = candidates.filter(isAltered);
  return Math.max(0, candidates.indexOf(children.find(({ adopted }) => adopted) ?? children[0]));
}
