// The tuning constants of the default learner. Costs are in nats. docs/reference/rules.md says what they were set on.
#pragma once

namespace tempolearn::rules {

// The price of weighted rules.

/// A full description length stops well short of the model that predicts best, so it counts for this much.
inline constexpr double kDescriptionWeight = 0.25;
/// In a long stream any trifle is significant, so each nat of description also costs this share of the whole loss.
inline constexpr double kChargeShare = 0.000012;
/// Added to the description of a test that reads as "not" or "fewer than", which is harder to picture.
inline constexpr double kNegativeCost = 4;
/// The description of 'After X' in a short stream. All such rules are tried, so none is the lucky find of a search.
inline constexpr double kLatestActionCost = 1;
/// For each outcome that a rule moves.
inline constexpr double kWeightCost = 0.6;
/// The longer a rule's description, the more rules it was the luckiest of. So for each nat of it, this many standard
/// deviations of what the rule explains are put down to chance, and so are this many occurrences.
inline constexpr double kDoubt = 0.08;
inline constexpr double kPull = 0.2;
/// Among hundreds of outcomes, a rule that fires almost everywhere is too slow to fit: a bound on points × outcomes
/// / 4.
inline constexpr int kMostRuleWork = 300000;
/// The precision of a weak Gaussian prior on the weights.
inline constexpr double kRidge = 0.5;
/// A rule's weights take their Newton steps together, and would overshoot at full length.
inline constexpr double kDamping = 0.8;
/// The error in ln(1 + wait) that costs a nat, as a share of the mean error with no rules.
inline constexpr double kWaitScale = 0.35;
/// As kDoubt, for the weights of wait rules.
inline constexpr double kWaitDoubt = 0.09;
/// A wait rule is evident if its evidence exceeds this share of its description, and this much more.
inline constexpr double kEvidentShare = 0.6;
inline constexpr double kEvidentNats = 4;
/// The other wait rules must together gain this many standard errors at the held-out points.
inline constexpr double kProvenGain = 2;

// Trimming weighted rules.

/// The share of the rules that goes between two fittings.
inline constexpr double kEliminatedShare = 0.08;
/// What each rule must be worth beyond its price, once the rules have had the chance to work together.
/// With fewer points than are ample it is less, as no rule could be worth that much in a few dozen.
inline constexpr double kTrimmedRuleCost = 10;
inline constexpr double kAmplePoints = 900;
/// Hits matter beside probabilities, so a wrong likeliest outcome counts for this much.
inline constexpr double kMissCost = 0.7;
/// A model whose loss is within this share of the best one's does as well. A longer stream shows more trifles.
inline constexpr double kTolerancePerPoint = 1.7e-7;
inline constexpr double kMostTolerance = 0.0075;
/// What a search finds in pure noise.
inline constexpr double kLuck = 5;
/// With this many held-out points, rules that do no better there than guessing are all dropped.
inline constexpr int kFewestForAVerdict = 40;
/// The patience of the last search, which revises the rules on all the points.
inline constexpr double kFinalPatience = 2;

// Long models.

/// A stream that pays the full price for this many rules has many more to show, and nobody reads them all. So its
/// search goes on without the charges that keep a model short, and with this in place of kDescriptionWeight.
inline constexpr int kLongModel = 55;
inline constexpr double kLongDescriptionWeight = 0.15;
/// Its gains are small and come seldom, so it gets this many times the patience.
inline constexpr double kLongPatience = 2;

// The price of an ordered list.

/// Paid once by a list that leaves anything to chance: a game is likelier to have laws.
inline constexpr double kChanceCost = 5;
/// For saying that the overall frequencies hold. Without that, any split of many rare outcomes would seem to gain.
inline constexpr double kIndifferenceCost = 12;
inline constexpr double kListRuleCost = 0.7;
inline constexpr double kCopyCost = 4;
/// High, because among so many features some will set any one noisy point apart.
inline constexpr double kNewFeatureCost = 2;
inline constexpr double kRepeatCost = 0.6;
/// For each step back among all events, which any lost or stray event shifts.
inline constexpr double kFragilityCost = 1.3;
/// What a new test costs beyond this counts twice.
inline constexpr double kPlainTestCost = 6;
/// For a rule that takes one point, in a stream where that point may well be noise.
inline constexpr double kLoneRuleCost = 3;
/// Rules often pay only together, so one may join at this share of its price. The best list is judged at the full one.
inline constexpr double kLeniency = 0.6;
/// A list's generations are cheap, and its rules often pay only together.
inline constexpr double kListPatience = 5;
/// Attributes may hide a table, whose cells say nothing alone. Until its list is decisive, such data gets this much.
inline constexpr double kTablePatience = 25;
inline constexpr double kTableLeniency = 0.25;
/// A whole table is tried for this many pairs, among this many attribute features with at most this many values.
inline constexpr int kTriedTables = 6;
inline constexpr int kTableFeatures = 40;
inline constexpr int kTableValues = 6;
/// The cells of a whole table need not be named one by one, so it is judged at this share of its price.
inline constexpr double kTableShare = 0.75;
inline constexpr double kListDraws = 3;
/// After each this many generations without progress, a list loses some of its rules.
inline constexpr int kRuinPeriod = 7;

// Many actions.

/// With more actions than this, a population would take too long to come upon the rule for each of them.
inline constexpr int kManyActions = 40;
/// A search for weighted rules ends when it has handled this many quads of probabilities.
inline constexpr double kMostSearchWork = 4e9;

// Breeding.

inline constexpr double kSurvivingShare = 0.33;
/// Children are newcomers, crossovers or mutants.
inline constexpr double kNewcomerChance = 0.3;
inline constexpr double kCrossoverChance = 0.15;
/// A parent is a rule of the model, and not the winner of a tournament.
inline constexpr double kAdoptedParentChance = 0.3;
/// A mutant changes its copy; or else adds a test; or else drops one; or else changes one.
inline constexpr double kCopyChance = 0.1;
inline constexpr double kAddingChance = 0.5;
inline constexpr double kDroppingChance = 0.2;
/// A new test speaks of any action.
inline constexpr double kAnyActionChance = 0.2;
/// A new test is the best of as many features as this many operations allow, within these bounds.
inline constexpr double kMutationWork = 30000;
inline constexpr double kFewestDraws = 6;
inline constexpr double kMostDraws = 16;
/// A feature is drawn from beside one of the rule's; or else from a parent; or else by Zipf's law with this offset.
inline constexpr double kSiblingChance = 0.2;
inline constexpr double kReuseChance = 0.2;
inline constexpr double kZipfOffset = 7;
/// New tests are tried on a sample in which the gains that are being found would still be this large.
inline constexpr double kClearGain = 40;

// Adopting and revising.

/// A generation may adopt this many rules, and this share of those that there are.
inline constexpr double kFewestAdopted = 2;
inline constexpr double kGrowth = 0.15;
/// A runner-up needs this share of the winner's gain, and must keep this share of its own once the winner is in.
inline constexpr double kRunnerUpShare = 0.2;
inline constexpr double kRunnerUpKept = 0.6;
/// Each generation this many rules, or this share if that is more, meet this many of their mutants.
inline constexpr double kRevisedRules = 3;
inline constexpr double kRevisedShare = 0.1;
inline constexpr int kRivals = 3;
/// A smaller share of the cost saved is no progress.
inline constexpr double kLeastProgress = 0.0005;

}  // namespace tempolearn::rules
