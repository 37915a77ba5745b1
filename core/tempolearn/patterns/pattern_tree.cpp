#include "tempolearn/patterns/pattern_tree.h"

#include "tempolearn/common/random.h"
#include "tempolearn/patterns/walker.h"

namespace tempolearn {
namespace {

/// Numbers each distinct (parent, key) as it is first met.
class NodeTable {
 public:
  struct Node {
    int parent = 0, key = 0;
    /// Its place among its parent's children.
    int member = 0;
    int childCount = 0;
    int pattern = -1;
  };

  std::vector<Node> nodes{1};

  int child(int parent, int key) {
    int& slot = slotFor(parent, key);
    if (slot > 0) return slot;
    const int node = slot = static_cast<int>(nodes.size());
    const int member = nodes[parent].childCount++;
    nodes.push_back({parent, key, member});
    if (2 * nodes.size() > slots_.size()) {
      slots_.assign(4 * slots_.size(), 0);
      for (int each = 1; each <= node; ++each) slotFor(nodes[each].parent, nodes[each].key) = each;
    }
    return node;
  }

 private:
  int& slotFor(int parent, int key) {
    for (std::uint64_t at = mixBits((static_cast<std::uint64_t>(parent) << 32) + key);; ++at) {
      int& slot = slots_[at & (slots_.size() - 1)];
      if (slot == 0 || (nodes[slot].parent == parent && nodes[slot].key == key)) return slot;
    }
  }

  std::vector<int> slots_ = std::vector<int>(64);
};

}  // namespace

PatternTree::PatternTree(const PatternList& patterns) {
  NodeTable table;
  // After `shared` rounds, row[at] is the node of the pattern's first `shared` actions followed by the one at `at`.
  std::vector<int> row(kLargestPattern);
  for (int index = 0; index < patterns.count(); ++index) {
    const PatternCodes pattern = patterns[index];
    const int size = pattern.size();
    for (int at = 0; at < size; ++at) row[at] = table.child(0, pattern.action(at));
    for (int shared = 0; shared + 1 < size; ++shared) {
      for (int at = shared + 1; at < size; ++at) {
        row[at] = table.child(row[shared], JoinKey::of(table.nodes[row[at]].member, pattern.relation(shared, at)));
      }
    }
    table.nodes[row[size - 1]].pattern = index;
  }

  const int count = static_cast<int>(table.nodes.size());
  offsets_.assign(1, 0);
  for (const NodeTable::Node& node : table.nodes) offsets_.push_back(offsets_.back() + node.childCount);
  keys_ = nodes_ = patterns_ = std::vector<int>(count);
  hasGrandchildren_.resize(count);
  for (int index = 1; index < count; ++index) {
    const NodeTable::Node& node = table.nodes[index];
    const int at = offsets_[node.parent] + node.member;
    keys_[at] = node.key;
    nodes_[at] = index;
    patterns_[at] = node.pattern;
    if (node.childCount > 0) hasGrandchildren_[node.parent] = true;
  }
}

}  // namespace tempolearn
