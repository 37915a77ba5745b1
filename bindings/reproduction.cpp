#include "tempolearn/study/reproduction.h"
#include "bindings/support/expose.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(reproduction) {
  exposeConstructor<ReproductionPlan, ReproduceOptions>("createReproductionPlan");
  expose<&ReproductionPlan::options>("reproductionOptions");
  expose<&ReproductionPlan::unitCount>("countReproductionUnits");
  expose<&ReproductionPlan::runUnit>("runReproductionUnit");
}

}  // namespace tempolearn::bindings
