#include "tempolearn/common/lists.h"

#include <numeric>

namespace tempolearn {

std::vector<int> indicesBelow(std::size_t count) {
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

}  // namespace tempolearn
