#include "tempolearn/sensing/tracking/blobs.h"

namespace tempolearn::tracking {

void Blob::add(const PixelRun& run) {
  const Box box = Box::between(run.from, run.y, run.to, run.y + 1);
  bounds = runs.empty() ? box : bounds.joinedWith(box);
  area += run.to - run.from;
  runs.push_back(run);
}

void Blob::add(const Blob& other) {
  for (const PixelRun& run : other.runs) add(run);
}

double Blob::areaIn(const Box& box) const {
  if (bounds.clippedTo(box).area() == 0) return 0;
  double inside = 0;
  for (const PixelRun& run : runs) inside += Box::between(run.from, run.y, run.to, run.y + 1).clippedTo(box).area();
  return inside;
}

Box Blob::body() const {
  constexpr double kThinShare = 0.3;
  const int left = static_cast<int>(bounds.left());
  std::vector<int> heights(static_cast<int>(bounds.width));
  for (const PixelRun& run : runs) {
    for (int x = run.from; x < run.to; ++x) ++heights[x - left];
  }
  const double least = kThinShare * std::ranges::max(heights);
  int from = 0;
  int to = static_cast<int>(heights.size());
  while (heights[from] < least) ++from;
  while (heights[to - 1] < least) --to;
  Blob kept;
  for (const PixelRun& run : runs) {
    const PixelRun part = {run.y, std::max(run.from, left + from), std::min(run.to, left + to)};
    if (part.from < part.to) kept.add(part);
  }
  return kept.bounds;
}

std::vector<Blob> findBlobs(const PixelMask& mask) {
  std::vector<PixelRun> runs;
  std::vector<int> parent;
  const auto rootOf = [&](int run) {
    while (parent[run] != run) run = parent[run] = parent[parent[run]];
    return run;
  };
  int above = 0;
  for (int y = 0; y < mask.height(); ++y) {
    const int rowStart = static_cast<int>(runs.size());
    for (int x = mask.find(true, 0, y); x < mask.width(); x = mask.find(true, runs.back().to, y)) {
      const int run = static_cast<int>(runs.size());
      runs.push_back({y, x, mask.find(false, x, y)});
      parent.push_back(run);
      while (above < rowStart && runs[above].to < x) ++above;
      for (int other = above; other < rowStart && runs[other].from <= runs[run].to; ++other) {
        const int first = rootOf(other);
        const int second = rootOf(run);
        parent[std::max(first, second)] = std::min(first, second);
      }
    }
    above = rowStart;
  }
  std::vector<Blob> blobs;
  std::vector<int> blobOf(runs.size());
  for (int run = 0; run < runs.size(); ++run) {
    if (parent[run] == run) {
      blobOf[run] = static_cast<int>(blobs.size());
      blobs.emplace_back();
    }
    blobs[blobOf[rootOf(run)]].add(runs[run]);
  }
  return blobs;
}

}  // namespace tempolearn::tracking
