#include "tempolearn/segmentation/model/segmenter_model.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/numerics/softmax.h"

namespace tempolearn::segmentation {
namespace {

bool allWithin(const std::vector<double>& values, Range range) {
  return std::ranges::all_of(values, [&](double value) { return range.contains(value); });
}

void checkFeatures(const SegmenterFeatures& features) {
  requireModel(Range::above(0).contains(features.slice), "its slice has no length");
  requireModel(risesStrictly(features.actions) && risesStrictly(features.indicators),
               "its actions or indicators are out of order");
  const std::vector<int>& lags = features.lags;
  requireModel(!lags.empty() && lags.size() < 32 && lags[0] > 0 && risesStrictly(lags), "its lags do not rise");
  const int actions = static_cast<int>(features.actions.size());
  for (const auto& [ahead, kind, action, earlier] : features.indicators) {
    const bool isKnown = kind == IndicatorKind::hours ? action < 24 && !ahead : std::max(action, earlier) < actions;
    requireModel(isKnown && std::min(action, earlier) >= 0, "an indicator is about no known action");
    // The hours are written out for every day of a window, so a vast slice would take for ever.
    requireModel(kind != IndicatorKind::hours || features.slice <= kDaySeconds,
                 "its slice is too long to tell the hour");
  }
}

}  // namespace

SliceProbabilities::SliceProbabilities(std::span<const double> classWeights) {
  // Class weights make brief labels seem more common than they are. The ridge has already undone about half of that.
  for (const double weight : classWeights) offsets_.push_back(std::log(weight) / 2);
}

void SliceProbabilities::replace(std::span<double> scores) const {
  for (std::size_t label = 0; label < scores.size(); ++label)
    scores[label] = scores[label] * kWeightUnit - offsets_[label];
  softmax(scores);
}

void checkModel(const SegmenterModel& model) {
  checkFeatures(model.features);
  requireModel(!model.activities.empty() && risesStrictly(model.activities), "its activities are out of order");
  requireModel(model.activities.size() <= kMostActivities, "it has too many activities");
  requireModel(model.weights.hasShape(model.features.count(true), model.labels()) &&
                   model.liveWeights.hasShape(model.features.count(false), model.labels()) &&
                   model.classWeights.size() == model.labels() && model.liveClassWeights.size() == model.labels(),
               "its weights do not fit its indicators and activities");
  const Range weight = Range::between(-1e12, 1e12);
  requireModel(allWithin(model.weights.values, weight) && allWithin(model.liveWeights.values, weight) &&
                   allWithin(model.classWeights, Range::above(0)) &&
                   allWithin(model.liveClassWeights, Range::above(0)) &&
                   allWithin({model.smoothing, model.liveSmoothing}, Range::between(0, 1e6)),
               "a weight is out of range");
}

}  // namespace tempolearn::segmentation
