#include "tempolearn/segmentation/training/segmenter_validation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tempolearn/evaluation/folds.h"

namespace tempolearn::segmentation {
namespace {

/// With fewer days or recordings, a fold would lose half of the training time.
constexpr int kFewestWholePeriods = 3;

Segments cutEvenly(const Segments& periods, int parts) {
  Segments blocks;
  for (const LabelledSpan& period : periods) {
    const auto edge = [&](double part) { return std::lerp(period.start, period.end, part / parts); };
    for (int part = 0; part < parts; ++part)
      blocks.push_back({period.recording, kNothingKnown, edge(part), edge(part + 1)});
  }
  return blocks;
}

/// For each period its person, numbered from 0 as they appear. Those with no group count as one.
std::vector<int> peopleOf(const Dataset& stream, const Segments& periods) {
  std::vector<int> numbers(stream.groups.size() + 1, -1);
  std::vector<int> people;
  for (int count = 0; const LabelledSpan& period : periods) {
    int& number = numbers[stream.group[period.recording] + 1];
    if (number < 0) number = count++;
    people.push_back(number);
  }
  return people;
}

}  // namespace

SegmenterValidation::SegmenterValidation(const Dataset& stream, const Dataset& activities,
                                         const StreamValidationOptions& options)
    : stream_(stream), options_(options.segmenter), annotation_(annotate(stream, activities)) {
  validate(options);
  Segments& periods = annotation_.periods;
  foldOf_ = peopleOf(stream, periods);
  if (std::ranges::max(foldOf_) == 0) {
    if (periods.size() < kFewestWholePeriods) periods = cutEvenly(periods, options.folds);
    foldOf_.resize(periods.size());
    std::iota(foldOf_.begin(), foldOf_.end(), 0);
  }
  const Folds folds = makeBlockFolds(std::ranges::max(foldOf_) + 1, options.folds);
  foldCount_ = folds.count;
  for (int& unit : foldOf_) unit = folds.foldOf[unit];
}

Job<HeldOutSegments> SegmenterValidation::testFold(int fold) const {
  Annotation training = {annotation_.activities, annotation_.segments};
  Segments tested;
  for (int at = 0; at < foldOf_.size(); ++at) {
    const LabelledSpan& period = annotation_.periods[at];
    if (foldOf_[at] != fold) {
      training.periods.push_back(period);
    } else if (!tested.empty() && tested.back().recording == period.recording) {
      tested.back().end = period.end;
    } else {
      tested.push_back(period);
    }
  }
  const Segmenter segmenter(co_await fitSegmenter(stream_, training, options_).within(0, 1));
  HeldOutSegments heldOut;
  heldOut.batch = co_await segmenter.segmentSpans(stream_, tested, false).within(1, 1);
  heldOut.live = co_await segmenter.segmentSpans(stream_, tested, true).within(1, 1);
  co_return heldOut;
}

SegmenterValidationScores SegmenterValidation::score(const std::vector<HeldOutSegments>& folds) const {
  const auto scoreOf = [&](Segments HeldOutSegments::* mode) {
    Segments all;
    for (const HeldOutSegments& fold : folds) all.insert(all.end(), (fold.*mode).begin(), (fold.*mode).end());
    return scoreAgainst(annotation_, std::move(all), {options_.slice});
  };
  return {foldCount_, scoreOf(&HeldOutSegments::batch), scoreOf(&HeldOutSegments::live)};
}

Job<SegmenterValidationScores> crossValidateSegmenter(const Dataset& stream, const Dataset& activities,
                                                      StreamValidationOptions options) {
  const SegmenterValidation validation(stream, activities, options);
  const double count = validation.foldCount();
  std::vector<HeldOutSegments> folds;
  folds.reserve(validation.foldCount());
  for (int fold = 0; fold < count; ++fold)
    folds.push_back(co_await validation.testFold(fold).within(fold / count, (fold + 1) / count));
  co_return validation.score(folds);
}

}  // namespace tempolearn::segmentation
