#include "tempolearn/rules/model/outcomes.h"

#include <algorithm>
#include <cmath>

namespace tempolearn::rules {
namespace {

std::size_t placeOfOutput(const Stream& stream, int attribute) {
  const std::vector<int>& outputs = stream.vocabulary().outputs;
  return std::ranges::find(outputs, attribute) - outputs.begin();
}

}  // namespace

int Outcomes::intern(Interner::Key outcome) {
  const int id = known_.find(outcome);
  return id != kNone ? id : known_.size() + added_.intern(outcome);
}

std::vector<std::vector<double>> Outcomes::listFrom(int first) const {
  std::vector<std::vector<double>> list(size() - first);
  for (int id = first; id < size(); ++id) list[id - first].assign(key(id).begin(), key(id).end());
  return list;
}

int Outcomes::generalise(int outcome, const Stream& stream, std::span<const RuleCopy> copies,
                         std::span<const int> bound) {
  if (copies.empty() || key(outcome).size() != stream.vocabulary().outputs.size()) return outcome;
  draft_.assign(key(outcome).begin(), key(outcome).end());
  for (const RuleCopy& copy : copies) {
    double& value = draft_[placeOfOutput(stream, copy.attribute)];
    if (value != stream.value(bound[copy.variable], copy.from)) return outcome;
    value = kCopied;
  }
  return intern(draft_);
}

int Outcomes::fillIn(int outcome, const Stream& stream, std::span<const RuleCopy> copies, std::span<const int> bound) {
  if (copies.empty()) return outcome;
  draft_.assign(key(outcome).begin(), key(outcome).end());
  for (const RuleCopy& copy : copies) {
    const std::size_t place = placeOfOutput(stream, copy.attribute);
    if (place >= draft_.size() || draft_[place] != kCopied) continue;
    draft_[place] = stream.value(bound[copy.variable], copy.from);
    if (std::isnan(draft_[place])) return kNone;
  }
  return intern(draft_);
}

std::vector<int> Outcomes::partsOf(int outcome, int width) {
  draft_.assign(key(outcome).begin(), key(outcome).end());
  std::vector<int> parts;
  for (std::size_t at = 0; at < draft_.size(); at += width)
    parts.push_back(intern(std::span(draft_).subspan(at, width)));
  return parts;
}

}  // namespace tempolearn::rules
