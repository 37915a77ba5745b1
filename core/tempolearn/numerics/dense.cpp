#include "tempolearn/numerics/dense.h"

#include <Eigen/Core>

namespace tempolearn {

double dot(std::span<const double> first, std::span<const double> second) {
  using View = Eigen::Map<const Eigen::VectorXd>;
  return View(first.data(), first.size()).dot(View(second.data(), first.size()));
}

void addScaled(std::span<double> sum, double scale, std::span<const double> term) {
  Eigen::Map<Eigen::VectorXd>(sum.data(), sum.size()) +=
      scale * Eigen::Map<const Eigen::VectorXd>(term.data(), sum.size());
}

}  // namespace tempolearn
