#include "tempolearn/rules/training/selection.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/rules/model/context_chooser.h"
#include "tempolearn/rules/model/ranking.h"
#include "tempolearn/rules/training/tally.h"

namespace tempolearn::rules {
namespace {

/// The Markov model and weighted rules are counted on a sample of a longer stream.
constexpr int kMostCountedPoints = 200000;
/// Standard errors by which many weighted rules must beat guessing, and a short list, which is easier to read.
constexpr double kLeadOverGuessing = 2, kLeadOverList = 1;
/// Nats by which the paper's chooser must beat guessing: its search tries enough models to find less by luck.
constexpr double kPaperLuck = 30;

/// The additive rules with a share of Markov's, against a rival, over all the held-out points.
struct Contest {
  double lead = 0, variance = 0;

  Contest(std::span<const RuleFindings> findings, double markovShare, std::vector<double> RuleFindings::* rival) {
    for (const RuleFindings& found : findings) {
      for (std::size_t at = 0; at < (found.*rival).size(); ++at) {
        const double mixed = (1 - markovShare) * found.byAdditive[at] + markovShare * found.byMarkov[at];
        const double gained = std::log(mixed / (found.*rival)[at]);
        lead += gained;
        variance += gained * gained;
      }
    }
  }
  bool isAhead(double standardErrors) const { return lead > standardErrors * std::sqrt(variance); }
};

/// A posterior mean. Streams drift, so a few hundred held-out points say less than they seem to.
double markovShareFor(std::span<const RuleFindings> findings) {
  constexpr double kTemperature = 20;
  std::vector<double> leads;
  for (int tenths = 0; tenths <= 10; ++tenths)
    leads.push_back(Contest(findings, tenths / 10.0, &RuleFindings::guessing).lead);
  const double best = std::ranges::max(leads);
  double sum = 0, total = 0;
  for (int tenths = 0; tenths <= 10; ++tenths) {
    const double weight = std::exp((leads[tenths] - best) / kTemperature);
    sum += tenths * weight;
    total += weight;
  }
  return std::round(10 * sum / total) / 100;
}

std::vector<double> identityOf(const CoreRule& rule) {
  std::vector<double> key = {1.0 * rule.output};
  const auto append = [&](const auto&... fields) { (key.push_back(static_cast<double>(fields)), ...); };
  for (const RuleVariable& variable : rule.variables) std::apply(append, variable.fields());
  for (const RuleNode& node : rule.condition) std::apply(append, node.fields());
  return key;
}

/// The mean of the searches' weights, which each learnt without a different part of the stream.
RuleSet averageOf(std::span<const RuleFindings> findings) {
  RuleSet mean{Chooser::additive};
  Interner ids;
  const auto hasTried = [](const RuleFindings& found) { return !found.byAdditive.empty(); };
  const double share = 1 / static_cast<double>(std::ranges::count_if(findings, hasTried));
  for (const RuleFindings& found : findings) {
    if (!hasTried(found)) continue;
    for (const CoreRule& rule : found.additive.rules) {
      const int id = ids.intern(identityOf(rule));
      if (id == mean.rules.size()) mean.rules.emplace_back(rule).weight = 0;
      mean.rules[id].weight += share * rule.weight;
    }
  }
  return mean;
}

/// Puts first the rules that do most to make something likelier, and last those that only adjust a frequency.
void sortByEffect(std::vector<CoreRule>& rules) {
  std::vector<double> effects;
  for (const CoreRule& rule : rules) {
    const double precision = rule.right / (rule.seen.total + 1.0);
    effects.push_back(
        rule.condition.empty() ? -1 : std::abs(rule.weight) * (rule.right + 1) * (rule.weight > 0 ? precision : 0.01));
  }
  std::vector<CoreRule> sorted;
  for (const int index : largestFirst(effects)) sorted.push_back(std::move(rules[index]));
  rules = std::move(sorted);
}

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

}  // namespace

Job<std::vector<double>> tryRules(RuleSet set, const Training& training, const Examples& fitted,
                                  const Examples& heldOut) {
  Outcomes outcomes(training.outcomes);
  if (set.chooser != Chooser::additive) set = co_await tally(std::move(set), fitted, outcomes);
  ContextChooser chooser(set, training.base.vocabulary, outcomes, 0);
  Forecast forecast(training.base.overall);
  std::vector<double> probabilities;
  for (int at = 0; at < heldOut.size(); ++at) {
    if (at % (8 * kWordBits) == 0) co_yield Progress{"choosing"};
    if (at % kWordBits == 0) chooser.load(training.stream, heldOut.block(at));
    chooser.predict(at % kWordBits, outcomes, forecast);
    probabilities.push_back(forecast.smoothed(heldOut.outcomes[at]));
  }
  co_return probabilities;
}

Job<std::vector<double>> tryMarkov(const Training& training, const Examples& fitted, const Examples& heldOut) {
  const OutcomeCounts& overall = training.base.overall;
  const MarkovTable table = co_await fitMarkov(fitted, overall);
  Markov markov(table, training.base.vocabulary, static_cast<int>(overall.outcomes.size()));
  Forecast forecast(overall);
  std::vector<double> probabilities;
  for (int at = 0; at < heldOut.size(); ++at) {
    markov.predict(training.stream, heldOut.points[at], forecast);
    probabilities.push_back(forecast.smoothed(heldOut.outcomes[at]));
  }
  co_return probabilities;
}

Job<CoreRuleModel> selectModel(const Training& training, std::span<const RuleFindings> findings,
                               const RuleOptions& options) {
  CoreRuleModel model = training.base;
  const Examples& examples = training.examples;
  const Examples sample = examples.size() > kMostCountedPoints ? sampleOf(examples, kMostCountedPoints) : examples;
  model.markov = co_await fitMarkov(sample, model.overall).within(0, 0.2);

  const RuleFindings& fittest = *std::ranges::max_element(findings, {}, &RuleFindings::fitness);
  const double markovShare = markovShareFor(findings);
  const Contest withGuessing(findings, markovShare, &RuleFindings::guessing);
  const bool beatsList =
      !fittest.beatsGuessing || Contest(findings, markovShare, &RuleFindings::byList).isAhead(kLeadOverList);
  const bool isAdditive =
      options.chooser == Chooser::additive || (!fittest.isDecisive && beatsList && withGuessing.isAhead(kLeadOverList));
  RuleSet chosen = isAdditive ? averageOf(findings) : fittest.compact;
  if (isAdditive) chosen.markovShare = markovShare;
  Outcomes outcomes(training.outcomes);
  model.usual = co_await tally(std::move(chosen), isAdditive ? sample : examples, outcomes).within(0.2, 1);
  model.outcomes = outcomes.listFrom(0);

  if (isAdditive) {
    sortByEffect(model.usual.rules);
    model.beatsGuessing = withGuessing.isAhead(kLeadOverGuessing);
  } else {
    model.beatsGuessing = options.chooser == Chooser::paper ? contextGain(model) > kPaperLuck : fittest.beatsGuessing;
  }
  for (const RuleFindings& found : findings) {
    if (found.overlapGap == 0 || found.additive.rules.empty() || !model.beatsGuessing) continue;
    model.overlap = found.additive;
    model.overlapGap = found.overlapGap;
    sortByEffect(model.overlap.rules);
  }
  co_return model;
}

}  // namespace tempolearn::rules
