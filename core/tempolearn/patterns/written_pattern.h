#pragma once

#include <string>
#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/patterns/feature_space.h"
#include "tempolearn/patterns/mining_options.h"

namespace tempolearn {

/// A pattern as a user writes it: the actions in any order, and any of the thirteen relations for each pair.
struct WrittenPattern {
  std::vector<std::string> actions;
  std::vector<Relation> relations;
  TEMPOLEARN_FIELDS(actions, relations)
};

/// A space whose one feature is this pattern's support, as mining the dataset would measure it.
FeatureSpace spaceOfPattern(const WrittenPattern& pattern, const Dataset& dataset, const WindowOptions& options);

}  // namespace tempolearn
