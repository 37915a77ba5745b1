#include "tempolearn/patterns/walker.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/patterns/pattern.h"

namespace tempolearn {
namespace {

// Counted in instances, each of which takes some nanoseconds.
constexpr std::size_t kWorkPerStep = 200000;
constexpr std::size_t kWorkPerJoin = 8;
constexpr std::size_t kSpareInstances = 256;
// Several minutes' work, on just one of the families.
constexpr double kMostJoins = 5e10;

constexpr int comparisonsOf(TimeSpan a, TimeSpan b) {
  return 9 * (a.start >= b.start) + 3 * ((a.end > b.end) + (a.end >= b.end)) + (a.end > b.start) + (a.end >= b.start);
}

/// forwardRelation without its branches, which no processor could predict.
Relation lookUpRelation(TimeSpan a, TimeSpan b) {
  static constexpr auto kRelations = [] {
    std::array<Relation, 18> relations{};
    constexpr std::array kTimes = {0.0, 1.0, 2.0, 3.0};
    for (const double end : kTimes) {
      for (const double laterStart : kTimes) {
        for (const double laterEnd : kTimes) {
          if (laterEnd < laterStart) continue;
          relations[comparisonsOf({0, end}, {laterStart, laterEnd})] = forwardRelation(0, end, laterStart, laterEnd);
        }
      }
    }
    return relations;
  }();
  return kRelations[comparisonsOf(a, b)];
}

}  // namespace

Walker::Walker(const Timeline& timeline, std::span<const Window> windows, Visibility visibility,
               PatternVisitor& visitor, int maxMegabytes, std::string_view stage)
    : timeline_(timeline),
      windows_(windows),
      visibility_(visibility),
      visitor_(visitor),
      maxMegabytes_(maxMegabytes),
      stage_(stage),
      families_(kLargestPattern) {}

void Walker::Family::resize(std::size_t count, Visibility visibility) {
  instances.resize(count);
  if (visibility == Visibility::deciding) extents.resize(count);
}

/// Calls `found` with each visible instance that extends the family's instance `at`.
template <Visibility visibility, class Found>
void Walker::join(const Family& family, int at, const Window& window, const Found& found) {
  const Instance* instances = family.instances.data();
  const TimeSpan* ticks = timeline_.ticks.data();
  const Instance first = instances[at];
  const TimeSpan last = ticks[first.lastInterval];
  const Extent extent = visibility == Visibility::touching ? Extent::of(ticks[first.endsFirst]) : family.extents[at];
  const auto visit = [&](const Instance& second, Relation relation, int endsFirst, const Extent& joined) {
    if (visibility == Visibility::deciding && !window.bridges(joined.until, joined.from)) return;
    found(JoinKey::of(second.member, relation), second.lastInterval, endsFirst, joined);
  };
  int other = at + 1;
  for (; other < first.runEnd; ++other) {
    const Instance& second = instances[other];
    const TimeSpan next = ticks[second.lastInterval];
    if (next.start > last.end || !window.bridges(extent.until, next.start)) break;
    const int endsFirst = next.end < extent.until ? second.lastInterval : first.endsFirst;
    visit(second, lookUpRelation(last, next), endsFirst, extent.with(next, visibility));
  }
  // The rest start after the last interval has ended, which leaves little to work out.
  for (; other < first.runEnd; ++other) {
    const Instance& second = instances[other];
    const TimeSpan next = ticks[second.lastInterval];
    if (!window.bridges(extent.until, next.start)) break;
    const bool isTouching = visibility == Visibility::touching;
    visit(second, Relation::before, first.endsFirst,
          isTouching ? Extent{next.start, extent.until} : extent.with(next, visibility));
  }
  work_ += other - at + kWorkPerJoin;
}

int Walker::countRecordings(const Family& family, std::span<const int> instances) const {
  int count = 0;
  for (int previous = -1; const int at : instances) {
    const int recording = recordingOf(family, at);
    count += recording != std::exchange(previous, recording);
  }
  return count;
}

template <Visibility visibility>
std::span<const int> Walker::measure(const Family& family, std::span<const int> instances, int& recordings) {
  for (; recordings > 0; --recordings) {
    const int recording = recordingOf(family, instances.front());
    const int end = timeline_.offsets[recording + 1];
    const Window window = windows_[recording];
    const std::size_t intervals = end - timeline_.offsets[recording];
    // A step's last join may go past its work by a whole recording.
    const auto spans =
        static_cast<std::size_t>(std::min<double>(1.0 * instances.size() * intervals, kWorkPerStep + intervals));
    for (SpanUnions::Writer writer(unions_, spans);
         !instances.empty() && family.instances[instances.front()].lastInterval < end;
         instances = instances.subspan(1)) {
      if (work_ >= kWorkPerStep) return instances;
      join<visibility>(family, instances.front(), window,
                       [&](int key, int, int, const Extent& extent) { writer.add(key, window.spanOf(extent)); });
    }
    report(recording);
  }
  return instances;
}

template <Visibility visibility>
std::span<const int> Walker::collect(const Family& family, std::span<const int> instances, Family& next) {
  const int* memberOfKey = memberOfKey_.data();
  std::size_t count = next.instances.size();
  for (; !instances.empty() && work_ < kWorkPerStep; instances = instances.subspan(1)) {
    const int at = instances.front();
    const std::size_t runStart = count;
    const std::size_t room = count + family.instances[at].runEnd - at;
    if (room > next.instances.size()) next.resize(room + kSpareInstances, visibility);
    Instance* kept = next.instances.data();
    // Each is written, and kept only by counting it: a branch here would be as good as random.
    join<visibility>(family, at, windows_[recordingOf(family, at)],
                     [&](int key, int last, int endsFirst, const Extent& extent) {
                       kept[count] = {last, memberOfKey[key], 0, endsFirst};
                       if (visibility == Visibility::deciding) next.extents[count] = extent;
                       count += memberOfKey[key] >= 0;
                     });
    // An instance that is alone in its run has nothing to join.
    count -= count == runStart + 1;
    kept[count - (count > runStart)].runEnd = static_cast<int>(count);
  }
  next.resize(count, visibility);
  return instances;
}

void Walker::report(int recording) {
  work_ += unions_.keyCount();
  if (unions_.keyCount() > 0) visitor_.see(recording, unions_);
}

Walker::Family& Walker::openFamily(int size, std::span<const int> keys, int keyCount) {
  if (memberOfKey_.size() < keyCount) memberOfKey_.resize(keyCount, -1);
  for (int member = 0; member < keys.size(); ++member) memberOfKey_[keys[member]] = member;
  return families_[size - 1];
}

void Walker::closeFamily(Family& family, std::span<const int> keys) {
  for (const int key : keys) memberOfKey_[key] = -1;
  // A counting sort by member. So far only the last instance of a run has its end. It has nothing to join, and goes
  // under a spare member.
  const int count = static_cast<int>(family.instances.size());
  const int spare = static_cast<int>(keys.size());
  const auto bucketOf = [&](int at) {
    return at + 1 < family.instances[at].runEnd ? family.instances[at].member : spare;
  };
  family.offsets.assign(spare + 1, 0);
  for (int at = count - 1, runEnd = count; at >= 0; --at) {
    runEnd = family.instances[at].runEnd = family.instances[at].runEnd > 0 ? at + 1 : runEnd;
    ++family.offsets[bucketOf(at)];
  }
  std::partial_sum(family.offsets.begin(), family.offsets.end(), family.offsets.begin());
  family.joinable.resize(count);
  for (int at = count - 1; at >= 0; --at) family.joinable[--family.offsets[bucketOf(at)]] = at;
  family.joinable.resize(family.offsets.back());
  work_ += keys.size();
  requireFewJoins(family);
}

/// Estimates the joins from an even sample of the instances.
void Walker::requireFewJoins(const Family& family) const {
  const std::size_t count = family.joinable.size();
  if (static_cast<double>(count) * static_cast<double>(timeline_.ticks.size()) <= kMostJoins) return;
  const std::size_t stride = count / 1000 + 1;
  double joins = 0;
  for (std::size_t sample = stride / 2; sample < count; sample += stride) {
    const int at = family.joinable[sample];
    const Window& window = windows_[recordingOf(family, at)];
    const double until = timeline_.ticks[family.instances[at].endsFirst].end;
    const auto run = std::span(family.instances).first(family.instances[at].runEnd).subspan(at + 1);
    const auto isNear = [&](const Instance& each) {
      return window.bridges(until, timeline_.ticks[each.lastInterval].start);
    };
    joins += static_cast<double>(stride) * static_cast<double>(std::ranges::partition_point(run, isNear) - run.begin());
  }
  if (joins <= kMostJoins) return;
  fail(ErrorCode::tooLarge, "A window holds so many intervals that the patterns have over 50 billion instances.",
       " Narrow option window, or lower option maxSize.");
}

bool Walker::isStepOver() {
  if (work_ < kWorkPerStep) return false;
  work_ = 0;
  double bytes = 2.0 * static_cast<double>(unions_.bytes());
  // The first family is only the data itself.
  for (std::size_t at = 1; at < families_.size(); ++at) {
    bytes += static_cast<double>(families_[at].instances.size()) * 2 * sizeof(Instance) +
             static_cast<double>(families_[at].extents.size()) * 2 * sizeof(Extent);
  }
  if (bytes > maxMegabytes_ * 0x1p20) {
    fail(ErrorCode::tooLarge, "The patterns have more instances than fit in ", maxMegabytes_,
         " MB. Lower option maxSize, or narrow option window.");
  }
  return true;
}

Job<> Walker::walkAll() {
  const int actions = co_await start().within(0, 0);
  co_await extend(1, 0, actions);
}

Job<int> Walker::start() {
  const int count = static_cast<int>(timeline_.ticks.size());
  if (!visitor_.enter(0, 0, timeline_.actionCount)) co_return 0;
  unions_.allow(timeline_.actionCount);
  for (int at = 0; at < count; ++at, ++work_) {
    const int recording = timeline_.recording[at];
    SpanUnions::Writer(unions_, 1)
        .add(timeline_.action[at], windows_[recording].spanOf(Extent::of(timeline_.ticks[at])));
    if (at + 1 == timeline_.offsets[recording + 1]) report(recording);
    if (isStepOver()) co_yield Progress{stage_};
  }

  const std::span<const int> keys = visitor_.choose(0);
  if (keys.empty()) co_return 0;
  Family& family = openFamily(1, keys, timeline_.actionCount);
  for (int recording = 0; recording < timeline_.recordingCount(); ++recording) {
    for (int at = timeline_.offsets[recording]; at < timeline_.offsets[recording + 1]; ++at) {
      const int member = memberOfKey_[timeline_.action[at]];
      if (member < 0) continue;
      family.instances.push_back({at, member, 0, at});
      if (visibility_ == Visibility::deciding) family.extents.push_back(Extent::of(timeline_.ticks[at]));
    }
    if (!family.instances.empty()) family.instances.back().runEnd = static_cast<int>(family.instances.size());
  }
  closeFamily(family, keys);
  co_return family.memberCount();
}

Job<> Walker::extend(int size, int first, int last) {
  const bool isTouching = visibility_ == Visibility::touching;
  for (int member = first; member < last; ++member) {
    const Family& family = families_[size - 1];
    const int keyCount = family.memberCount() * kForwardRelationCount;
    const std::span<const int> instances(family.joinable.data() + family.offsets[member],
                                         family.joinable.data() + family.offsets[member + 1]);
    if (instances.empty() || !visitor_.enter(size, member, keyCount)) continue;
    const double reached = static_cast<double>(member - first) / (last - first);

    unions_.allow(keyCount);
    work_ += instances.size();
    std::span<const int> unseen = instances;
    for (int recordings = countRecordings(family, instances); int batch = visitor_.worthSeeing(recordings);) {
      recordings -= batch;
      while (batch > 0) {
        unseen = isTouching ? measure<Visibility::touching>(family, unseen, batch)
                            : measure<Visibility::deciding>(family, unseen, batch);
        if (isStepOver()) co_yield Progress{stage_, reached};
      }
    }

    const std::span<const int> keys = visitor_.choose(size);
    if (keys.empty()) continue;
    Family& next = openFamily(size + 1, keys, keyCount);
    for (std::span<const int> left = instances; !left.empty();) {
      left = isTouching ? collect<Visibility::touching>(family, left, next)
                        : collect<Visibility::deciding>(family, left, next);
      if (isStepOver()) co_yield Progress{stage_, reached};
    }
    closeFamily(next, keys);
    co_await extend(size + 1, 0, next.memberCount()).within(reached, reached + 1.0 / (last - first));
    next.instances.clear();
    next.extents.clear();
  }
}

}  // namespace tempolearn
