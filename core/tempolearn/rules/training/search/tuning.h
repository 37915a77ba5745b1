#pragma once
#include <cstdlib>
namespace tempolearn::rules {
inline double tuned(const char* n, double v) { const char* e = std::getenv(n); return e ? std::atof(e) : v; }
#define T(n, v) inline const double n = tuned(#n, v);
T(kDescriptionWeight, 0.6) T(kChargeShare, 0.00005) T(kWeightCost, 1.5) T(kRidge, 0.3) T(kDamping, 0.8) T(kWaitScale, 0.8)
T(kEliminatedShare, 0.08) T(kHeldOutWeight, 1) T(kLuck, 5) T(kTolerance, 0.004)
T(kChanceCost, 5) T(kCopyCost, 4) T(kListRuleCost, 0.7) T(kNewFeatureCost, 2) T(kRepeatCost, 0.8) T(kFragilityCost, 1.3) T(kPlainTestCost, 6) T(kIndifferenceCost, 12) T(kLoneRuleCost, 3)
T(kZipfOffset, 10) T(kReuseChance, 0.2) T(kAdoptedParentChance, 0.3) T(kAnyActionChance, 0.15) T(kMutationWork, 30000) T(kFewestDraws, 3) T(kMostDraws, 16)
T(kCopyChance, 0.1) T(kAddingChance, 0.5) T(kDroppingChance, 0.2) T(kNewcomerChance, 0.3) T(kCrossoverChance, 0.15)
T(kRevisedShare, 0.1) T(kRevisedRules, 3) T(kRivals, 3) T(kFewestAdopted, 2) T(kGrowth, 0.15) T(kRunnerUpShare, 0.2) T(kRunnerUpKept, 0.6) T(kClearGain, 40) T(kSurvivingShare, 0.33) T(kLeastProgress, 0.002)
T(kFinalPatience, 2) T(kFinalGrowth, 1) T(kWaitPoints, 12000) T(kListPatience, 2)
}
