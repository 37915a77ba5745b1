#include "tempolearn/segmentation/model/segmenter.h"

#include "tempolearn/segmentation/model/annotation.h"
#include "tempolearn/segmentation/model/segment_writer.h"

namespace tempolearn::segmentation {

Segmenter::Segmenter(SegmenterModel model) : model_(std::move(model)) {
  checkModel(model_);
}

WindowReader Segmenter::readerOf(const Dataset& stream, const StreamSegment& span, bool live) const {
  const StreamFeatures& features = model_.features;
  return {features, changesOf(stream, span.recording, features.numbersOf(stream)),
          slicesOf(span.start, span.end, features.slice), !live};
}

Job<Segments> Segmenter::segment(const Dataset& stream, bool live) const {
  Segments extents;
  for (int recording = 0; recording < stream.recordingCount(); ++recording) {
    const StreamSegment extent = extentOf(stream, recording);
    if (extent.start <= extent.end) extents.push_back(extent);
  }
  return segmentSpans(stream, std::move(extents), live);
}

Job<Segments> Segmenter::segmentSpans(const Dataset& stream, Segments spans, bool live) const {
  Segments segments;
  const auto count = static_cast<double>(spans.size());
  for (int at = 0; at < count; ++at) {
    WindowReader reader = readerOf(stream, spans[at], live);
    while (!reader.prepare()) co_yield Progress{"segmenting", at / count};
    SegmentWriter writer(model_, live, spans[at].recording, spans[at].start);
    while (!reader.isDone()) {
      co_yield Progress{"segmenting", (at + reader.fraction()) / count};
      const SliceRange window = reader.window();
      writer.add(SpanTable(window, reader.take()), segments);
    }
    writer.finish(spans[at].end, segments);
  }
  co_return segments;
}

}  // namespace tempolearn::segmentation
