import { savedExpectations } from '../data/expectations.js';
import type { Core, CoreRuleModel, RuleSet } from '../generated/bindings.js';
import type { SavedModel } from '../runtime/saved-model.js';
import { NO_ALERTS } from './alerts.js';
import { ruleModelOf } from './model.js';

const NO_WAITS = { rules: [], seen: [], bounds: [], errors: [] };

/** Format 1 had one weight in a rule, and no waits. The core checks whatever this passes on. */
function fromVersion1(model: CoreRuleModel): unknown {
  const migrated = (set: RuleSet) => ({
    ...set,
    rules: Array.isArray(set?.rules) ? set.rules.map((rule) => ({ ...rule, effects: [] })) : undefined,
    pooled: [],
    hasOpening: false,
    hitRates: [],
  });
  return {
    ...model,
    vocabulary: { ...model?.vocabulary, instants: [], ends: false },
    usual: migrated(model?.usual),
    overlap: migrated(model?.overlap),
    waits: NO_WAITS,
    liveWaits: NO_WAITS,
    ...NO_ALERTS,
    pendingEnds: [],
  };
}

export const ruleLoaders = {
  rules: (core: Core, model: CoreRuleModel, envelope: SavedModel) =>
    ruleModelOf(
      core,
      structuredClone(envelope.version === 1 ? (fromVersion1(model) as CoreRuleModel) : model),
      savedExpectations(envelope),
    ),
};
