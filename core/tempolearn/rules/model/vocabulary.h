#pragma once

#include <string>
#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/rules/model/options.h"

namespace tempolearn::rules {

/// Ids and free text are `label`s: rules may ask whether two are the same, but never name one.
TEMPOLEARN_ENUM(AttributeType, category, number, label)

/// How a model reads a stream.
struct RuleVocabulary {
  /// Actions and categories, sorted. Rules refer to one by its index, so values of different attributes can be equal.
  std::vector<std::string> names;
  /// Attribute 0 is the action.
  std::vector<std::string> attributes;
  std::vector<AttributeType> types;
  /// The attributes that make up an outcome, starting with 0.
  std::vector<int> outputs;
  /// None, or the attributes that hold x and y.
  std::vector<int> position;
  /// Empty where every action is a target.
  std::vector<std::string> targets;
  /// The actions that never lasted in training, in rising order. kNone comes first if that is all of them.
  std::vector<int> instants;
  bool silence = false;
  bool ends = false;
  bool dates = false;
  int horizon = 1;
  TEMPOLEARN_FIELDS(names, attributes, types, outputs, position, targets, instants, silence, ends, dates, horizon)

  int width() const { return static_cast<int>(attributes.size()); }
  bool isNumeric(int attribute) const { return types[attribute] == AttributeType::number; }
};

/// Decides from the training data what each attribute is, and which are worth predicting.
RuleVocabulary chooseVocabulary(const Dataset& dataset, const RuleOptions& options);

/// The place of a name in a list, or kNone.
int indexOf(const std::vector<std::string>& names, const std::string& name);

/// Sorts bytewise and drops repeats.
void sortNames(std::vector<std::string>& names);

}  // namespace tempolearn::rules
