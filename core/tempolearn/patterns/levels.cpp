#include "tempolearn/patterns/levels.h"

namespace tempolearn {

Job<LevelCandidates> examineLevel(const Dataset& dataset, MiningOptions options, Thresholds thresholds, int size) {
  options.maxSize = size;
  options.closed = false;
  options.withActions.clear();
  const Miner miner(dataset, std::move(options));
  LevelCandidates level{co_await miner.mineAt(thresholds, Collector::Listing::candidates)};

  const PatternList& patterns = level.mined.space.patterns;
  const auto isFrequent = [&](int index) {
    return index >= 0 && level.mined.frequentIn[index] >= thresholds.minRecordings;
  };
  std::vector<int> part;
  for (int index = 0; index < patterns.count(); ++index) {
    if (index % 8192 == 0) co_yield Progress{"mining", 1};
    if (patterns[index].size() != size) continue;
    (isFrequent(index) ? level.kept : level.pruned).push_back(index);
    if (isFrequent(index)) continue;
    part.clear();
    for (int dropped = 0; dropped < size && part.empty(); ++dropped) {
      patterns[index].without(dropped, part);
      if (isFrequent(patterns.find({part}))) part.clear();
    }
    level.infrequentParts.add({part});
  }
  co_return level;
}

}  // namespace tempolearn
