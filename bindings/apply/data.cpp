#include "bindings/support/expose.h"
#include "tempolearn/data/allen.h"
#include "tempolearn/data/dataset.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(data) {
  expose<&buildDataset>("buildDataset");
  expose<&relationOf>("relationOf");
}

}  // namespace tempolearn::bindings
