#include "tempolearn/sensing/tracking/scene_scale.h"

#include <numeric>

#include "tempolearn/data/sorting.h"
#include "tempolearn/sensing/tracking/quantile.h"

namespace tempolearn::tracking {
namespace {

constexpr int kMostBodies = 300;
constexpr int kMostCrossings = 60;
constexpr double kRecentSeconds = 20;
/// Sizes are trusted from this many boxes, of this many people.
constexpr int kFewestBodies = 12;
constexpr int kFewestPeople = 3;
/// People differ from the usual size by this share, plus this many median errors of the fit.
constexpr double kLeastSpread = 0.08;
constexpr double kSpreadErrors = 2;
/// A speck has less than this share of the typical area, and a giant more than this many usual heights.
constexpr double kSpeckShare = 0.25;
constexpr double kGiantHeights = 2.2;

template <class Item>
void keepLatest(std::vector<Item>& items, const Item& item, int most) {
  if (items.size() == most) items.erase(items.begin());
  items.push_back(item);
}

}  // namespace

void SceneScale::advanceTo(double time) {
  if (std::erase_if(recent_, [&](const Sample& sample) { return time - sample.time > kRecentSeconds; }) > 0)
    findTypicalArea();
}

// The median by area, so that many fragments cannot outvote a few people.
void SceneScale::findTypicalArea() {
  std::vector<double> areas = {0};
  for (const Sample& sample : recent_) areas.push_back(sample.body.area());
  std::ranges::sort(areas);
  double below = std::accumulate(areas.begin(), areas.end(), 0.0) / 2;
  typicalArea_ = *std::ranges::find_if(areas, [&](double area) { return (below -= area) <= 0; });
}

void SceneScale::addBody(int person, double time, const Box& body, bool isWhole) {
  keepLatest(recent_, {person, time, body}, kMostBodies);
  findTypicalArea();
  if (!isWhole || isSpeck(body)) return;
  keepLatest(bodies_, {person, time, body}, kMostBodies);
  std::vector<int> people;
  for (const Sample& sample : bodies_) {
    if (people.size() < kFewestPeople && std::ranges::count(people, sample.person) == 0)
      people.push_back(sample.person);
  }
  knowsSizes_ = bodies_.size() >= kFewestBodies && people.size() == kFewestPeople;
  if (knowsSizes_) fitSizes();
}

void SceneScale::addCrossing(double seconds) {
  keepLatest(crossings_, seconds, kMostCrossings);
  // Below the median, since people also stop and turn.
  crossingTime_ = std::clamp(lowerQuantile(crossings_, 0.35), 0.05, 2.0);
}

// Medians throughout, since some boxes hold half a person or two: the slope is Theil's (1950), between the boxes of
// the upper and the lower half of the scene.
void SceneScale::fitSizes() {
  const auto medianOf = [&](const auto& measure) {
    std::vector<double> values;
    values.reserve(bodies_.size());
    for (const Sample& sample : bodies_) values.push_back(measure(sample.body));
    return lowerQuantile(std::move(values), 0.5);
  };
  std::vector<Sample> sorted = bodies_;
  sortBy(sorted, [](const Sample& sample) { return sample.body.y; });
  std::vector<double> slopes;
  for (std::size_t upper = 0, lower = sorted.size() / 2; lower < sorted.size(); ++upper, ++lower) {
    const Box& far = sorted[upper].body;
    const Box& near = sorted[lower].body;
    slopes.push_back((near.height - far.height) / std::max(near.y - far.y, far.height / 4));
  }
  heightPerRow_ = std::max(0.0, lowerQuantile(slopes, 0.5));
  heightAtTop_ = medianOf([&](const Box& body) { return body.height - heightPerRow_ * body.y; });
  leastHeight_ = medianOf([](const Box& body) { return body.height; }) / 3;
  widthPerHeight_ = medianOf([](const Box& body) { return body.width / body.height; });
  const auto spreadOf = [&](double Box::* side) {
    return 1 + kLeastSpread + kSpreadErrors * medianOf([&](const Box& body) {
                                return std::abs(body.*side / (*usualBody(body)).*side - 1);
                              });
  };
  heightSpread_ = spreadOf(&Box::height);
  widthSpread_ = spreadOf(&Box::width);
}

std::optional<Box> SceneScale::usualBody(const Box& place) const {
  if (!knowsSizes_) return std::nullopt;
  const double height = std::max(leastHeight_, heightAtTop_ + heightPerRow_ * place.y);
  return Box{place.x, place.y, widthPerHeight_ * height, height};
}

bool SceneScale::isSpeck(const Box& box) const {
  return box.area() < kSpeckShare * typicalArea_;
}

bool SceneScale::isGiant(const Box& box) const {
  const std::optional<Box> usual = usualBody(box);
  return usual && box.height > kGiantHeights * usual->height;
}

Box SceneScale::plausible(const Box& box) const {
  const std::optional<Box> usual = usualBody(box);
  if (!usual || isGiant(box)) return box;
  return {box.x, box.y, std::clamp(box.width, usual->width / widthSpread_, usual->width * widthSpread_),
          std::clamp(box.height, usual->height / heightSpread_, usual->height * heightSpread_)};
}

}  // namespace tempolearn::tracking
