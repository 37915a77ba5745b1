#include "bindings/support/expose.h"
#include "tempolearn/common/order.h"
#include "tempolearn/patterns/features.h"
#include "tempolearn/patterns/levels.h"
#include "tempolearn/patterns/miner.h"
#include "tempolearn/patterns/occurrences.h"
#include "tempolearn/patterns/written_pattern.h"

namespace tempolearn::bindings {

namespace {

std::vector<int> orderOfValues(const std::vector<double>& values) {
  return ascendingOrder(values);
}

}  // namespace

EMSCRIPTEN_BINDINGS(patterns) {
  expose<&minePatterns>("minePatterns");
  exposeConstructor<Miner, const Dataset&, MiningOptions>("createMiner");
  expose<&Miner::unitCount>("miningUnitCount");
  expose<&Miner::unitsShare>("miningUnitsShare");
  expose<&Miner::unit>("mineUnit");
  expose<&Miner::merge>("mergeMinedParts");
  expose<&examineLevel>("examineLevel");
  expose<&extractColumns>("extractColumns");
  expose<&transposed>("transposed");
  expose<&orderOfValues>("ascendingOrder");
  expose<&spaceOfPattern>("spaceOfPattern");
  expose<&searchOccurrences>("searchOccurrences");
}

}  // namespace tempolearn::bindings
