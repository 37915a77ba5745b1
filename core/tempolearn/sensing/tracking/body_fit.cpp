#include "tempolearn/sensing/tracking/body_fit.h"

#include <cmath>

namespace tempolearn::tracking {
namespace {

/// A body is sampled on a grid. These are the chances that it covers each column, and each row, of its box.
constexpr std::array<float, 7> kColumnCover = {0.45F, 0.8F, 0.95F, 1, 0.95F, 0.8F, 0.45F};
constexpr std::array<float, 16> kRowCover = {0.4F, 0.6F, 0.85F, 1,     1,    1,    1,    1,
                                             1,    1,    0.9F,  0.85F, 0.8F, 0.7F, 0.6F, 0.45F};
constexpr int kColumns = kColumnCover.size();
constexpr int kRows = kRowCover.size();

/// The density of foreground that is nobody.
constexpr double kClutter = 0.06;
/// The chance that a covered pixel shows as foreground.
constexpr double kDetection = 0.7;
/// Neighbouring samples err together, so the whole grid counts as this many independent ones.
constexpr double kIndependentSamples = 9;
/// The share of an appearance that is left to any grey level.
constexpr double kUnlikeShare = 0.15;
/// Behind an obstacle, a body is judged as if at least this share of it could show.
constexpr double kLeastExposed = 0.5;
/// The shares of a box's width and height that its person surely covers.
constexpr double kTrunkWidth = 0.8;
constexpr double kTrunkHeight = 0.7;

int bandOf(int row) {
  return row * Appearance::kBands / kRows;
}

}  // namespace

Appearance::Appearance() {
  for (auto& band : density) band.fill(1);
}

double Appearance::likenessTo(const Appearance& other) const {
  double sum = 0;
  for (int band = 0; band < kBands; ++band) {
    for (int bin = 0; bin < kBins; ++bin) sum += std::sqrt(density[band][bin] * other.density[band][bin]);
  }
  return sum / (kBands * kBins);
}

BodyFitter::BodyFitter(int width, int height) : explained_(width, height), exposure_(width, height) {
  forgetObstacles();
}

void BodyFitter::forgetObstacles() {
  std::ranges::fill(exposure_.pixels, 1.0F);
}

void BodyFitter::look(const ByteImage& frame, const ByteImage& foreground, double brightness) {
  frame_ = &frame;
  foreground_ = &foreground;
  // Levels are relative to the light, and finer among the dark ones that most clothes have.
  const double white = std::min(255.0, 2 * brightness);
  for (int level = 0; level < binOf_.size(); ++level) {
    binOf_[level] = std::min(Appearance::kBins - 1, static_cast<int>(Appearance::kBins * std::sqrt(level / white)));
  }
  removeAll();
}

void BodyFitter::removeAll() {
  std::ranges::fill(explained_.pixels, 0.0F);
}

void BodyFitter::place(const Box& box, const Appearance& appearance, double weight) {
  const PixelRange range = box.pixels(explained_.width, explained_.height);
  const auto cellOf = [](int pixel, double edge, double side, int cells) {
    return std::clamp(static_cast<int>((pixel + 0.5 - edge) / side * cells), 0, cells - 1);
  };
  std::vector<float> across;
  for (int x = range.left; x < range.right; ++x) {
    across.push_back(static_cast<float>(weight) * kColumnCover[cellOf(x, box.left(), box.width, kColumns)]);
  }
  for (int y = range.top; y < range.bottom; ++y) {
    const int row = cellOf(y, box.top(), box.height, kRows);
    const auto& density = appearance.density[bandOf(row)];
    for (int x = range.left; x < range.right; ++x) {
      explained_.at(x, y) += across[x - range.left] * kRowCover[row] * density[binOf_[frame_->at(x, y)]];
    }
  }
}

/// Calls visit(pixel, band, cover) for the points of the grid that are within the frame.
template <class Visit>
void BodyFitter::sample(const Box& box, const Visit& visit) const {
  std::array<int, kColumns> columns;
  for (int column = 0; column < kColumns; ++column) {
    columns[column] = static_cast<int>(std::floor(box.left() + (column + 0.5) * box.width / kColumns));
  }
  for (int row = 0; row < kRows; ++row) {
    const int y = static_cast<int>(std::floor(box.top() + (row + 0.5) * box.height / kRows));
    if (y < 0 || y >= frame_->height) continue;
    for (int column = 0; column < kColumns; ++column) {
      const int x = columns[column];
      if (x >= 0 && x < frame_->width) visit(y * frame_->width + x, bandOf(row), kColumnCover[column] * kRowCover[row]);
    }
  }
}

// Of the frame with this person in the box, against the frame without them.
double BodyFitter::logLikelihoodRatio(const Box& box, const Appearance& appearance) const {
  double ratio = 1;
  sample(box, [&](int pixel, int band, float cover) {
    if (foreground_->pixels[pixel] == 0) {
      ratio *= 1 - kDetection * cover * exposure_.pixels[pixel];
    } else {
      ratio *=
          1 + cover * appearance.density[band][binOf_[frame_->pixels[pixel]]] / (kClutter + explained_.pixels[pixel]);
    }
  });
  return std::log(ratio) * kIndependentSamples / (kColumns * kRows);
}

// A coarse grid over all likely places, then ever finer ones around the best.
Box BodyFitter::fit(const Box& expected, double variance, const Appearance& appearance) const {
  Box best = expected;
  double bestScore = logLikelihoodRatio(best, appearance);
  const auto search = [&](double stepX, double stepY, double radius) {
    const Box centre = best;
    const int across = std::max(1, static_cast<int>(radius / stepX));
    const int down = std::max(1, static_cast<int>(radius / stepY));
    for (int row = -down; row <= down; ++row) {
      for (int column = -across; column <= across; ++column) {
        const Box box = {centre.x + column * stepX, centre.y + row * stepY, centre.width, centre.height};
        const double distance = box.distanceTo(expected);
        const double score = logLikelihoodRatio(box, appearance) - distance * distance / (2 * variance);
        if (score <= bestScore) continue;
        bestScore = score;
        best = box;
      }
    }
  };
  search(expected.width / 3, expected.height / 5, std::min(3.5 * std::sqrt(variance), 2 * expected.size()));
  for (const int parts : {2, 4, 8}) search(expected.width / (3 * parts), expected.height / (5 * parts), 0);
  return best;
}

Visibility BodyFitter::visibility(const Box& box) const {
  double whole = 0, exposed = 0, foreground = 0, own = 0;
  sample(box, [&](int pixel, int /*band*/, float cover) {
    whole += cover;
    exposed += cover * (foreground_->pixels[pixel] == 0 ? exposure_.pixels[pixel] : 1);
    if (foreground_->pixels[pixel] == 0) return;
    foreground += cover;
    if (explained_.pixels[pixel] == 0) own += cover;
  });
  if (whole == 0) return {};
  return {(foreground + whole - exposed) / whole, own / std::max(exposed, kLeastExposed * whole)};
}

void BodyFitter::learnObstacles(const Box& box, double rate) {
  const PixelRange trunk = box.scaled(kTrunkWidth, kTrunkHeight).pixels(exposure_.width, exposure_.height);
  for (int y = trunk.top; y < trunk.bottom; ++y) {
    for (int x = trunk.left; x < trunk.right; ++x) {
      float& exposure = exposure_.at(x, y);
      exposure = foreground_->at(x, y) != 0 ? 1 : std::max(0.01F, exposure * static_cast<float>(1 - rate));
    }
  }
}

void BodyFitter::learn(const Box& box, double rate, Appearance& appearance) const {
  constexpr int kLastBin = Appearance::kBins - 1;
  std::array<std::array<double, Appearance::kBins>, Appearance::kBands> counts = {};
  std::array<double, Appearance::kBands> totals = {};
  sample(box, [&](int pixel, int band, float cover) {
    if (foreground_->pixels[pixel] == 0) return;
    const int bin = binOf_[frame_->pixels[pixel]];
    for (const int near : {bin - 1, bin, bin, bin + 1}) counts[band][std::clamp(near, 0, kLastBin)] += cover / 4;
    totals[band] += cover;
  });
  rate = std::max(rate, 1 / ++appearance.framesLearnt);
  for (int band = 0; band < Appearance::kBands; ++band) {
    if (totals[band] < 1) continue;
    for (int bin = 0; bin <= kLastBin; ++bin) {
      const double seen = kUnlikeShare + (1 - kUnlikeShare) * Appearance::kBins * counts[band][bin] / totals[band];
      appearance.density[band][bin] += static_cast<float>(rate * (seen - appearance.density[band][bin]));
    }
  }
}

}  // namespace tempolearn::tracking
