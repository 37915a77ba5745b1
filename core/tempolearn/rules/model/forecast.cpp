#include "tempolearn/rules/model/forecast.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/options.h"

namespace tempolearn::rules {

Forecast::Forecast(const OutcomeCounts& overall) : overall_(overall) {
  for (const int count : overall.counts) frequencies_.push_back(1.0 * count / overall.total);
}

void Forecast::reset() {
  for (const int outcome : named_) added_[outcome] = isNamed_[outcome] = 0;
  named_.clear();
  multiple_ = 1;
  isComplete_ = true;
}

void Forecast::scale(double factor) {
  multiple_ *= factor;
  for (const int outcome : named_) added_[outcome] *= factor;
}

void Forecast::blend(std::span<const int> outcomes, std::span<const int> counts, double total) {
  double listed = 0;
  for (std::size_t at = 0; at < outcomes.size(); ++at) listed += outcomes[at] != kNone ? counts[at] : 0;
  if (listed == 0) return;
  scale(1 - listed / total);
  for (std::size_t at = 0; at < outcomes.size(); ++at) {
    if (outcomes[at] != kNone) add(outcomes[at], counts[at] / total);
  }
  isComplete_ = false;
}

void Forecast::add(int outcome, double amount) {
  if (outcome >= added_.size()) {
    added_.resize(outcome + 1);
    delays_.resize(outcome + 1);
    isNamed_.resize(outcome + 1);
  }
  if (isNamed_[outcome] == 0) {
    named_.push_back(outcome);
    isNamed_[outcome] = 1;
    delays_[outcome] = kMissing;
  }
  added_[outcome] += amount;
}

void Forecast::suggestDelay(int outcome, double delay) {
  if (names(outcome) && std::isnan(delays_[outcome])) delays_[outcome] = delay;
}

double Forecast::delay(int outcome) const {
  if (names(outcome) && !std::isnan(delays_[outcome])) return delays_[outcome];
  return outcome < frequencies_.size() ? overall_.delays[outcome] : kMissing;
}

void Forecast::mix(const Forecast& other, double share) {
  scale(1 - share);
  multiple_ += share * other.multiple_;
  for (const int outcome : other.named_) add(outcome, share * other.added_[outcome]);
}

void Forecast::exponentiate() {
  // Larger weights would leave nothing of the sum's precision.
  constexpr double kLargestWeight = 15;
  double sum = 1;
  for (const int outcome : named_) {
    const double weight = std::clamp(added_[outcome], -kLargestWeight, kLargestWeight);
    added_[outcome] = frequency(outcome) * (std::exp(weight) - 1);
    sum += added_[outcome];
  }
  scale(1 / sum);
}

double Forecast::probability(int outcome) const {
  return multiple_ * frequency(outcome) + (names(outcome) ? added_[outcome] : 0);
}

double Forecast::smoothed(int outcome) const {
  const double novelty = 1 / (overall_.total + 1.0);
  return (1 - novelty) * probability(outcome) + novelty / static_cast<double>(frequencies_.size() + 1);
}

const std::vector<int>& Forecast::ranked(int most) {
  ranked_.clear();
  const auto offer = [&](int outcome) {
    const double offered = probability(outcome);
    const auto isBehind = [&](int other) {
      return probability(other) < offered || (probability(other) == offered && other > outcome);
    };
    if (offered <= 0 || (ranked_.size() == most && !isBehind(ranked_.back()))) return;
    if (ranked_.size() < most) ranked_.push_back(outcome);
    std::size_t place = ranked_.size() - 1;
    for (; place > 0 && isBehind(ranked_[place - 1]); --place) ranked_[place] = ranked_[place - 1];
    ranked_[place] = outcome;
  };
  for (const int outcome : named_) offer(outcome);
  for (int outcome = 0, offers = 0; outcome < frequencies_.size() && offers < most; ++outcome) {
    if (names(outcome)) continue;
    offer(outcome);
    ++offers;
  }
  return ranked_;
}

}  // namespace tempolearn::rules
