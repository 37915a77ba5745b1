#include "tempolearn/rules/model/vocabulary.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/rules/model/interner.h"

namespace tempolearn::rules {
namespace {

constexpr int kMostAttributes = 200;

/// How varied an attribute is over some intervals.
struct Variety {
  int present = 0;
  int distinct = 0;
  /// Whether new values keep coming, as they do for ids, free text and measurements.
  bool isOpenEnded = false;
};

Variety varietyOf(const Attribute& attribute, std::span<const int> intervals) {
  Variety variety;
  for (const int interval : intervals) variety.present += !std::isnan(attribute.values[interval]);
  const int half = variety.present / 2;
  Interner values;
  int seen = 0, distinctInFirstHalf = 0, novel = 0;
  for (const int interval : intervals) {
    if (std::isnan(attribute.values[interval])) continue;
    const int value = values.intern({&attribute.values[interval], 1});
    if (++seen <= half) {
      distinctInFirstHalf = values.size();
    } else {
      novel += value >= distinctInFirstHalf;
    }
  }
  variety.distinct = values.size();
  // A handful of values may all be new in a short stream, unless the attribute is a rare remark.
  const bool isHandful = variety.distinct <= 8 && (variety.present > variety.distinct || intervals.size() <= 8);
  variety.isOpenEnded = !isHandful && novel > 0.3 * (variety.present - half);
  return variety;
}

[[noreturn]] void failUnknown(const char* option, const std::string& name, const char* what,
                              const std::vector<std::string>& known) {
  constexpr std::size_t kMostShown = 20;
  std::string list = known.empty() ? "none" : "";
  for (std::size_t at = 0; at < std::min(known.size(), kMostShown); ++at) {
    list += joinText(at > 0 ? ", \"" : "\"", known[at], "\"");
  }
  fail(ErrorCode::invalidOption, "Option ", option, " names \"", name, "\", which the data lacks. Its ", what, ": ",
       list, known.size() > kMostShown ? ", ..." : ".");
}

void checkNames(const char* option, const std::vector<std::string>& given, const char* what,
                const std::vector<std::string>& known) {
  for (const std::string& name : given) {
    if (indexOf(known, name) == kNone) failUnknown(option, name, what, known);
  }
}

std::vector<int> targetIntervals(const Dataset& dataset, const std::vector<std::string>& targets) {
  std::vector<int> isTarget(dataset.actions.size(), targets.empty());
  for (const std::string& target : targets) isTarget[indexOf(dataset.actions, target)] = 1;
  std::vector<int> intervals;
  for (int interval = 0; interval < dataset.intervalCount(); ++interval) {
    if (isTarget[dataset.action[interval]] != 0) intervals.push_back(interval);
  }
  return intervals;
}

std::vector<int> instantActions(const Dataset& dataset, const std::vector<std::string>& names) {
  std::vector<int> lasts(dataset.actions.size()), instants;
  for (int at = 0; at < dataset.intervalCount(); ++at) lasts[dataset.action[at]] |= dataset.end[at] > dataset.start[at];
  for (std::size_t action = 0; action < lasts.size(); ++action) {
    if (lasts[action] == 0) instants.push_back(indexIn(names, dataset.actions[action]));
  }
  if (instants.size() == lasts.size()) instants.insert(instants.begin(), kNone);
  return instants;
}

/// Whether the attribute describes the recording, as a patient's age does, and not what happens in it.
bool isConstantInEachRecording(const Dataset& dataset, const Attribute& attribute) {
  int earlier = kNone, repeats = 0;
  for (int interval = 0; interval < dataset.intervalCount(); ++interval) {
    if (std::isnan(attribute.values[interval])) continue;
    if (earlier != kNone && dataset.recording[earlier] == dataset.recording[interval]) {
      if (attribute.values[earlier] != attribute.values[interval]) return false;
      ++repeats;
    }
    earlier = interval;
  }
  return repeats > 0;
}

/// Whether most targets repeat a value that one of the few intervals before them has, in any attribute.
bool isEchoed(const Dataset& dataset, const Attribute& attribute, std::span<const int> targets, int horizon) {
  const auto isRepeat = [&](double value, const Attribute& source, double earlier) {
    if (std::isnan(value) || std::isnan(earlier) || source.isNumeric() != attribute.isNumeric()) return false;
    if (source.isNumeric()) return value == earlier;
    return attribute.categories[static_cast<int>(value)] == source.categories[static_cast<int>(earlier)];
  };
  targets = targets.first(std::min<std::size_t>(targets.size(), 1000));
  std::size_t echoes = 0;
  for (const int target : targets) {
    bool isEcho = false;
    for (int earlier = std::max(0, target - horizon); earlier < target; ++earlier) {
      for (const Attribute& source : dataset.attributes) {
        isEcho = isEcho || isRepeat(attribute.values[target], source, source.values[earlier]);
      }
    }
    echoes += isEcho;
  }
  return 3 * echoes > targets.size();
}

/// Whether the attribute is a detail of many kinds of step, as who did it is, and would split each into many outcomes.
/// With two actions, such as on and off, it is the attribute that says what happened.
bool isDetailOfSteps(const Dataset& dataset, const Attribute& attribute) {
  constexpr double kMostChanges = 0.1;
  std::set<int> carriers;
  // For an action and the value before it, the value that it had last time.
  std::map<std::pair<int, double>, double> latest;
  double previous = 0, repeats = 0, changes = 0;
  for (int interval = 0; interval < dataset.intervalCount(); ++interval) {
    const double value = attribute.values[interval];
    if (std::isnan(value)) continue;
    carriers.insert(dataset.action[interval]);
    const auto [entry, isNew] = latest.try_emplace({dataset.action[interval], std::exchange(previous, value)}, value);
    if (!isNew) ++(std::exchange(entry->second, value) == value ? repeats : changes);
  }
  return carriers.size() > 2 && changes > kMostChanges * (repeats + changes);
}

/// `columns` are the vocabulary's attributes after the action.
std::vector<int> chooseOutputs(const Dataset& dataset, const std::vector<const Attribute*>& columns,
                               const RuleOptions& options) {
  constexpr int kMostNumbers = 16;
  const std::vector<int> targets = targetIntervals(dataset, options.target);
  std::vector<int> outputs = {0};
  int echoed = kNone;
  bool isVaried = options.target.size() != 1 && dataset.actions.size() > 1;
  for (int column = 0; column < columns.size(); ++column) {
    const Attribute& attribute = *columns[column];
    if (options.outputs.empty() && isConstantInEachRecording(dataset, attribute)) continue;
    if (options.outputs.empty() && options.target.empty() && isDetailOfSteps(dataset, attribute)) continue;
    const Variety variety = varietyOf(attribute, targets);
    const bool isUnruly = variety.isOpenEnded || (attribute.isNumeric() && variety.distinct > kMostNumbers);
    if (options.outputs.empty() ? variety.present > 0 && !isUnruly : indexOf(options.outputs, attribute.name) >= 0) {
      outputs.push_back(column + 1);
      isVaried = isVaried || variety.distinct > 1;
    } else if (isUnruly && echoed == kNone && isEchoed(dataset, attribute, targets, options.horizon)) {
      echoed = column + 1;
    }
  }
  // With nothing else to predict, an attribute of many values is the point of the stream if a rule could copy it.
  if (!isVaried && echoed != kNone && options.outputs.empty()) outputs.push_back(echoed);
  return outputs;
}

}  // namespace

int indexOf(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? kNone : static_cast<int>(found - names.begin());
}

void sortNames(std::vector<std::string>& names) {
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

RuleVocabulary chooseVocabulary(const Dataset& dataset, const RuleOptions& options) {
  std::vector<std::string> attributeNames;
  attributeNames.reserve(dataset.attributes.size());
  for (const Attribute& attribute : dataset.attributes) attributeNames.push_back(attribute.name);
  checkNames("target", options.target, "actions", dataset.actions);
  checkNames("outputs", options.outputs, "attributes", attributeNames);
  checkNames("ignore", options.ignore, "attributes", attributeNames);
  if (options.position != RuleOptions().position)
    checkNames("position", options.position, "attributes", attributeNames);

  RuleVocabulary vocabulary{.names = dataset.actions,
                            .attributes = {"action"},
                            .types = {AttributeType::category},
                            .targets = options.target,
                            .silence = options.silence,
                            .ends = options.ends,
                            .dates = dataset.dates,
                            .horizon = options.horizon};
  std::vector<const Attribute*> columns;
  for (const Attribute& attribute : dataset.attributes) {
    if (indexOf(options.ignore, attribute.name) == kNone) columns.push_back(&attribute);
  }
  if (columns.size() > kMostAttributes) {
    fail(ErrorCode::tooLarge, "The data has ", columns.size(), " attributes, and rules take at most ", kMostAttributes,
         ". Leave some out with the option ignore.");
  }
  vocabulary.outputs = chooseOutputs(dataset, columns, options);
  // A target that is always the same would be predicted perfectly and to no purpose. The question is whether it is
  // next.
  const bool hasOneOutcome = options.target.size() == 1 && vocabulary.outputs.size() == 1 && !options.ends;
  if (hasOneOutcome && dataset.actions.size() > 1) vocabulary.silence = true;

  const std::vector<int> everyInterval = indicesBelow(dataset.intervalCount());
  for (const Attribute* attribute : columns) {
    const bool isOutput = std::ranges::count(vocabulary.outputs, vocabulary.width()) > 0;
    AttributeType type = AttributeType::number;
    if (!attribute->isNumeric()) {
      type = !isOutput && varietyOf(*attribute, everyInterval).isOpenEnded ? AttributeType::label
                                                                           : AttributeType::category;
    }
    if (type == AttributeType::category) {
      for (const std::string& name : attribute->categories) vocabulary.names.push_back(name);
    }
    vocabulary.attributes.push_back(attribute->name);
    vocabulary.types.push_back(type);
  }
  sortNames(vocabulary.names);
  vocabulary.instants = instantActions(dataset, vocabulary.names);

  for (const std::string& name : options.position) {
    const int attribute = indexOf(vocabulary.attributes, name);
    if (attribute != kNone && vocabulary.isNumeric(attribute)) vocabulary.position.push_back(attribute);
  }
  if (vocabulary.position.size() != 2) vocabulary.position.clear();
  return vocabulary;
}

}  // namespace tempolearn::rules
