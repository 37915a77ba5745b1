#include "tempolearn/patterns/feature_space.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"

namespace tempolearn {
namespace {

constexpr int kMostViews = 1000;
constexpr double kMostCells = 3e7;

bool isSound(const FeatureView& view) {
  return view.width > 0 && view.part >= 0 && view.part < view.parts && (view.parts == 1 || std::isfinite(view.width));
}

double cellCount(const FeatureSpace& space) {
  return static_cast<double>(space.views.size()) * space.patterns.count();
}

}  // namespace

void FeatureSpace::setViews(std::vector<FeatureView> all) {
  views = std::move(all);
  if (cellCount(*this) > kMostCells) {
    fail(ErrorCode::tooLarge, "There would be ", cellCount(*this), " features, and the most is ", kMostCells,
         ". Raise option minRecordings or minSupport, or lower option maxSize.");
  }
  cells = indicesBelow(views.size() * patterns.count());
}

void checkFeatureSpace(const FeatureSpace& space) {
  requireModel(risesStrictly(space.actions), "its actions are not in order");
  requireModel(space.patterns.isValid(static_cast<int>(space.actions.size())), "a pattern is malformed");
  requireModel(std::ranges::all_of(space.views, isSound), "a view's window or part is out of range");
  requireModel(space.views.size() <= kMostViews && cellCount(space) <= kMostCells, "it has too many views");
  requireModel(risesStrictly(space.cells) &&
                   (space.cells.empty() || (space.cells[0] >= 0 && space.cells.back() < cellCount(space))),
               "a feature names no pattern");
  requireModel(std::isfinite(space.tolerance) && space.tolerance >= 0, "its tolerance is out of range");
  requireModel(std::isfinite(space.instantLength) && space.instantLength > 0, "its instantLength is out of range");
}

FeatureSpace selectFeatures(const FeatureSpace& space, std::span<const int> features) {
  FeatureSpace part{space.actions, {}, space.views, {}, space.tolerance, space.instantLength};
  std::vector<int> newIndex(space.patterns.count(), -1);
  for (const int feature : features) newIndex[space.patternOf(feature)] = 0;
  for (int pattern = 0; pattern < space.patterns.count(); ++pattern) {
    if (newIndex[pattern] < 0) continue;
    newIndex[pattern] = part.patterns.count();
    part.patterns.add(space.patterns[pattern]);
  }
  for (const int feature : features) {
    part.cells.push_back(space.viewOf(feature) * part.patterns.count() + newIndex[space.patternOf(feature)]);
  }
  return part;
}

}  // namespace tempolearn
