#include "tempolearn/rules/training/assembly.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/rules/training/alert_fitting.h"
#include "tempolearn/rules/training/live_chance_fitting.h"
#include "tempolearn/rules/training/pending_end_fitting.h"
#include "tempolearn/rules/training/tally.h"

namespace tempolearn::rules {
namespace {

/// The Markov model is counted on a sample of a longer stream.
constexpr int kMostMarkovPoints = 200000;
/// Nats by which the paper's chooser must beat guessing: its search tries enough models to find less by luck.
constexpr double kPaperLuck = 30;

/// How much likelier the paper's contexts make the outcomes than guessing does, each predicted from those before it.
double contextGain(const CoreRuleModel& model) {
  double gain = 0;
  for (const CoreContext& context : model.usual.contexts) {
    int earlier = 0;
    for (std::size_t at = 0; at < context.seen.outcomes.size(); ++at) {
      const double frequency = 1.0 * model.overall.counts[context.seen.outcomes[at]] / model.overall.total;
      for (int same = 0; same < context.seen.counts[at]; ++same) gain += std::log((same / frequency + 1) / ++earlier);
    }
    for (int rest = 1; earlier < context.seen.total; ++rest) gain += std::log(1.0 * rest / ++earlier);
  }
  return gain;
}

/// Among restarts a list that is used beats weighted rules, and then the fitter wins.
const RuleFindings* fittestOf(std::span<const RuleFindings> findings) {
  const auto rankOf = [](const RuleFindings& found) {
    return std::pair(found.rules.chooser == Chooser::ordered, found.fitness);
  };
  const RuleFindings* fittest = nullptr;
  for (const RuleFindings& found : findings) {
    if (found.rules.chooser != Chooser::auto_ && (fittest == nullptr || rankOf(found) > rankOf(*fittest)))
      fittest = &found;
  }
  return fittest;
}

/// Searches leave out the points that have no history. What happened at those becomes the first rule.
void addOpening(const Training& training, RuleSet& set) {
  const OutcomeCounts& seen = training.base.opening;
  CoreRule rule = CoreRule::opening();
  rule.seen = seen;
  rule.output = seen.outcomes[0];
  rule.right = seen.counts[0];
  set.rules.insert(set.rules.begin(), rule);
  set.hasOpening = true;
  const double total = training.base.overall.total;
  for (double& hitRate : set.hitRates) hitRate = (hitRate * (total - seen.total) + rule.right) / total;
}

}  // namespace

Job<CoreRuleModel> assembleModel(const Training& training, std::span<const RuleFindings> findings,
                                 const RuleOptions& options) {
  CoreRuleModel model = training.base;
  const Examples& examples = training.examples;
  const bool isLong = examples.size() > kMostMarkovPoints;
  const Examples sample = isLong ? sampleOf(examples, kMostMarkovPoints) : Examples();
  model.markov = co_await fitMarkov(isLong ? sample : examples, model.overall).within(0, 0.4);

  const RuleFindings* fittest = fittestOf(findings);
  model.usual = fittest != nullptr ? fittest->rules : RuleSet{Chooser::ordered, {{}}};
  Outcomes outcomes(training.outcomes);
  if (model.usual.chooser != Chooser::additive)
    model.usual = co_await tally(model.usual, examples, outcomes).within(0.4, 0.7);
  model.outcomes = outcomes.listFrom(0);
  if (model.usual.chooser == Chooser::paper) {
    model.beatsGuessing = contextGain(model) > kPaperLuck;
  } else {
    model.beatsGuessing = fittest != nullptr && fittest->beatsGuessing;
    // One recording is too little for a rule. It still says how the stream begins, if the stream follows laws.
    const bool isLawful = model.beatsGuessing && model.usual.chooser == Chooser::ordered;
    if (model.opening.total > 1 && model.usual.rules.size() < options.maxRules) addOpening(training, model.usual);
    if (model.opening.total > 1 || !isLawful) model.opening = {};
  }

  // Alerts take their thresholds from how the rules did before they saw the held-out points.
  CoreRuleModel trial = model;
  if (fittest != nullptr && !fittest->trial.rules.empty()) {
    trial.usual = fittest->trial;
    if (model.usual.hasOpening) addOpening(training, trial.usual);
  }
  for (const RuleFindings& found : findings) {
    if (!found.waits.next.rules.empty() || !found.waits.live.rules.empty()) {
      std::tie(model.waits, model.liveWaits) = found.waits.fields();
      std::tie(trial.waits, trial.liveWaits) = found.trialWaits.fields();
    }
    if (found.overlap.rules.size() < 2 || !model.beatsGuessing) continue;
    model.overlap = found.overlap;
    model.overlapGap = found.overlapGap;
  }
  const Bits heldOut = training.heldOutOf(examples);
  model.alerts = co_await fitAlerts(trial, training.dataset, examples, heldOut).within(0.7, 1);
  model.chances = fitChances(training.dataset, training.stream);
  if (model.usual.chooser != Chooser::paper) model.pendingEnds = fitPendingEnds(examples);
  co_return model;
}

}  // namespace tempolearn::rules
