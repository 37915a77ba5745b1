#include "tempolearn/rules/training/search/condition.h"

namespace tempolearn::rules {
namespace {

/// Two tests of one feature both say something only as the ends of a range, or as two values that are ruled out.
bool canStandTogether(BinTest one, BinTest other) {
  if (one.feature != other.feature) return true;
  if (one.form > other.form) std::swap(one, other);
  if (one.form == TestForm::atMost) return other.form == TestForm::above && other.bin < one.bin;
  return one.form == TestForm::differs && other.form == TestForm::differs && one.bin != other.bin;
}

}  // namespace

Condition Condition::with(BinTest test) const {
  Condition result = *this;
  for (int at = size_ - 1; at >= 0; --at) {
    if (!canStandTogether(tests_[at], test)) result = result.without(at);
  }
  if (result.size_ == kCapacity) return result;
  int place = result.size_++;
  for (; place > 0 && test < result.tests_[place - 1]; --place) result.tests_[place] = result.tests_[place - 1];
  result.tests_[place] = test;
  return result;
}

Condition Condition::without(int at) const {
  Condition result = *this;
  std::shift_left(result.tests_.begin() + at, result.tests_.end(), 1);
  result.tests_[--result.size_] = {};
  return result;
}

}  // namespace tempolearn::rules
