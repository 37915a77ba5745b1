// Counts what followed the rules in training, which is all that the ordered and the paper's chooser learn.
#pragma once

#include "tempolearn/common/job.h"
#include "tempolearn/rules/model/examples.h"
#include "tempolearn/rules/model/model.h"

namespace tempolearn::rules {

/// What followed at the points that are `chosen`, with no limit on the number of outcomes.
OutcomeCounts countOutcomes(const Examples& examples, BitSpan chosen);

/// Fills in each rule's counts, an ordered rule's output, and the paper's contexts.
Job<RuleSet> tally(RuleSet set, const Examples& examples, Outcomes& outcomes);

}  // namespace tempolearn::rules
