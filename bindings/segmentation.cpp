#include "bindings/support/expose.h"
#include "tempolearn/segmentation/training/segmenter_validation.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(segmentation) {
  using namespace segmentation;
  expose<&trainSegmenter>("trainSegmenter");
  expose<&scoreSegments>("scoreSegments");

  exposeConstructor<SegmenterValidation, Dataset, Dataset, StreamValidationOptions>("planSegmenterValidation");
  expose<&SegmenterValidation::foldCount>("segmenterFoldCount");
  expose<&SegmenterValidation::testFold>("testSegmenterFold");
  expose<&SegmenterValidation::score>("scoreSegmenterFolds");
}

}  // namespace tempolearn::bindings
