// A model inside the core, with the words for what it returns. Batch and live prediction share it.
import type { Expectations } from '../data/expectations.js';
import { ModelInput, type ModelNeeds } from '../data/model-input.js';
import type { Core, CoreExpectation, CoreRuleModel } from '../generated/bindings.js';
import { type Handle, reopenable } from '../runtime/handles.js';
import { Lexicon, waitAt } from './lexicon.js';
import { describeRules, describeWaitRules } from './rule-words.js';
import type { Expectation, Rule, RuleFiring, WaitRule } from './types.js';

/** The names that the model has, and those of them that its rules mention. */
function needsOf({ vocabulary, usual, overlap, outcomes }: CoreRuleModel, expects?: Expectations): ModelNeeds {
  const { names, attributes, outputs, targets } = vocabulary;
  const usedActions = new Set(targets);
  const usedAttributes = new Set(Array.from(outputs));
  for (const { variables, condition, copies } of [...usual.rules, ...overlap.rules]) {
    for (const { action, attribute } of variables) {
      usedActions.add(names[action]);
      usedAttributes.add(attribute);
    }
    for (const { type, attribute, otherAttribute, value } of condition) {
      if (type === 'attribute' && attribute === 0) usedActions.add(names[value]);
      usedAttributes.add(attribute).add(otherAttribute);
    }
    for (const { from } of copies) usedAttributes.add(from);
  }
  // Format 1 does not say which of its names are actions.
  const actions = expects?.actions.map(([name]) => name) ?? (outcomes.length > 0 ? names : []);
  return {
    actions,
    attributes: attributes.slice(1),
    usedActions: actions.filter((action) => usedActions.has(action)),
    usedAttributes: attributes.filter((_, index) => index > 0 && usedAttributes.has(index)),
  };
}

export class RuleEngine {
  readonly core: Core;
  readonly predictor: () => Handle<'RulePredictor'>;
  /** The core has checked it. If it was loaded, its lists are plain arrays, with text for numbers that JSON lacks. */
  readonly model: CoreRuleModel;
  readonly input: ModelInput;
  readonly lexicon: Lexicon;
  readonly rules: Rule[];
  readonly overlapRules: Rule[];
  readonly waitRules: WaitRule[];
  readonly liveWaitRules: WaitRule[];

  constructor(core: Core, model: CoreRuleModel, expects?: Expectations) {
    this.core = core;
    this.model = model;
    this.predictor = reopenable(() => core.createRulePredictor(model));
    this.input = new ModelInput(needsOf(model, expects), expects);
    this.lexicon = new Lexicon(model, expects?.unit === 'seconds');
    this.rules = describeRules(model.usual, this.lexicon);
    this.overlapRules = describeRules(model.overlap, this.lexicon);
    this.waitRules = describeWaitRules(model.waits, this.lexicon);
    this.liveWaitRules =
      model.liveWaits.rules.length > 0 ? describeWaitRules(model.liveWaits, this.lexicon) : this.waitRules;
  }

  /** Words what the core expects. `intervalAt` gives a bound interval as it was known then. */
  expectation(
    { forecasts, now, isOverlapping, about, rules, actions, influences, bindings, waitRules }: CoreExpectation,
    intervalAt: (index: number) => RuleFiring['bindings'][number]['interval'],
    allWaitRules = this.waitRules,
  ): Expectation {
    const lexicon = this.lexicon.with(forecasts);
    let next = 0;
    const because = Array.from(rules, (index, at): RuleFiring => {
      const rule = (isOverlapping ? this.overlapRules : this.rules)[index];
      const firing: RuleFiring = { rule, bindings: [] };
      for (const { name } of rule.variables) {
        const bound = bindings[next++];
        if (bound >= 0) firing.bindings.push({ variable: name, interval: intervalAt(bound) });
      }
      if (actions[at] >= 0) firing.action = lexicon.name(actions[at]);
      if (rule.weight !== undefined) firing.influence = influences[at];
      return firing;
    });
    const wait = waitAt(forecasts, 0);
    return {
      outcomes: lexicon.forecast(forecasts, 0),
      ...(!Number.isNaN(now) && { now }),
      ...(wait && { wait, waitBecause: Array.from(waitRules, (index) => allWaitRules[index]) }),
      about: lexicon.outcome(about).text,
      because,
    };
  }
}
