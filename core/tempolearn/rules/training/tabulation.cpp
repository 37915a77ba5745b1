#include "tempolearn/rules/training/tabulation.h"

#include <algorithm>
#include <array>

#include "tempolearn/rules/model/ranking.h"

namespace tempolearn::rules {
namespace {

constexpr int kMostTablePoints = 200;
constexpr int kMostTableQuantities = 64;
/// The most bins of a quantity in a table, and the most outcomes that it tells apart.
constexpr int kTableSide = 8;
/// What a nat of description is worth in points that a table gets right.
constexpr double kHitsPerNat = 0.3;

/// A quantity's bins at the table's points.
struct TableColumn {
  int quantity = 0;
  std::vector<std::uint8_t> bins;
};

struct Contingency {
  std::array<std::uint8_t, kTableSide * kTableSide> leads{}, leaders{};
  /// The points that the cells' commonest outcomes get right, less the one that each cell is given.
  int hits = 0;

  Contingency(const TableColumn& rows, const TableColumn& columns, std::span<const int> classes) {
    std::array<std::array<std::uint8_t, kTableSide>, kTableSide * kTableSide> counts{};
    for (std::size_t at = 0; at < classes.size(); ++at) {
      const int cell = rows.bins[at] * kTableSide + columns.bins[at];
      if (++counts[cell][classes[at]] <= leads[cell]) continue;
      hits += leads[cell]++ > 0;
      leaders[cell] = classes[at];
    }
  }
};

std::vector<TableColumn> columnsAt(const Pool& pool, std::span<const int> points) {
  std::vector<TableColumn> columns;
  for (int index = 0; index < pool.quantities.size() && columns.size() < kMostTableQuantities; ++index) {
    const PoolQuantity& quantity = pool.quantities[index];
    if (quantity.scale.values.empty() || quantity.scale.binCount() > kTableSide) continue;
    TableColumn column{index};
    for (const int point : points) column.bins.push_back(quantity.bins[point]);
    const std::size_t alike = std::ranges::count(column.bins, column.bins[points.size() / 2]);
    if (10 * alike < 9 * points.size()) columns.push_back(std::move(column));
  }
  return columns;
}

/// The outcome at each point as its rank by frequency, with the rarest taken as one.
std::vector<int> classesAt(const Pool& pool, std::span<const int> points) {
  std::vector<double> counts(pool.outcomeCount);
  for (const int point : points) ++counts[pool.examples.outcomes[point]];
  const std::vector<int> commonest = largestFirst(counts, kTableSide - 1);
  std::vector<int> classes;
  for (const int point : points) {
    classes.push_back(
        static_cast<int>(std::ranges::find(commonest, pool.examples.outcomes[point]) - commonest.begin()));
  }
  return classes;
}

}  // namespace

std::vector<Conjunction> tabulate(const Pool& pool, std::span<const int> points) {
  points = points.first(std::min<std::size_t>(points.size(), kMostTablePoints));
  const std::vector<TableColumn> columns = columnsAt(pool, points);
  const std::vector<int> classes = classesAt(pool, points);
  const auto costOf = [&](const TableColumn& column) { return pool.quantities[column.quantity].phrase.cost; };
  std::array<const TableColumn*, 2> best{};
  double bestWorth = static_cast<double>(std::ranges::count(classes, 0));
  for (const TableColumn& second : columns) {
    for (const TableColumn* first = columns.data(); first != &second; ++first) {
      const double worth = Contingency(*first, second, classes).hits - kHitsPerNat * (costOf(*first) + costOf(second));
      if (worth <= bestWorth) continue;
      bestWorth = worth;
      best = {first, &second};
    }
  }
  std::vector<Conjunction> cells;
  if (best[0] == nullptr) return cells;
  const Contingency table(*best[0], *best[1], classes);
  for (int leader = 1; leader < kTableSide; ++leader) {
    for (int cell = 0; cell < table.leaders.size(); ++cell) {
      const std::optional<PoolTest> row = pool.testFor(best[0]->quantity, cell / kTableSide);
      const std::optional<PoolTest> column = pool.testFor(best[1]->quantity, cell % kTableSide);
      if (table.leaders[cell] != leader || !row || !column) continue;
      cells.emplace_back().add(*row);
      cells.back().add(*column);
    }
  }
  return cells;
}

}  // namespace tempolearn::rules
