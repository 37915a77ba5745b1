#pragma once

namespace tempolearn {

/// Counts multiplications, and says when a job has done enough of them for one step.
class Pace {
 public:
  bool isDueAfter(double work) {
    done_ += work;
    if (done_ < kWorkOfAStep) return false;
    done_ = 0;
    return true;
  }

 private:
  static constexpr double kWorkOfAStep = 4e6;
  double done_ = 0;
};

}  // namespace tempolearn
