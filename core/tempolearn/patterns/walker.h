// Visits patterns depth first, with their visible spans. Mining and feature extraction differ only in the visitor.
//
// A family is the patterns that extend one parent by one interval. Two instances of members that share their parent's
// instance join into an instance of a longer pattern (as in SPADE: Zaki, 2001), which is named by the second member and
// one relation. So a pattern of any size has a small integer key, only one relation is computed for each instance, and
// no pattern is tried unless both patterns that it joins were kept. The last level stores no instances.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/data/allen.h"
#include "tempolearn/patterns/span_unions.h"
#include "tempolearn/patterns/window.h"

namespace tempolearn {

/// The key of a single action is that action. Any other pattern is its parent, joined with a member of the parent's
/// family whose last interval comes later.
struct JoinKey {
  static int of(int member, Relation relation) { return member * kForwardRelationCount + static_cast<int>(relation); }
  static int member(int key) { return key / kForwardRelationCount; }
  static int relation(int key) { return key % kForwardRelationCount; }
};

class PatternVisitor {
 public:
  virtual ~PatternVisitor() = default;

  /// Whether to extend this member of the latest family of this size. Size 0 is the empty pattern.
  virtual bool enter(int size, int member, int keyCount) = 0;
  /// Drains the extensions that one recording has. Recordings come in order.
  virtual void see(int recording, SpanUnions& unions) = 0;
  /// How many of the recordings that are left to see before asking again. 0 passes over them all.
  virtual int worthSeeing(int recordingsLeft) { return recordingsLeft; }
  /// After the last recording: the keys of the members of the next family, or none to go no deeper.
  virtual std::span<const int> choose(int size) = 0;
};

class Walker {
 public:
  /// The timeline, the windows and the visitor must outlive this.
  Walker(const Timeline& timeline, std::span<const Window> windows, Visibility visibility, PatternVisitor& visitor,
         int maxMegabytes, std::string_view stage);

  Job<> walkAll();
  /// Visits the single actions, and returns how many the visitor chose.
  Job<int> start();
  /// Visits what extends the members from `first` up to `last` of the latest family of this size.
  Job<> extend(int size, int first, int last);

 private:
  struct Instance {
    int lastInterval;
    int member;
    /// Where the instances that share this one's parent instance end. They are in order of their last interval.
    int runEnd;
    /// The interval that ends first.
    int endsFirst;
  };

  struct Family {
    std::vector<Instance> instances;
    /// Only where the visibility needs more than `endsFirst`.
    std::vector<Extent> extents;
    /// Member m can be extended from the instances joinable[offsets[m]] up to joinable[offsets[m + 1]].
    std::vector<int> offsets, joinable;

    int memberCount() const { return static_cast<int>(offsets.size()) - 1; }
    void resize(std::size_t count, Visibility visibility);
  };

  template <Visibility visibility, class Found>
  [[gnu::always_inline]] inline void join(const Family& family, int at, const Window& window, const Found& found);
  /// These work on the instances until a step is over, and return those left. `measure` also stops when it has
  /// counted `recordings` down to 0.
  template <Visibility visibility>
  std::span<const int> measure(const Family& family, std::span<const int> instances, int& recordings);
  template <Visibility visibility>
  std::span<const int> collect(const Family& family, std::span<const int> instances, Family& next);

  int recordingOf(const Family& family, int at) const { return timeline_.recording[family.instances[at].lastInterval]; }
  int countRecordings(const Family& family, std::span<const int> instances) const;
  void report(int recording);
  Family& openFamily(int size, std::span<const int> keys, int keyCount);
  void closeFamily(Family& family, std::span<const int> keys);
  void requireFewJoins(const Family& family) const;
  bool isStepOver();

  const Timeline& timeline_;
  std::span<const Window> windows_;
  Visibility visibility_;
  PatternVisitor& visitor_;
  int maxMegabytes_;
  std::string_view stage_;

  /// By size - 1.
  std::vector<Family> families_;
  SpanUnions unions_;
  std::vector<int> memberOfKey_;
  std::size_t work_ = 0;
};

}  // namespace tempolearn
