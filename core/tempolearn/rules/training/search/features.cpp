#include "tempolearn/rules/training/search/features.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace tempolearn::rules {
namespace {

/// Bounds the memory, in bins: once for the plain features, and once for those of any action.
constexpr double kMostBins = 24e6;
constexpr int kMostPlainFeatures = 8000;
/// Rules of any action are too slow beyond this many points × actions. Among actions that occur once or twice they find
/// only that what has happened will not again.
constexpr int kMostActionCells = 2000000, kFewestPointsPerAction = 5;
/// Thresholds are chosen from this many values.
constexpr std::size_t kBinnerSample = 600;
constexpr double kNegationCost = 0.7;

/// A bit for each of 64 bins that lies from `low` to `low + width`.
Word binsWithin(const std::uint16_t* bins, std::uint16_t low, std::uint16_t width) {
  std::array<std::uint8_t, kWordBits> flags;
  for (int at = 0; at < kWordBits; ++at) flags[at] = static_cast<std::uint16_t>(bins[at] - low) <= width;
  Word word = 0;
  for (int byte = 0; byte < 8; ++byte) {
    Word eight = 0;
    std::memcpy(&eight, &flags[8 * byte], 8);
    // The product gathers the lowest bit of each byte in the top byte.
    word |= (eight * 0x0102040810204080ULL >> 56) << (8 * byte);
  }
  return word;
}

}  // namespace

Features::Features(Examples examples, std::vector<int> actions)
    : examples_(std::move(examples)), actions_(std::move(actions)), grammar_(grammarFor(examples_)) {
  const double affordable = kMostBins / std::max(1, examples_.size());
  std::vector<Phrase>& phrases = grammar_.phrases;
  plainCount_ =
      static_cast<int>(std::min<double>({affordable, kMostPlainFeatures, static_cast<double>(phrases.size())}));
  phrases.resize(plainCount_);
  const bool suitsAnyAction = actionCount() > 1 && examples_.size() >= kFewestPointsPerAction * actionCount() &&
                              examples_.size() * actionCount() <= kMostActionCells;
  for (const Phrase& phrase : grammar_.anyActionPhrases) {
    const double needed = (static_cast<double>(phrases.size()) + 1 - plainCount_) * actionCount();
    if (suitsAnyAction && needed <= affordable) phrases.push_back(phrase);
  }
  features_.resize(phrases.size());
}

const int* Features::intervalsFor(RuleVariable variable) {
  const int id = variables_.intern(
      std::array{1.0 * variable.action, 1.0 * variable.attribute, variable.value, 1.0 * variable.rank});
  if (id == intervals_.size()) {
    std::vector<int> latest;
    examples_.stream->findLatest(variable, examples_.points, latest, variable.rank + 1);
    intervals_.emplace_back(latest.end() - examples_.size(), latest.end());
  }
  return intervals_[id].data();
}

void Features::measure(const Phrase& phrase, Feature& feature) {
  const std::size_t count = examples_.points.size(), padded = static_cast<std::size_t>(words()) * kWordBits;
  const bool isOfAnyAction = phrase.variables[0].action == kAnyAction;
  const std::size_t runs = isOfAnyAction ? actions_.size() : 1;
  std::vector<int> latest;
  const auto measureRun = [&](std::size_t run) {
    measured_.resize(count);
    RuleVariable variable = phrase.variables[0];
    if (!isOfAnyAction) {
      const int* first = intervalsFor(variable);
      return examples_.stream->measure(phrase.leaf, examples_.points, first, intervalsFor(phrase.variables[1]),
                                       measured_.data());
    }
    variable.action = actions_[run];
    examples_.stream->findLatest(variable, examples_.points, latest, variable.rank + 1);
    examples_.stream->measure(phrase.leaf, examples_.points, &latest[variable.rank * count], nullptr, measured_.data());
  };

  // Categories need all of their values, and ranges a sample from the commonest few actions.
  const bool isCategory =
      phrase.leaf.type == RuleNodeType::attribute && !examples_.stream->vocabulary().isNumeric(phrase.leaf.attribute);
  const std::size_t sampledRuns = std::min<std::size_t>(runs, 3);
  const std::size_t stride = sampledRuns * count / ((isCategory ? 16 : 1) * kBinnerSample) | 1;
  std::vector<double> sample;
  for (std::size_t run = sampledRuns; run-- > 0;) {
    measureRun(run);
    for (std::size_t at = 0; at < count; at += stride) sample.push_back(measured_[at]);
  }
  feature.binner = binnerFor(phrase.leaf, examples_.stream->vocabulary(), std::move(sample));
  if (stride > 1 && feature.binner.isOrdinal && phrase.leaf.type > RuleNodeType::lag) feature.binner.values.clear();

  feature.bins.resize(runs * padded);
  bool varies = false;
  for (std::size_t run = 0; run < runs; ++run) {
    if (run > 0) measureRun(run);
    for (std::size_t at = 0; at < count; ++at) {
      feature.bins[run * padded + at] = static_cast<std::uint16_t>(feature.binner.binOf(measured_[at]));
      varies |= feature.bins[run * padded + at] != feature.bins[0];
    }
  }
  if (!varies) feature.bins = {};
  feature.holds.resize(4 * static_cast<std::size_t>(feature.binner.binCount()));
  feature.isMeasured = true;
}

const Feature& Features::operator[](int feature) {
  if (!features_[feature].isMeasured) measure(grammar_.phrases[feature], features_[feature]);
  return features_[feature];
}

const Bits& Features::holds(BinTest test) {
  Feature& feature = features_[test.feature];
  Bits& bits = feature.holds[4 * test.bin + static_cast<int>(test.form)];
  if (!bits.empty()) return bits;
  const int low = test.form == TestForm::atMost ? 1 : test.form == TestForm::above ? test.bin + 1 : test.bin;
  const int high = test.form == TestForm::above ? feature.binner.binCount() : test.bin;
  bits.resize(feature.bins.size() / kWordBits);
  for (std::size_t word = 0; word < bits.size(); ++word) {
    const Word within = binsWithin(&feature.bins[word * kWordBits], low, high - low);
    bits[word] = test.form == TestForm::differs ? ~within : within;
  }
  return bits;
}

void Features::match(const Condition& condition, BitSpan points, Bits& fires, bool forEachAction) {
  fires.assign(points.begin(), points.end());
  const BinTest* test = condition.begin();
  for (; test != condition.end() && test->feature < plainCount_; ++test) keepOnly(fires, holds(*test));
  if (test == condition.end() && !forEachAction) return;
  fires.resize(points.size() * actions_.size());
  for (std::size_t word = points.size(); word < fires.size(); ++word) fires[word] = fires[word - points.size()];
  for (; test != condition.end(); ++test) keepOnly(fires, holds(*test));
}

double Features::constantCost(BinTest test) {
  const Binner& binner = features_[test.feature].binner;
  return std::log(std::max(2, binner.binCount() - 1)) + (test.form == TestForm::differs ? kNegationCost : 0);
}

bool Features::isNegative(BinTest test) const {
  const RuleNodeType type = grammar_.phrases[test.feature].leaf.type;
  return test.form == TestForm::differs ||
         (test.form == TestForm::above && (type == RuleNodeType::lag || type == RuleNodeType::sinceStart));
}

CoreRule Features::ruleOf(const Condition& condition) {
  CoreRule rule;
  for (int at = 0; at < condition.size(); ++at) {
    const BinTest test = condition[at];
    const Phrase& phrase = grammar_.phrases[test.feature];
    const Binner& binner = features_[test.feature].binner;
    RuleNode leaf = phrase.leaf;
    if (leaf.variableCount() > 0) leaf.first = rule.declare(phrase.variables[0]);
    if (leaf.variableCount() > 1) leaf.second = rule.declare(phrase.variables[1]);
    const bool isNegated = test.form == TestForm::differs || (test.form == TestForm::above && binner.isMissingHighest);
    if (test.form >= TestForm::atMost) {
      leaf.comparison = test.form == TestForm::above && !isNegated ? RuleComparison::above : RuleComparison::atMost;
    }
    leaf.value = (test.form >= TestForm::atMost ? binner.cuts : binner.values)[test.bin - 1];
    if (at + 1 < condition.size()) rule.condition.push_back({RuleNodeType::and_});
    if (isNegated) rule.condition.push_back({RuleNodeType::not_});
    rule.condition.push_back(leaf);
  }
  if (condition.copy == kNone) return rule;
  const CopyPhrase& phrase = grammar_.copies[condition.copy];
  rule.copies = phrase.copies;
  for (RuleCopy& copy : rule.copies) copy.variable = rule.declare(phrase.variable);
  return rule;
}

}  // namespace tempolearn::rules
