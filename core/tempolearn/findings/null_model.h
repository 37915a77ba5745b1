// Copies of a dataset in which the actions have nothing to do with one another, and all else is as it was: the rules of
// the coding, the sessions, the level of activity, each interval's length and the grid of the times.
//
// Two questions need two kinds of copy. Whether streams are timed against each other is asked by rotating each in time,
// which keeps whatever order it has. Whether a sequence has an order is asked by reordering it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/findings/coding_scheme.h"
#include "tempolearn/findings/track.h"
#include "tempolearn/patterns/pattern.h"

namespace tempolearn {

enum class CopyKind : std::uint8_t { rotated, reordered };
inline constexpr std::array kCopyKinds = {CopyKind::rotated, CopyKind::reordered};

struct NullSettings {
  /// Whether to read the rules of the coding from the data. Otherwise each action is a stream of its own.
  bool keepScheme = true;
  double tolerance = 0;
  /// How far apart the intervals that are tested together can be, in the data's unit of time.
  double window = 0;
  /// Intervals at the ends of a session say where it starts and ends, so a test must leave them there. An estimate of
  /// what rates alone give must not, or in a short recording nothing would move.
  bool pinsEnds = true;
  int seed = 1;
};

Option keepSchemeOption(bool& keepScheme);

/// What a null model kept.
struct NullSummary {
  std::vector<ActionStream> streams;
  /// The actions that label the same intervals as others do.
  std::vector<int> twins;
  /// How many silences within recordings were taken for breaks in observing.
  int breaks = 0;
  /// If the level of activity was kept: the median length of the blocks in which it was.
  std::optional<double> blockLength;
  TEMPOLEARN_FIELDS(streams, twins, breaks, blockLength)
};

std::vector<int> actionsOf(PatternCodes pattern);

class NullModel {
 public:
  /// The dataset must outlive the model.
  static Job<NullModel> fit(const Dataset& dataset, NullSettings settings);

  const GriddedTimeline& data() const { return data_; }
  const CodingScheme& scheme() const { return scheme_; }
  NullSummary summary() const;

  /// The kind of copy that tests how these actions lie against each other. There is none if the coding decides that,
  /// or if they are all one action whose rhythm the copies keep.
  std::optional<CopyKind> kindFor(std::span<const int> actions) const;
  /// Whether any actions call for this kind.
  bool needs(CopyKind kind) const;

  /// For each interval, by how many steps it moves in this copy. Copy 0 is the data.
  std::vector<double> shifts(CopyKind kind, int index) const;
  Job<Dataset> copy(CopyKind kind, int index) const;

 private:
  /// A way to move the bouts from `first` up to `last`.
  template <class Move>
  struct Track {
    int first, last;
    Move move;
  };

  NullModel(GriddedTimeline data, int seed);

  bool isReordered(int stream) const;
  void addStream(int stream, std::span<const int> intervals, std::span<const Session> sessions, Random& random);
  void addBouts(std::span<const int> intervals, double slack);
  void freeEnds(Session& session) const;
  void addRotations(int first, const Session& frame, double margin);

  int seed_;
  GriddedTimeline data_;
  std::vector<Session> sessions_;
  /// How often a subject came after a long silence of its own.
  int absences_ = 0;
  CodingScheme scheme_;
  RepeatBans bans_;
  std::vector<Bout> bouts_;
  /// For each interval.
  std::vector<int> boutOf_;
  /// The intervals of dependent streams, each after its host.
  std::vector<int> dependants_;
  std::vector<Track<Rotation>> rotations_;
  std::vector<Track<Reordering>> reorderings_;
};

}  // namespace tempolearn
