// The tuning constants of the default learner. Costs are in nats. docs/reference/rules.md says what they were set on.
#pragma once

namespace tempolearn::rules {

// The price of weighted rules.

/// A full description length stops well short of the model that predicts best, so it counts for this much.
inline constexpr double kDescriptionWeight = 0.6;
/// In a long stream any trifle is significant, so each rule and each test must also save this share of the loss.
inline constexpr double kChargeShare = 0.00005;
/// For each outcome that a rule moves: a little above Akaike's 1, as the outcomes are picked.
inline constexpr double kWeightCost = 1.5;
/// The precision of the weights' Gaussian prior.
inline constexpr double kRidge = 1;
/// A rule's weights take their Newton steps together, and would overshoot at full length.
inline constexpr double kDamping = 0.8;
/// The error in ln(1 + wait) that costs a nat, as a share of the mean error with no rules.
inline constexpr double kWaitScale = 0.5;

// Trimming weighted rules.

/// The share of the rules that goes between two fittings.
inline constexpr double kEliminatedShare = 0.08;
inline constexpr double kHeldOutWeight = 1;
/// A model this close to the best one's loss does as well.
inline constexpr double kTolerance = 0.001;
/// What a search finds in pure noise.
inline constexpr double kLuck = 5;
inline constexpr double kFinalPatience = 2;
inline constexpr double kFinalGrowth = 1;
/// Thirty wait rules gain little from more points than this.
inline constexpr double kWaitPoints = 25000;

// The price of an ordered list.

/// Paid once by a list that leaves anything to chance: a game is likelier to have laws.
inline constexpr double kChanceCost = 5;
/// For saying that the overall frequencies hold. Without that, any split of many rare outcomes would seem to gain.
inline constexpr double kIndifferenceCost = 12;
inline constexpr double kListRuleCost = 0.7;
inline constexpr double kCopyCost = 4;
/// High, because among so many features some will set any one noisy point apart.
inline constexpr double kNewFeatureCost = 2;
inline constexpr double kRepeatCost = 0.8;
/// For each step back among all events, which any lost or stray event shifts.
inline constexpr double kFragilityCost = 1.3;
/// What a new test costs beyond this counts twice.
inline constexpr double kPlainTestCost = 6;
/// For a rule that takes one point, in a stream where that point may well be noise.
inline constexpr double kLoneRuleCost = 3;
/// A list's generations are cheap, and its rules often pay only together.
inline constexpr double kListPatience = 2;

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
inline constexpr double kFewestDraws = 3;
inline constexpr double kMostDraws = 16;
/// A feature is drawn from a parent; or else by Zipf's law with this offset, the cheapest most often.
inline constexpr double kReuseChance = 0.2;
inline constexpr double kZipfOffset = 10;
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
inline constexpr double kRivals = 3;
/// A smaller share of the cost saved is no progress.
inline constexpr double kLeastProgress = 0.0005;

}  // namespace tempolearn::rules
