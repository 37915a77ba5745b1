// The tuner's one loop. It starts from a setting that suits most data, and tries one change to it at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/recognition/training/validation_score.h"

namespace tempolearn {

template <class Setting>
struct Validated {
  Setting setting;
  ValidationScore score;
};

/// What a change must show to be kept.
enum class Keep : std::uint8_t { ifClearlyBetter, ifAsGood, always };

inline std::optional<Keep> ifItCanGain(const ValidationScore& scoreSoFar) {
  return scoreSoFar.canGain() ? std::optional(Keep::ifClearlyBetter) : std::nullopt;
}

/// Changes `setting`, which starts as the best so far, and says when to keep that. It returns nothing to be passed
/// over.
template <class Setting>
using Change = std::function<std::optional<Keep>(Setting& setting, const ValidationScore& scoreSoFar)>;

template <class Setting>
Job<Validated<Setting>> climb(Setting start, std::vector<Change<Setting>> changes,
                              std::function<Job<ValidationScore>(const Setting&)> validate) {
  const double share = 1.0 / (changes.size() + 1);
  Validated<Setting> best{start};
  best.score = co_await validate(start).within(0, 0);
  std::vector<Setting> tried = {start};
  for (int at = 0; at < changes.size(); ++at) {
    Setting setting = best.setting;
    const std::optional<Keep> keep = changes[at](setting, best.score);
    if (!keep || std::ranges::find(tried, setting) != tried.end()) continue;
    tried.push_back(setting);
    ValidationScore score = co_await validate(setting).within((at + 1) * share, (at + 1) * share);
    if (keep == Keep::always || score.isClearlyBetterThan(best.score) ||
        (keep == Keep::ifAsGood && score.isAsGoodAs(best.score))) {
      best = {std::move(setting), std::move(score)};
    }
  }
  co_return best;
}

}  // namespace tempolearn
