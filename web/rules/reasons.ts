// In the worker: which of the rules that fired to give as the reason for a prediction.
import type { Expectation, Outcome, RuleFiring } from 'tempolearn';
import type { Reason } from '../texts/rules.js';

function reasonFor({ text, intervals }: Outcome, { rule, action, influence = 1 }: RuleFiring): Reason | undefined {
  if (influence <= 0) return undefined;
  if (rule.effects) {
    const effect = rule.effects.find((each) => each.text === text && each.weight > 0 && each.count > each.expected);
    if (!effect || !rule.tree) return undefined;
    const { count, expected } = effect;
    return { condition: rule.tree.text, outcome: text, fired: rule.fired, count, expected };
  }
  const isAbout = action ? intervals.some((each) => each.action === action) : rule.copies || rule.output === text;
  return isAbout && (rule.weight ?? 1) > 0 ? { sentence: rule.text, action } : undefined;
}

/** The strongest rule that raises the likeliest outcome itself, and does not only lower another. */
export const reasonOf = ({ outcomes, because }: Expectation) =>
  because.flatMap((firing) => reasonFor(outcomes[0], firing) ?? []).at(0);
