#include "tempolearn/segmentation/model/segmenter.h"

#include "tempolearn/data/live_history.h"
#include "tempolearn/segmentation/model/live_decoder.h"
#include "tempolearn/segmentation/model/viterbi_decoder.h"

namespace tempolearn::segmentation {

Segmenter::Segmenter(SegmenterModel model) : model_(std::move(model)) {
  checkModel(model_);
}

WindowReader Segmenter::readerOf(const Dataset& stream, const LabelledSpan& span, bool live) const {
  const SegmenterFeatures& features = model_.features;
  return {features, changesOf(stream, span.recording, features.numbersOf(stream)),
          slicesOf(span.start, span.end, features.slice), !live};
}

Job<Segments> Segmenter::segment(const Dataset& stream, bool live) const {
  if (!stream.dates && !stream.start.empty() && model_.features.usesTimeOfDay()) requireDate(stream.start[0]);
  Segments extents;
  for (int recording = 0; recording < stream.recordingCount(); ++recording) {
    const LabelledSpan extent = extentOf(stream, recording);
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
    ViterbiDecoder viterbi(model_, spans[at].start);
    LiveDecoder liveDecoder{.start = spans[at].start};
    const std::size_t first = segments.size();
    while (!reader.isDone()) {
      co_yield Progress{"segmenting", (at + reader.fraction()) / count};
      const SliceRange window = reader.window();
      const SpanTable table(window, reader.take());
      live ? liveDecoder.add(model_, table, segments) : viterbi.add(table, segments);
    }
    live ? segments.push_back(liveDecoder.current(spans[at].end)) : viterbi.finish(spans[at].end, segments);
    for (LabelledSpan& segment : std::span(segments).subspan(first)) segment.recording = spans[at].recording;
  }
  co_return segments;
}

}  // namespace tempolearn::segmentation
