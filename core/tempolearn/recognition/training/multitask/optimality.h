#pragma once

#include "tempolearn/numerics/matrices.h"
#include "tempolearn/recognition/training/multitask/iterate.h"
#include "tempolearn/recognition/training/multitask/multi_task.h"

namespace tempolearn {

struct Assessment {
  ObjectiveTerms terms;
  /// No W and Ω give a smaller objective.
  double lowerBound = 0;
  /// Of W, in the iterate's basis.
  SingularValues spectrum;
};

/// With h = λ‖·‖²_nuclear + γ‖·‖², any A and any U whose rows are no longer than θ give the lower bound
/// ⟨A, Y⟩ − ½‖A‖² − h*(XᵀA − U). Here A is the iterate's dual, and U is XᵀA − 2γW − 2λWΩ⁻¹ with its rows clipped.
/// The bound holds over all Ω, which that of the problem with Ω fixed would not.
Job<Assessment> assess(const MultiTaskProblem& problem, const Iterate& iterate, const MultiTaskOptions& options);

/// The eigenvalues of Ω ∝ (WᵀW + (smoothing × ‖W‖_nuclear)² I)^½. Without smoothing this is the paper's equation 5.
std::vector<double> omegaEigenvalues(const SingularValues& spectrum, double smoothing);

/// The duality gap that this smoothing would leave even if W solved the smoothed problem.
double gapOfSmoothing(const SingularValues& spectrum, double smoothing, const MultiTaskOptions& options);

}  // namespace tempolearn
