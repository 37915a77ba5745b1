#pragma once

#include "tempolearn/common/job.h"
#include "tempolearn/rules/model/examples.h"
#include "tempolearn/rules/model/model.h"

namespace tempolearn::rules {

/// Tallies what is usual in the training data, and scores that data as if it were new: counts leave out the event that
/// is scored, and `trial` is a model that was learnt without the `heldOut` ones among `all` the points.
Job<AlertModel> fitAlerts(const CoreRuleModel& trial, const Dataset& training, const Examples& all, BitSpan heldOut);

}  // namespace tempolearn::rules
