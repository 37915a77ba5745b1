#pragma once

#include <span>
#include <vector>

namespace tempolearn {

/// Minimises a smooth convex function by L-BFGS (Liu and Nocedal, 1989) with backtracking. The caller evaluates the
/// function, so that an evaluation can itself be a job:
///
///   Lbfgs search(start);
///   do {
///     const double value = evaluate(search.trial(), gradient);
///     if (search.tell(value, gradient) && isSmall(gradient)) break;
///   } while (!search.isStalled());
class Lbfgs {
 public:
  explicit Lbfgs(std::vector<double> start, int memory = 10);

  /// Where the function is to be evaluated next.
  const std::vector<double>& trial() const { return trial_; }

  /// Takes the value and gradient at `trial()`, and returns whether that has become the new `point()`. To
  /// precondition, always pass `scaledGradient` too: the gradient times one fixed estimate of the inverse Hessian.
  bool tell(double value, std::span<const double> gradient, std::span<const double> scaledGradient = {});

  const std::vector<double>& point() const { return point_; }
  /// Whether rounding leaves no step that lowers the function.
  bool isStalled() const { return isStalled_; }

 private:
  struct Correction {
    std::vector<double> step, gradientChange, scaledChange;
    double curvature = 0;
  };

  void remember(std::span<const double> gradient, std::span<const double> scaledGradient);
  void chooseDirection();
  void placeTrial();

  int memory_;
  std::vector<Correction> corrections_;
  std::vector<double> point_, trial_, gradient_, scaledGradient_, direction_;
  double value_ = 0, slope_ = 0, stepLength_ = 1, scale_ = 1;
  bool isStalled_ = false;
};

}  // namespace tempolearn
