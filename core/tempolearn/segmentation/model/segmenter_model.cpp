#include "tempolearn/segmentation/model/segmenter_model.h"

#include <algorithm>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/common/options.h"

namespace tempolearn::segmentation {
namespace {

bool allWithin(const std::vector<double>& values, Range range) {
  return std::ranges::all_of(values, [&](double value) { return range.contains(value); });
}

void checkFeatures(const StreamFeatures& features) {
  requireModel(Range::above(0).contains(features.slice), "its slice has no length");
  requireModel(risesStrictly(features.actions) && risesStrictly(features.cues), "its actions or cues are out of order");
  const std::vector<int>& reaches = features.reaches;
  requireModel(!reaches.empty() && reaches.size() < 32 && reaches[0] > 0 && risesStrictly(reaches),
               "its reaches do not rise");
  const int actions = static_cast<int>(features.actions.size());
  for (const auto& [ahead, kind, action, earlier] : features.cues) {
    const bool isKnown = kind == CueKind::hours ? action < 24 && !ahead : std::max(action, earlier) < actions;
    requireModel(isKnown && std::min(action, earlier) >= 0, "a cue is about no known action");
    // The hours are written out for every day of a window, so a vast slice would take for ever.
    requireModel(kind != CueKind::hours || features.slice <= kDaySeconds, "its slice is too long to tell the hour");
  }
}

}  // namespace

void checkModel(const SegmenterModel& model) {
  checkFeatures(model.features);
  requireModel(!model.activities.empty() && risesStrictly(model.activities), "its activities are out of order");
  requireModel(model.activities.size() <= kMostActivities, "it has too many activities");
  requireModel(model.weights.hasShape(model.features.count(true), model.labels()) &&
                   model.liveWeights.hasShape(model.features.count(false), model.labels()) &&
                   model.emphasis.size() == model.labels(),
               "its weights do not fit its cues and activities");
  const Range weight = Range::between(-1e12, 1e12);
  requireModel(allWithin(model.weights.values, weight) && allWithin(model.liveWeights.values, weight) &&
                   allWithin(model.emphasis, Range::above(0)) && Range::between(0, 1e6).contains(model.smoothing),
               "a weight is out of range");
}

}  // namespace tempolearn::segmentation
