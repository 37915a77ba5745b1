#include "tempolearn/patterns/pattern.h"

#include <algorithm>
#include <cmath>

namespace tempolearn {

int PatternCodes::size() const {
  return static_cast<int>(std::sqrt(2.0 * static_cast<double>(codes.size())));
}

bool PatternCodes::holds(int wantedAction) const {
  for (int at = size() - 1; at >= 0; --at) {
    if (action(at) == wantedAction) return true;
  }
  return false;
}

void PatternCodes::without(int dropped, std::vector<int>& rest) const {
  rest.clear();
  for (int later = 0, count = size(); later < count; ++later) {
    if (later == dropped) continue;
    rest.push_back(action(later));
    for (int earlier = 0; earlier < later; ++earlier) {
      if (earlier != dropped) rest.push_back(static_cast<int>(relation(earlier, later)));
    }
  }
}

bool operator<(PatternCodes first, PatternCodes second) {
  if (first.codes.size() != second.codes.size()) return first.codes.size() < second.codes.size();
  return std::ranges::lexicographical_compare(first.codes, second.codes);
}

void PatternList::add(PatternCodes pattern) {
  codes.insert(codes.end(), pattern.codes.begin(), pattern.codes.end());
  offsets.push_back(static_cast<int>(codes.size()));
}

int PatternList::find(PatternCodes pattern) const {
  int low = 0;
  for (int high = count(); low < high;) {
    const int middle = low + (high - low) / 2;
    if ((*this)[middle] < pattern) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < count() && !(pattern < (*this)[low]) ? low : -1;
}

bool PatternList::isValid(int actionCount) const {
  if (offsets.empty() || offsets.front() != 0 || offsets.back() != codes.size() || !std::ranges::is_sorted(offsets)) {
    return false;
  }
  for (int index = 0; index < count(); ++index) {
    const PatternCodes pattern = (*this)[index];
    const int size = pattern.size();
    if (size < 1 || size > kLargestPattern || pattern.codes.size() != PatternCodes::lengthFor(size)) return false;
    if (index > 0 && !((*this)[index - 1] < pattern)) return false;
    for (int at = 0, actions = 0; at < pattern.codes.size(); ++at) {
      const bool isAction = at == PatternCodes::lengthFor(actions);
      actions += isAction;
      if (pattern.codes[at] < 0 || pattern.codes[at] >= (isAction ? actionCount : kForwardRelationCount)) return false;
    }
  }
  return true;
}

PatternList unionOf(const PatternList& first, const PatternList& second) {
  PatternList both;
  int next = 0;
  for (int index = 0; index < first.count(); ++index) {
    for (; next < second.count() && !(first[index] < second[next]); ++next) {
      if (second[next] < first[index]) both.add(second[next]);
    }
    both.add(first[index]);
  }
  for (; next < second.count(); ++next) both.add(second[next]);
  return both;
}

}  // namespace tempolearn
