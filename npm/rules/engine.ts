// A model inside the core, with the words for what it returns. Batch and live prediction share it.
import { KnownNames } from '../data/known.js';
import type { Core, CoreExpectation, CoreRuleModel } from '../generated/bindings.js';
import type { Handle } from '../runtime/handles.js';
import { Lexicon } from './lexicon.js';
import { describeRules } from './rule-words.js';
import type { Expectation, Rule, RuleFiring } from './types.js';

export class RuleEngine {
  readonly core: Core;
  readonly predictor: Handle<'RulePredictor'>;
  /** As the core read it: checked, and in typed arrays. */
  readonly model: CoreRuleModel;
  readonly known: KnownNames;
  readonly rules: Rule[];
  readonly overlapRules: Rule[];

  constructor(core: Core, model: CoreRuleModel) {
    this.core = core;
    this.predictor = core.createRulePredictor(model);
    this.model = core.ruleModelOf(this.predictor);
    this.known = new KnownNames(this.model.vocabulary.names, this.model.vocabulary.attributes.slice(1));
    const lexicon = new Lexicon(this.model);
    this.rules = describeRules(this.model.usual, lexicon);
    this.overlapRules = describeRules(this.model.overlap, lexicon);
  }

  /** Words what the core expects. `intervalAt` gives a bound interval as it was known then. */
  expectation(
    { forecasts, now, isOverlapping, rules, bindings }: CoreExpectation,
    intervalAt: (index: number) => RuleFiring['bindings'][number]['interval'],
  ): Expectation {
    let next = 0;
    const because = Array.from(rules, (index): RuleFiring => {
      const rule = (isOverlapping ? this.overlapRules : this.rules)[index];
      const firing: RuleFiring = { rule, bindings: [] };
      for (const { name } of rule.variables) {
        const bound = bindings[next++];
        if (bound >= 0) firing.bindings.push({ variable: name, interval: intervalAt(bound) });
      }
      return firing;
    });
    const outcomes = new Lexicon(this.model, forecasts).forecast(forecasts, 0);
    return { outcomes, ...(!Number.isNaN(now) && { now }), because };
  }
}
