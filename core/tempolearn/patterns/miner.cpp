#include "tempolearn/patterns/miner.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"

namespace tempolearn {
namespace {

constexpr int kMostMiningUnits = 32;
// Where the budget may call for mining again, some of the progress is left for that.
constexpr double kFirstPassShare = 0.8;

/// The action of that name and, if it names a tier or a subject, all of theirs: "hand" takes "hand: point".
std::vector<int> actionsNamed(const Dataset& dataset, const std::string& name, const char* option) {
  std::vector<int> actions;
  for (int action = 0; action < dataset.actions.size(); ++action) {
    const std::string& full = dataset.actions[action];
    if (full == name || full.starts_with(name + ": ")) actions.push_back(action);
  }
  if (actions.empty()) {
    fail(ErrorCode::invalidOption, "Option ", option, " names \"", name, "\", which is not an action in the data.");
  }
  return actions;
}

PatternLimits limitsOf(const Dataset& dataset, const MiningOptions& options) {
  PatternLimits limits{options.maxSize, options.repeats};
  for (const std::string& name : options.withActions) {
    // One action must not count twice, so a tier gives way to any of its own values that is named too.
    const auto isItsValue = [&](const std::string& other) { return other.starts_with(name + ": "); };
    const std::vector<int> actions = actionsNamed(dataset, name, "withActions");
    if (std::ranges::none_of(options.withActions, isItsValue) && std::ranges::count(limits.required, actions) == 0) {
      limits.required.push_back(actions);
    }
    if (std::ranges::find(options.withoutActions, name) == options.withoutActions.end()) continue;
    fail(ErrorCode::invalidOption, "Options withActions and withoutActions both name \"", name, "\". Keep it in one.");
  }
  if (limits.required.size() > limits.maxSize) {
    fail(ErrorCode::invalidOption, "Option withActions names ", limits.required.size(),
         " actions, more than a pattern may hold. Raise option maxSize.");
  }
  return limits;
}

ActionMap allowedActions(const Dataset& dataset, const MiningOptions& options) {
  ActionMap map = ActionMap::byName(dataset, dataset.actions);
  for (const std::string& name : options.withoutActions) {
    for (const int action : actionsNamed(dataset, name, "withoutActions")) map.numbers[action] = -1;
  }
  return map;
}

/// A pattern is frequent wherever one that contains it is, so equal counts mean the same recordings. And if any larger
/// pattern has them, so has one that is larger by a single action.
Job<> markUnclosed(const CountedPatterns& all, std::vector<std::uint8_t>& isDropped) {
  std::vector<int> rest;
  for (int index = 0, work = 0; index < all.patterns.count(); ++index) {
    const PatternCodes pattern = all.patterns[index];
    for (int dropped = 0; dropped < pattern.size(); ++dropped) {
      pattern.without(dropped, rest);
      const int part = all.patterns.find({rest});
      if (part >= 0 && all.frequentIn[part] == all.frequentIn[index]) isDropped[part] = true;
      if (++work % 10000 == 0) co_yield Progress{"mining", 1};
    }
  }
}

}  // namespace

struct Miner::Pass {
  Collector collector;
  Walker walker;

  Pass(const Miner& miner, Budget budget, Collector::Listing listing)
      : collector(miner.windows_, miner.limits_, miner.options_.maxMemory, std::move(budget), listing),
        walker(miner.timeline_, miner.windows_, Visibility::touching, collector, miner.options_.maxMemory, "mining") {}
};

Miner::Miner(const Dataset& dataset, MiningOptions options, std::optional<double> instantLength)
    : dataset_(dataset),
      options_(std::move(options)),
      ladder_(dataset, options_),
      limits_(limitsOf(dataset, options_)),
      instantLength_(instantLength ? *instantLength : typicalInstantGap(dataset)) {
  validate(options_);
  timeline_ =
      buildTimeline(dataset, 0, dataset.recordingCount(), allowedActions(dataset, options_), options_.tolerance);
  windows_ = windowsOf(timeline_, options_.view(), instantLength_);
}

int Miner::unitCount() const {
  return std::clamp(timeline_.actionCount, 1, kMostMiningUnits);
}

Budget Miner::recordingsBudget() const {
  return {ladder_, 0, ladder_.lastRecordingsRung(), ladder_.top() > 0 ? options_.maxPatterns : kInfinity};
}

Job<MinedPart> Miner::unit(int index) {
  if (!firstPass_) {
    using enum Collector::Listing;
    firstPass_ = std::make_shared<Pass>(*this, recordingsBudget(), ladder_.top() > 0 ? frequentWhileTheyFit : frequent);
    firstActions_ = co_await firstPass_->walker.start().within(0, 0);
    // Every miner has to find the single actions, and the first unit reports them.
    if (index > 0) firstPass_->collector.take();
  }
  const auto boundary = [&](int unit) { return static_cast<int>(1.0 * firstActions_ * unit / unitCount()); };
  co_await firstPass_->walker.extend(1, boundary(index), boundary(index + 1));
  co_return firstPass_->collector.take();
}

Job<MinedPatterns> Miner::merge(std::vector<MinedPart> parts) const {
  Budget budget = recordingsBudget();
  bool isListed = true;
  double bytes = 0;
  for (const MinedPart& part : parts) {
    isListed = isListed && part.isListed;
    for (const CountedPatterns& level : part.levels) bytes += level.bytes();
    for (int rung = 0; rung < part.counts.size(); ++rung) budget.add(rung, part.counts[rung]);
  }
  int rung = budget.rung();
  if (ladder_.top() == 0) requirePatternsFit(bytes, options_.maxMemory);
  if (isListed && !budget.isExceeded() && bytes <= options_.maxMemory * 0x1p20) {
    co_return co_await assemble(std::move(parts), ladder_[rung], ladder_[rung].minRecordings).within(1, 1);
  }
  parts.clear();
  if (budget.isExceeded() && rung < ladder_.top()) {
    rung = co_await climb({ladder_, rung, ladder_.top(), 1.0 * options_.maxPatterns}).within(0, 0.5);
  }
  co_return co_await mineAt(ladder_[std::min(rung, ladder_.top())]).within(0.5, 1);
}

/// Counts the patterns, and returns the rung on which the budget ends.
Job<int> Miner::climb(Budget budget) const {
  Pass pass(*this, std::move(budget), Collector::Listing::counts);
  co_await pass.walker.walkAll();
  co_return pass.collector.budget().rung();
}

Job<bool> Miner::fits(Thresholds thresholds, double maxPatterns) const {
  const int rung = co_await climb({Ladder(thresholds), 0, 0, maxPatterns});
  co_return rung == 0;
}

Job<MinedPatterns> Miner::mineAt(Thresholds thresholds, Collector::Listing listing) const {
  std::vector<MinedPart> parts;
  {
    Pass pass(*this, {Ladder(thresholds), 0, 0, kInfinity}, listing);
    co_await pass.walker.walkAll();
    parts.push_back(pass.collector.take());
  }
  co_return co_await assemble(std::move(parts), thresholds, 0).within(1, 1);
}

Job<MinedPatterns> Miner::assemble(std::vector<MinedPart> parts, Thresholds thresholds, int minRecordings) const {
  CountedPatterns all;
  for (int level = 0; level < options_.maxSize; ++level) {
    for (MinedPart& part : parts) {
      if (level < part.levels.size()) all.append(std::exchange(part.levels[level], {}));
    }
  }

  if (options_.closed || !limits_.required.empty() || thresholds.raised) {
    std::vector<std::uint8_t> isDropped(all.patterns.count());
    if (options_.closed) co_await markUnclosed(all, isDropped);
    CountedPatterns kept;
    for (int index = 0; index < all.patterns.count(); ++index) {
      if (isDropped[index] || all.frequentIn[index] < minRecordings || limits_.missingFrom(all.patterns[index]) > 0)
        continue;
      kept.addFrom(all, index);
    }
    all = std::move(kept);
  }

  MinedPatterns mined{{dataset_.actions, std::move(all.patterns), {}, {}, options_.tolerance, instantLength_},
                      thresholds,
                      std::move(all.frequentIn),
                      std::move(all.presentIn),
                      std::move(all.meanSupport)};
  mined.space.setViews({options_.view()});
  for (int index = 0; index < mined.space.patterns.count(); ++index) {
    mined.countBySize.resize(mined.space.patterns[index].size());
    ++mined.countBySize.back();
  }
  if (!options_.window) mined.medianWindow = medianWindow();
  co_return mined;
}

double Miner::medianWindow() const {
  std::vector<double> widths(windows_.size());
  for (int at = 0; at < windows_.size(); ++at) widths[at] = windows_[at].width / timeline_.clocks[at].ticksPerUnit;
  return medianOr(0, std::move(widths));
}

double Miner::unitsShare(const MiningOptions& options) {
  return options.minRecordings && options.minSupport ? 1 : kFirstPassShare;
}

Job<MinedPatterns> Miner::mine() {
  std::vector<MinedPart> parts(unitCount());
  const double share = unitsShare(options_) / unitCount();
  for (int index = 0; index < unitCount(); ++index) {
    parts[index] = co_await unit(index).within(index * share, (index + 1) * share);
  }
  firstPass_.reset();
  co_return co_await merge(std::move(parts)).within(unitsShare(options_), 1);
}

Job<MinedPatterns> minePatterns(const Dataset& dataset, MiningOptions options) {
  Miner miner(dataset, std::move(options));
  co_return co_await miner.mine();
}

}  // namespace tempolearn
