// A rule's variables and condition as English, logic and a tree.
import type { CoreRule, RuleNode, RuleVariable } from '../generated/bindings.js';
import { type Statement, type Subject, testLogic, testStatement } from './leaf-words.js';
import type { Lexicon } from './lexicon.js';
import type { RuleTree } from './types.js';

/** The core's kAnyAction, and the letter that stands for it. */
export const ANY_ACTION = -2;
export const ANY = 'X';

const ORDINALS = ['', 'second ', 'third ', 'fourth ', 'fifth ', 'sixth '];

const isFree = (variable: RuleVariable) => variable.rank < 0;
export const variableName = (index: number) => (index < 26 ? String.fromCharCode(97 + index) : `v${index}`);

/** A branch that is one test, or its negation. */
interface Literal {
  leaf: RuleNode;
  isNegated: boolean;
}

function logicOf({ type, label, children }: RuleTree): string {
  const parts = children.map((child) => {
    const isPlain = child.type === 'not' || (child.type === 'test' && type !== 'not');
    return isPlain ? logicOf(child) : `(${logicOf(child)})`;
  });
  return { test: label, not: `¬${parts[0]}`, and: parts.join(' ∧ '), or: parts.join(' ∨ ') }[type];
}

/** Whether the two give the lower and the upper end of a range of one quantity. */
function isRange(lower?: Literal, upper?: Literal): boolean {
  if (!lower || !upper || upper.isNegated || upper.leaf.comparison !== 'at-most') return false;
  return (
    lower.leaf.comparison === (lower.isNegated ? 'at-most' : 'above') &&
    lower.leaf.value < upper.leaf.value &&
    (['type', 'first', 'second', 'attribute', 'otherAttribute'] as const).every(
      (key) => lower.leaf[key] === upper.leaf[key],
    )
  );
}

export class ConditionWording {
  /** Missing where the rule always fires. */
  readonly tree?: RuleTree;
  readonly #rule: CoreRule;
  readonly #lexicon: Lexicon;
  readonly #literals = new Map<RuleTree | undefined, Literal>();
  #next = 0;

  constructor(rule: CoreRule, lexicon: Lexicon) {
    this.#rule = rule;
    this.#lexicon = lexicon;
    if (rule.condition.length > 0) this.tree = this.#branch();
  }

  get variables(): { name: string; text: string }[] {
    return this.#rule.variables.map((variable, at) => ({
      name: variableName(at),
      text: isFree(variable) ? 'any recent event' : this.subject(at).latest,
    }));
  }

  /** The variables' definitions and the condition, such as `a = latest("card"): a.colour = "red"`. */
  get logic(): string {
    const free = this.#freeNames();
    const ranked = this.#rule.variables.flatMap((variable, at) => (isFree(variable) ? [] : this.#definition(at)));
    const head = [free && `∃ ${free}`, ...ranked].filter(Boolean).join(', ');
    return `${head && `${head}: `}${this.tree ? logicOf(this.tree) : 'true'}`;
  }

  /** The start of a sentence, such as `If the latest card has colour "red"`. */
  get clause(): string {
    const free = this.#freeNames();
    return `If${free && `, for some recent event${free.includes(',') ? 's' : ''} ${free},`} ${this.tree?.text}`;
  }

  /** The same, but a test of what came last leads: `After "triage", if it is Monday`. */
  get lead(): string {
    if (!this.tree) return 'In general';
    const rest = this.tree.type === 'and' ? [...this.tree.children] : [this.tree];
    const latest: string[] = [];
    for (let rank = 0; rank === latest.length; rank++) {
      const at = rest.findIndex((branch) => this.#actionAt(branch, rank) !== undefined);
      if (at >= 0) latest.unshift(this.#actionAt(rest.splice(at, 1)[0], rank) as string);
    }
    if (latest.length === 0) return this.clause;
    return `After ${latest.join(' then ')}${rest.length > 0 ? `, if ${this.#joined('and', rest)}` : ''}`;
  }

  subject(index: number): Subject {
    const { action, attribute, value, rank } = this.#rule.variables[index];
    if (rank < 0) return { latest: `event ${variableName(index)}`, rank, lasts: true };
    const lexicon = this.#lexicon;
    const name = action === ANY_ACTION ? ANY : action < 0 ? undefined : lexicon.valueText(0, action);
    const filter = attribute < 0 ? '' : ` with ${lexicon.attribute(attribute)} ${lexicon.valueText(attribute, value)}`;
    // A plain word reads as a noun: the latest card.
    const noun = name?.replace(/^"([a-z]+)"$/, '$1') ?? 'event';
    return {
      latest: `the ${ORDINALS[rank] ?? `${rank + 1}th `}latest ${noun}${filter}`,
      kind: name && name + filter,
      rank,
      lasts: lexicon.lasts(action),
    };
  }

  #freeNames(): string {
    return this.#rule.variables.flatMap((variable, at) => (isFree(variable) ? variableName(at) : [])).join(', ');
  }

  #definition(index: number): string {
    const { action, attribute, value, rank } = this.#rule.variables[index];
    const parts = [
      action === ANY_ACTION ? ANY : action >= 0 && this.#lexicon.valueText(0, action),
      attribute >= 0 && `${this.#lexicon.attribute(attribute)} = ${this.#lexicon.valueText(attribute, value)}`,
      rank > 0 && rank + 1,
    ];
    return `${variableName(index)} = latest(${parts.filter(Boolean).join(', ')})`;
  }

  /** The action that a branch says the event of this rank has, if that is all it says. */
  #actionAt(branch: RuleTree, rank: number): string | undefined {
    const { leaf, isNegated } = this.#literals.get(branch) ?? {};
    if (!leaf || isNegated) return undefined;
    const variable = this.#rule.variables[leaf.first];
    if (leaf.type === 'attribute' && leaf.attribute === 0 && variable.rank === rank && variable.action === -1) {
      return this.#lexicon.valueText(0, leaf.value);
    }
    if (rank > 0 || leaf.comparison !== 'at-most' || leaf.value !== 0 || variable?.rank !== 0) return undefined;
    const { kind, lasts } = this.subject(leaf.first);
    return leaf.type === 'lag' || (leaf.type === 'since-start' && !lasts) ? kind : undefined;
  }

  /** Reads the next branch of the condition. Runs of one connective become one node. */
  #branch(): RuleTree {
    const node = this.#rule.condition[this.#next++];
    if (node.type === 'and' || node.type === 'or') {
      const children = [this.#branch(), this.#branch()].flatMap((child) =>
        child.type === node.type ? child.children : child,
      );
      return { type: node.type, label: node.type, text: this.#joined(node.type, children), children };
    }
    if (node.type !== 'not') {
      const label = testLogic(node, this.#lexicon, variableName(node.first), variableName(node.second));
      return this.#stated({ type: 'test', label, text: '', children: [] }, { leaf: node, isNegated: false });
    }
    const leaf = this.#rule.condition[this.#next];
    const child = this.#branch();
    const tree: RuleTree = {
      type: 'not',
      label: 'not',
      text: `it is not true that (${child.text})`,
      children: [child],
    };
    return child.type === 'test' ? this.#stated(tree, { leaf, isNegated: true }) : tree;
  }

  #stated(tree: RuleTree, literal: Literal): RuleTree {
    this.#literals.set(tree, literal);
    tree.text = this.#statement(literal).join(' ');
    return tree;
  }

  #statement({ leaf, isNegated }: Literal, above?: number): Statement {
    const [first, second] = [this.#rule.variables[leaf.first], this.#rule.variables[leaf.second]];
    const none: Subject = { latest: '', rank: 0, lasts: true };
    const [a, b] = [first ? this.subject(leaf.first) : none, second ? this.subject(leaf.second) : none];
    const areNeighbours = a.rank > 0 && a.rank === b.rank + 1 && a.kind === b.kind;
    const both = areNeighbours ? `${b.latest} and the one before it` : `${a.latest} and ${b.latest}`;
    return testStatement({ ...leaf, above }, this.#lexicon, { a, b, both }, isNegated);
  }

  /** A subject is not repeated, and the two ends of a range are said at once. */
  #joined(connective: 'and' | 'or', branches: RuleTree[]): string {
    let text = '';
    let previous: string | undefined;
    for (let at = 0; at < branches.length; at++) {
      const [branch, literal, next] = [
        branches[at],
        this.#literals.get(branches[at]),
        this.#literals.get(branches[at + 1]),
      ];
      const joinsNext = connective === 'and' && isRange(literal, next);
      const [subject, predicate] = literal
        ? this.#statement(joinsNext ? (next as Literal) : literal, joinsNext ? literal.leaf.value : undefined)
        : [];
      if (joinsNext) at++;
      if (subject && subject === previous && subject !== 'there') {
        text += ` ${connective} ${predicate}`;
      } else {
        const plain = branch.children.length > 1 ? `(${branch.text})` : branch.text;
        text += `${text && `, ${connective} `}${subject ? `${subject} ${predicate}` : plain}`;
      }
      previous = subject;
    }
    return text;
  }
}
