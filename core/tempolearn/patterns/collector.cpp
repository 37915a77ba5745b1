#include "tempolearn/patterns/collector.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"

namespace tempolearn {
namespace {

// A check costs about as much as one recording.
constexpr int kRecordingsBetweenChecks = 8;

}  // namespace

void CountedPatterns::add(PatternCodes pattern, int frequent, int present, double support) {
  patterns.add(pattern);
  frequentIn.push_back(frequent);
  presentIn.push_back(present);
  meanSupport.push_back(support);
}

void CountedPatterns::addFrom(const CountedPatterns& other, int index) {
  add(other.patterns[index], other.frequentIn[index], other.presentIn[index], other.meanSupport[index]);
}

void CountedPatterns::append(const CountedPatterns& other) {
  const auto extend = [](auto& values, const auto& more) { values.insert(values.end(), more.begin(), more.end()); };
  const int shift = patterns.offsets.back();
  for (const int offset : std::span(other.patterns.offsets).subspan(1)) patterns.offsets.push_back(shift + offset);
  extend(patterns.codes, other.patterns.codes);
  extend(frequentIn, other.frequentIn);
  extend(presentIn, other.presentIn);
  extend(meanSupport, other.meanSupport);
}

void CountedPatterns::clear() {
  patterns.offsets.resize(1);
  patterns.codes.clear();
  frequentIn.clear();
  presentIn.clear();
  meanSupport.clear();
}

double CountedPatterns::bytes() const {
  return 2.0 * sizeof(int) * (static_cast<double>(patterns.codes.size()) + 6.0 * patterns.count());
}

void requirePatternsFit(double bytes, int maxMegabytes) {
  if (bytes <= maxMegabytes * 0x1p20) return;
  fail(ErrorCode::tooLarge, "More patterns are frequent than fit in ", maxMegabytes,
       " MB (option maxMemory). Raise option minRecordings or minSupport, or lower option maxSize.");
}

int PatternLimits::missingFrom(PatternCodes pattern) const {
  return static_cast<int>(std::ranges::count_if(required, [&](const std::vector<int>& choices) {
    return std::ranges::none_of(choices, [&](int action) { return pattern.holds(action); });
  }));
}

bool PatternLimits::allow(PatternCodes pattern) const {
  if (repeats && required.empty()) return true;
  const int last = pattern.size() - 1;
  const PatternCodes parent{pattern.codes.first(PatternCodes::lengthFor(last))};
  return (repeats || !parent.holds(pattern.action(last))) && last + missingFrom(pattern) < maxSize;
}

Collector::Collector(std::span<const Window> windows, PatternLimits limits, int maxMegabytes, Budget budget,
                     Listing listing)
    : windows_(windows),
      limits_(std::move(limits)),
      maxMegabytes_(maxMegabytes),
      budget_(std::move(budget)),
      listing_(listing),
      families_(limits_.maxSize) {
  if (budget_.rung() > budget_.ladder().lastRecordingsRung()) keysByRung_.resize(budget_.counts().size());
}

bool Collector::enter(int size, int member, int keyCount) {
  if (budget_.isExceeded() || (size > 0 && families_[size - 1].rungs[member] < budget_.rung())) return false;
  if (tallies_.size() < keyCount) {
    tallies_.resize(keyCount);
    seenKeys_.allow(keyCount);
    reachedIn_.resize(keyCount);
    rungOfKey_.resize(keyCount);
  }
  parent_ = member;
  thresholds_ = budget_.ladder()[budget_.rung()];
  return true;
}

void Collector::see(int recording, SpanUnions& unions) {
  const Window window = windows_[recording];
  const Thresholds thresholds = thresholds_;
  Tally* tallies = tallies_.data();
  KeyList::Writer seen(seenKeys_);
  const auto count = [&](int key, double support) {
    Tally& tally = tallies[key];
    seen.addIf(tally.presentIn++ == 0, key);
    tally.frequentIn += thresholds.isReachedBy(support);
    tally.support += support;
  };
  if (keysByRung_.empty()) {
    unions.drainLengths([&](int key, double length) { count(key, window.support(length)); });
    return;
  }
  unions.drainLengths([&](int key, double length) {
    const double support = window.support(length);
    count(key, support);
    if (thresholds.isReachedBy(support)) keysByRung_[budget_.ladder().rungOfSupport(support)].push_back(key);
  });
}

/// Stops once no extension can be frequent in enough recordings, which spares most of the work on the many patterns
/// that have no frequent extension.
int Collector::worthSeeing(int recordingsLeft) {
  if (listing_ == Listing::candidates) return recordingsLeft;
  int best = 0;
  for (const int key : seenKeys_.keys()) best = std::max(best, tallies_[key].frequentIn);
  const int missesAllowed = best + recordingsLeft - thresholds_.minRecordings;
  return missesAllowed < 0 ? 0 : std::min(recordingsLeft, missesAllowed + kRecordingsBetweenChecks);
}

/// Going down the ladder, a pattern is frequent from the rung at which enough recordings have been passed.
void Collector::findSupportRungs() {
  for (const int key : seenKeys_.keys()) reachedIn_[key] = 0;
  for (int rung = static_cast<int>(keysByRung_.size()) - 1; rung >= budget_.rung(); --rung) {
    for (const int key : keysByRung_[rung]) {
      if (++reachedIn_[key] == thresholds_.minRecordings) rungOfKey_[key] = rung;
    }
    keysByRung_[rung].clear();
  }
}

PatternCodes Collector::codesOf(int size, int key) {
  if (size == 0) {
    codes_.assign(1, key);
    return {codes_};
  }
  const PatternList& family = families_[size - 1].members.patterns;
  const std::span<const int> parent = family[parent_].codes;
  // The other member's last action, and the relations to it of the actions that the two share.
  const std::span<const int> ending = family[JoinKey::member(key)].codes.last(size);
  codes_.resize(PatternCodes::lengthFor(size + 1));
  std::ranges::copy(ending, std::ranges::copy(parent, codes_.begin()).out);
  codes_.back() = JoinKey::relation(key);
  return {codes_};
}

std::span<const int> Collector::choose(int size) {
  keptKeys_.clear();
  for (const int key : seenKeys_.keys()) {
    const int spare = tallies_[key].frequentIn - thresholds_.minRecordings;
    if (spare < 0 && listing_ != Listing::candidates) continue;
    keptKeys_.push_back(key);
    rungOfKey_[key] = budget_.rung() + spare;
  }
  if (!keysByRung_.empty()) findSupportRungs();
  // The order of keys is that of the patterns' codes.
  sortNumbers(keptKeys_);

  Family& family = families_[size];
  family.members.clear();
  family.rungs.clear();
  for (const int key : keptKeys_) {
    const PatternCodes pattern = codesOf(size, key);
    if (!limits_.allow(pattern)) continue;
    const Tally& tally = tallies_[key];
    keptKeys_[family.rungs.size()] = key;
    family.members.add(pattern, tally.frequentIn, tally.presentIn,
                       tally.support / static_cast<double>(windows_.size()));
    family.rungs.push_back(rungOfKey_[key]);
    budget_.add(rungOfKey_[key]);
  }
  for (const int key : seenKeys_.keys()) tallies_[key] = {};
  seenKeys_.clear();
  list(size, family.members);
  return std::span(keptKeys_).first(size + 1 < limits_.maxSize ? family.rungs.size() : 0);
}

void Collector::list(int size, const CountedPatterns& family) {
  if (listing_ == Listing::counts || family.patterns.count() == 0) return;
  listedBytes_ += family.bytes();
  // Most of them will be dropped as the thresholds rise, so past some size it is better to mine again.
  if (listing_ == Listing::frequentWhileTheyFit && listedBytes_ > maxMegabytes_ * 0x1p20 / 8) {
    listing_ = Listing::counts;
    levels_.clear();
    return;
  }
  requirePatternsFit(listedBytes_, maxMegabytes_);
  if (levels_.size() <= size) levels_.resize(size + 1);
  levels_[size].append(family);
}

MinedPart Collector::take() {
  MinedPart part{std::exchange(levels_, {}), listing_ != Listing::counts, budget_.counts()};
  for (int rung = 0; rung < countsTaken_.size(); ++rung) part.counts[rung] -= countsTaken_[rung];
  countsTaken_ = budget_.counts();
  return part;
}

}  // namespace tempolearn
