#include "tempolearn/rules/training/paper/paper_fitness.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/rules/model/context_chooser.h"

namespace tempolearn::rules {
namespace {

/// The search for the best match is exponential in the smaller outcome, so only this many of its intervals take part.
constexpr std::size_t kMostMatched = 6;

int agreeingProperties(std::span<const double> a, std::span<const double> b) {
  int count = 0;
  for (std::size_t at = 0; at < a.size(); ++at) count += a[at] == b[at] || (std::isnan(a[at]) && std::isnan(b[at]));
  return count;
}

}  // namespace

double findBestMatch(std::span<const double> predicted, std::span<const double> actual, int width) {
  const auto [fewer, more] =
      predicted.size() < actual.size() ? std::pair(predicted, actual) : std::pair(actual, predicted);
  if (more.empty()) return 1;
  const std::size_t count = std::min(fewer.size() / width, kMostMatched);
  // The best score that uses each subset of the fewer intervals, with the others taken in turn.
  std::array<int, 1 << kMostMatched> best{};
  for (std::size_t first = 0; first < more.size(); first += width) {
    for (int subset = (1 << count) - 1; subset > 0; --subset) {
      for (std::size_t item = 0; item < count; ++item) {
        if ((subset >> item & 1) == 0) continue;
        const int agreeing = agreeingProperties(fewer.subspan(item * width, width), more.subspan(first, width));
        best[subset] = std::max(best[subset], best[subset & ~(1 << item)] + agreeing);
      }
    }
  }
  return best[(1 << count) - 1] / static_cast<double>(more.size());
}

PaperFitness::Window::Window(std::span<const int> outcomes) : groupOf{}, members{} {
  for (int point = 0; point < outcomes.size(); ++point) {
    groupOf[point] = static_cast<int>(std::ranges::find(outcomes, outcomes[point]) - outcomes.begin());
    members[groupOf[point]] |= Word{1} << point;
    everywhere |= Word{1} << point;
  }
}

PaperFitness::PaperFitness(std::span<const int> training, std::span<const int> test, Outcomes& outcomes, int width)
    : training_(training), test_(test), similarity_{} {
  for (int predicted = 0; predicted < training.size(); ++predicted) {
    if (training_.members[predicted] == 0) continue;
    parts_[predicted] = outcomes.partsOf(training[predicted], width);
    for (int actual = 0; actual < test.size(); ++actual) {
      if (test_.members[actual] == 0) continue;
      similarity_[actual][predicted] =
          static_cast<float>(findBestMatch(outcomes.key(training[predicted]), outcomes.key(test[actual]), width));
    }
  }
}

double PaperFitness::scoreContext(std::span<const int> outputs, Word context, Word training, Word test) const {
  std::array<std::pair<int, float>, kWordBits> combinations;
  int count = 0;
  for (Word left = training; left != 0;) {
    const int group = training_.groupOf[std::countr_zero(left)];
    const Word members = left & training_.members[group];
    left &= ~members;
    if (canSupply(parts_[group], outputs, context)) combinations[count++] = {group, std::popcount(members)};
  }
  double sum = 0;
  for (Word left = count > 0 ? test : 0; left != 0;) {
    const int actual = test_.groupOf[std::countr_zero(left)];
    const Word members = left & test_.members[actual];
    left &= ~members;
    float best = 0;
    for (const auto& [group, times] : std::span(combinations).first(count)) {
      best = std::max(best, times * similarity_[actual][group]);
    }
    sum += 1.0 * best * std::popcount(members);
  }
  return sum / std::popcount(training);
}

double PaperFitness::of(std::span<const int> outputs, std::span<const WindowBits> fires) const {
  // Each rule splits every context in two; the windows have only so many points to go round.
  std::array<Word, 2 * kWordBits + 1> contexts, training, test;
  contexts[0] = 0;
  training[0] = training_.everywhere;
  test[0] = test_.everywhere;
  int count = 1;
  for (int rule = 0; rule < fires.size(); ++rule) {
    for (int at = count - 1; at >= 0; --at) {
      const WindowBits inside{training[at] & fires[rule].training, test[at] & fires[rule].test};
      if ((inside.training | inside.test) == 0) continue;
      const int place = inside.training == training[at] && inside.test == test[at] ? at : count++;
      training[at] &= ~inside.training;
      test[at] &= ~inside.test;
      contexts[place] = contexts[at] | Word{1} << rule;
      training[place] = inside.training;
      test[place] = inside.test;
    }
  }
  int seen = 0;
  for (int at = 0; at < count; ++at) {
    if (training[at] == 0) continue;
    std::swap(contexts[seen], contexts[at]);
    std::swap(training[seen], training[at]);
    std::swap(test[seen++], test[at]);
  }
  double sum = 0;
  for (int at = 0; at < count; ++at) {
    const int source = at < seen ? at : backOff(std::span(contexts).first(seen), contexts[at]);
    if (source != kNone && test[at] != 0) sum += scoreContext(outputs, contexts[source], training[source], test[at]);
  }
  return sum / std::popcount(test_.everywhere);
}

}  // namespace tempolearn::rules
