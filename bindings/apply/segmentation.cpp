#include "bindings/support/expose.h"
#include "tempolearn/segmentation/model/contributions.h"
#include "tempolearn/segmentation/model/live_segmenter.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(applySegmentation) {
  using namespace segmentation;
  exposeConstructor<Segmenter, SegmenterModel>("openSegmenter");
  expose<&Segmenter::segment>("segmentStream");
  expose<&explainSegments>("explainSegments");
  exposeConstructor<LiveSegmenter, const Segmenter&, LiveOptions, std::optional<LiveSegmenterState>>(
      "createLiveSegmenter");
  expose<&LiveSegmenter::feed>("feedSegmenter");
  expose<&LiveSegmenter::state>("liveSegmenterState");
  expose<&LiveSegmenter::advance>("advanceSegmenter");
}

}  // namespace tempolearn::bindings
