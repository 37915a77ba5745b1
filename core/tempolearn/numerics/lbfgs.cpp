#include "tempolearn/numerics/lbfgs.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/numerics/dense.h"

namespace tempolearn {
namespace {

constexpr double kSufficientDecrease = 1e-4;
/// Near the optimum the gradient stays informative after changes of the value are lost in rounding.
constexpr double kValueNoise = 1e-14;
constexpr double kShortestStep = 1e-20;

std::vector<double> differenceOf(std::span<const double> later, std::span<const double> earlier) {
  std::vector<double> difference(later.begin(), later.end());
  addScaled(difference, -1, earlier);
  return difference;
}

}  // namespace

Lbfgs::Lbfgs(std::vector<double> start, int memory) : memory_(memory), point_(std::move(start)), trial_(point_) {}

bool Lbfgs::tell(double value, std::span<const double> gradient, std::span<const double> scaledGradient) {
  const bool isFirst = gradient_.empty();
  const double predicted = stepLength_ * slope_;
  if (!isFirst && !(value <= value_ + kSufficientDecrease * predicted + kValueNoise * std::abs(value_))) {
    // The lowest point of the parabola through what is known; fmax also passes over a value that overflowed.
    stepLength_ *= std::fmin(0.5, std::fmax(0.01, -0.5 * predicted / (value - value_ - predicted)));
    placeTrial();
    return false;
  }

  if (scaledGradient.empty()) {
    scaledGradient = gradient;
    if (isFirst) scale_ = 1 / std::max(1.0, std::sqrt(dot(gradient, gradient)));
  }
  if (!isFirst) remember(gradient, scaledGradient);
  point_ = trial_;
  value_ = value;
  gradient_.assign(gradient.begin(), gradient.end());
  scaledGradient_.assign(scaledGradient.begin(), scaledGradient.end());
  chooseDirection();
  placeTrial();
  return true;
}

void Lbfgs::remember(std::span<const double> gradient, std::span<const double> scaledGradient) {
  Correction latest{differenceOf(trial_, point_), differenceOf(gradient, gradient_),
                    differenceOf(scaledGradient, scaledGradient_)};
  latest.curvature = dot(latest.step, latest.gradientChange);
  const double scaledCurvature = dot(latest.gradientChange, latest.scaledChange);
  if (latest.curvature <= 0 || scaledCurvature <= 0) return;
  scale_ = latest.curvature / scaledCurvature;
  if (corrections_.size() == memory_) corrections_.erase(corrections_.begin());
  corrections_.push_back(std::move(latest));
}

// The two-loop recursion. The preconditioner is linear, so its product with what the first loop leaves follows from
// the scaled gradients.
void Lbfgs::chooseDirection() {
  std::vector<double> remainder = gradient_;
  std::vector<double> shares(corrections_.size());
  direction_ = scaledGradient_;
  for (int at = corrections_.size() - 1; at >= 0; --at) {
    const Correction& correction = corrections_[at];
    shares[at] = dot(correction.step, remainder) / correction.curvature;
    addScaled(remainder, -shares[at], correction.gradientChange);
    addScaled(direction_, -shares[at], correction.scaledChange);
  }
  for (double& component : direction_) component *= -scale_;
  for (int at = 0; at < corrections_.size(); ++at) {
    const Correction& correction = corrections_[at];
    addScaled(direction_, -shares[at] - dot(correction.gradientChange, direction_) / correction.curvature,
              correction.step);
  }
  slope_ = dot(gradient_, direction_);
  stepLength_ = 1;
}

void Lbfgs::placeTrial() {
  trial_ = point_;
  addScaled(trial_, stepLength_, direction_);
  isStalled_ = !(slope_ < 0) || stepLength_ < kShortestStep || trial_ == point_;
}

}  // namespace tempolearn
