#include "tempolearn/simulation/table_builder.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/options.h"

namespace tempolearn {
namespace {

int indexAmong(std::vector<std::string>& names, std::string_view name) {
  const auto index = std::ranges::find(names, name) - names.begin();
  if (index == names.size()) names.emplace_back(name);
  return static_cast<int>(index);
}

}  // namespace

void TableBuilder::beginRecording(std::string name, std::string_view label, std::string_view group) {
  table_.recordings.push_back(std::move(name));
  table_.label.push_back(indexAmong(table_.labels, label));
  table_.group.push_back(indexAmong(table_.groups, group));
}

void TableBuilder::add(std::string_view action, double start, double end) {
  if (table_.recordings.empty()) table_.recordings.emplace_back();
  table_.recording.push_back(table_.recordingCount() - 1);
  table_.action.push_back(indexAmong(table_.actions, action));
  table_.start.push_back(std::round(start * ticksPerSecond_) / ticksPerSecond_);
  table_.end.push_back(std::round(end * ticksPerSecond_) / ticksPerSecond_);
}

void TableBuilder::describe(std::string_view attribute, std::string_view category) {
  const auto found = std::ranges::find(table_.attributes, attribute, &Attribute::name);
  Attribute& column = found == table_.attributes.end() ? table_.attributes.emplace_back() : *found;
  column.name = attribute;
  column.values.resize(table_.intervalCount(), kMissing);
  column.values.back() = indexAmong(column.categories, category);
}

IntervalTable TableBuilder::finish() {
  for (Attribute& column : table_.attributes) column.values.resize(table_.intervalCount(), kMissing);
  return std::move(table_);
}

}  // namespace tempolearn
