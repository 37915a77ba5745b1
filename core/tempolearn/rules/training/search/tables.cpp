#include "tempolearn/rules/training/search/tables.h"

#include <cmath>
#include <cstdint>
#include <utility>

#include "tempolearn/common/order.h"
#include "tempolearn/rules/training/search/tuning.h"

namespace tempolearn::rules {
namespace {

/// The cheapest features that name one of a few values of an attribute.
std::vector<std::uint16_t> tableAxes(Features& features) {
  std::vector<std::uint16_t> axes;
  for (int index = 0; index < features.plainCount() && axes.size() < kTableFeatures; ++index) {
    const RuleNode& leaf = features.grammar().phrases[index].leaf;
    if (leaf.type != RuleNodeType::attribute || leaf.attribute == 0) continue;
    const Feature& feature = features[index];
    if (!feature.bins.empty() && !feature.binner.values.empty() && feature.binner.values.size() <= kTableValues)
      axes.push_back(static_cast<std::uint16_t>(index));
  }
  return axes;
}

/// The deviance of the counts in the table's cells from what the model expects, less a nat for each count.
double tableSaving(const Feature& rows, const Feature& columns, const Residuals& residuals) {
  const int classes = 4 * residuals.quads, width = columns.binner.binCount();
  std::vector<double> observed(static_cast<std::size_t>(rows.binner.binCount()) * width * classes);
  std::vector<double> expected(observed.size());
  for (int point = 0; point < residuals.observed.size(); ++point) {
    const int first = (rows.bins[point] * width + columns.bins[point]) * classes;
    ++observed[first + residuals.observed[point]];
    for (int of = 0; of < classes; ++of) expected[first + of] += residuals.probability(point, of);
  }
  double saving = 0;
  for (std::size_t at = 0; at < observed.size(); ++at) {
    if (observed[at] > 0) saving += observed[at] * std::log(observed[at] / expected[at]) - 1;
  }
  return saving;
}

}  // namespace

std::vector<std::vector<Condition>> likeliestTables(Features& features, const Residuals& residuals) {
  const std::vector<std::uint16_t> axes = tableAxes(features);
  std::vector<std::pair<std::uint16_t, std::uint16_t>> pairs;
  std::vector<double> savings;
  for (std::size_t second = 0; second < axes.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      pairs.emplace_back(axes[first], axes[second]);
      savings.push_back(tableSaving(features[axes[first]], features[axes[second]], residuals));
    }
  }
  std::vector<std::vector<Condition>> tables;
  for (const int pair : largestFirst(savings, kTriedTables)) {
    const auto [rows, columns] = pairs[pair];
    std::vector<Condition>& cells = tables.emplace_back();
    for (int row = 1; row <= features[rows].binner.values.size(); ++row) {
      for (int column = 1; column <= features[columns].binner.values.size(); ++column) {
        cells.push_back(Condition()
                            .with({rows, static_cast<std::uint16_t>(row)})
                            .with({columns, static_cast<std::uint16_t>(column)}));
      }
    }
  }
  return tables;
}

}  // namespace tempolearn::rules
