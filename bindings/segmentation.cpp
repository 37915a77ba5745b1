#include "bindings/support/expose.h"
#include "tempolearn/segmentation/training/stream_validation.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(segmentation) {
  using namespace segmentation;
  expose<&trainSegmenter>("trainSegmenter");
  expose<&scoreSegments>("scoreSegments");

  exposeConstructor<StreamValidation, Dataset, Dataset, StreamValidationOptions>("planStreamValidation");
  expose<&StreamValidation::foldCount>("streamFoldCount");
  expose<&StreamValidation::testFold>("testStreamFold");
  expose<&StreamValidation::score>("scoreStreamFolds");
}

}  // namespace tempolearn::bindings
