#include "tempolearn/recognition/baselines/network_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/options.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/recognition/baselines/classes.h"

namespace tempolearn::baselines {
namespace {

/// Some recordings, and for each action those of them in which it occurs.
struct Sample {
  std::vector<std::span<const Occurrence>> recordings;
  std::vector<std::vector<int>> holding;

  void add(std::span<const Occurrence> occurrences) {
    for (const Occurrence& occurrence : occurrences) holding[occurrence.action].push_back(recordings.size());
    recordings.push_back(occurrences);
  }

  /// For each action, how often it has each relation to this one.
  std::vector<ByRelation> relationsTo(int action) const {
    std::vector<ByRelation> counts(holding.size());
    for (const int recording : holding[action]) {
      const Occurrence& child = *findOccurrence(recordings[recording], action);
      for (const Occurrence& other : recordings[recording]) {
        ++counts[other.action][static_cast<int>(other.relationTo(child))];
      }
    }
    return counts;
  }
};

/// How often the child is absent and present, for each combination of its parents.
using PresenceCounts = std::vector<std::array<int, 2>>;

/// Only combinations that were seen count as parameters, so a parent that is always present costs nothing here.
double presenceBic(const PresenceCounts& counts, double parameterPrice) {
  double bic = 0;
  for (const auto& [absent, present] : counts) {
    const double total = absent + present;
    if (total > 0) bic -= parameterPrice;
    if (absent > 0 && present > 0) bic += absent * std::log(absent / total) + present * std::log(present / total);
  }
  return bic;
}

struct Candidate {
  Link link;
  Relation usual = Relation::before;
  /// What its relation node adds to the BIC.
  double relationGain = 0;
};

/// A pair without a link follows the distribution of its relations over all classes, which keeps the likelihoods of
/// networks with different links comparable.
Candidate weighRelations(int parent, const ByRelation& inClass, const ByRelation& overall, double parameterPrice) {
  double classTotal = 0;
  double overallTotal = 0;
  for (int relation = 0; relation < kRelationCount; ++relation) {
    classTotal += inClass[relation];
    overallTotal += overall[relation];
  }
  Candidate candidate{{parent}, static_cast<Relation>(std::ranges::max_element(inClass) - inClass.begin())};
  int parameters = -1;
  for (int relation = 0; relation < kRelationCount; ++relation) {
    const double background = (overall[relation] + 1.0 / kRelationCount) / (overallTotal + 1);
    const double evidence = std::log((inClass[relation] + background) / (classTotal + 1) / background);
    candidate.link.evidence[relation] = evidence;
    candidate.relationGain += inClass[relation] * evidence;
    parameters += inClass[relation] > 0;
  }
  candidate.relationGain -= std::max(parameters, 1) * parameterPrice;
  return candidate;
}

class NetworkSearch {
 public:
  explicit NetworkSearch(Sample sample)
      : sample_(std::move(sample)),
        parameterPrice_(std::log(sample_.recordings.size()) / 2),
        meanStart_(sample_.holding.size()),
        usual_(sample_.holding.size()) {
    for (const std::span<const Occurrence> occurrences : sample_.recordings) {
      double first = kInfinity;
      for (const Occurrence& each : occurrences) first = std::min(first, each.start);
      for (const Occurrence& each : occurrences) {
        meanStart_[each.action] += (each.start - first) / sample_.holding[each.action].size();
      }
    }
  }

  ActionNode chooseParents(int child, const std::vector<ByRelation>& overall) {
    const int size = sample_.recordings.size();
    const int present = sample_.holding[child].size();
    // For each recording, bit 0 says whether the child occurs, and the bits above which of its parents do.
    std::vector<int> cases(size);
    for (const int recording : sample_.holding[child]) cases[recording] = 1;
    PresenceCounts counts = {{size - present, present}};

    ActionNode node;
    std::vector<Candidate> candidates = present > 0 ? candidatesFor(child, overall) : std::vector<Candidate>();
    while (node.links.size() < kMostParents) {
      const Candidate* best = bestAddition(candidates, child, counts, cases);
      if (!best) break;
      const int parent = best->link.parent;
      counts = splitBy(parent, counts, cases);
      for (const int recording : sample_.holding[parent]) cases[recording] |= 2 << node.links.size();
      node.links.push_back(best->link);
      usual_[parent].emplace_back(child, best->usual);
      usual_[child].emplace_back(parent, inverse(best->usual));
    }
    const double overallChance = (present + 0.5) / (size + 1);
    for (const auto& [without, with] : counts) node.chance.push_back((with + overallChance) / (without + with + 1));
    return node;
  }

 private:
  std::vector<Candidate> candidatesFor(int child, const std::vector<ByRelation>& overall) const {
    const std::vector<ByRelation> relations = sample_.relationsTo(child);
    std::vector<Candidate> candidates;
    for (int parent = 0; parent < relations.size(); ++parent) {
      const bool isEarlier = std::pair(meanStart_[parent], parent) < std::pair(meanStart_[child], child);
      if (!isEarlier || relations[parent] == ByRelation()) continue;
      candidates.push_back(weighRelations(parent, relations[parent], overall[parent], parameterPrice_));
    }
    return candidates;
  }

  const Candidate* bestAddition(const std::vector<Candidate>& candidates, int child, const PresenceCounts& counts,
                                const std::vector<int>& cases) const {
    const Candidate* best = nullptr;
    double bestBic = presenceBic(counts, parameterPrice_);
    for (const Candidate& candidate : candidates) {
      const int parent = candidate.link.parent;
      const double bic = presenceBic(splitBy(parent, counts, cases), parameterPrice_) + candidate.relationGain;
      if (bic <= bestBic || !canLink(parent, child, candidate.usual)) continue;
      best = &candidate;
      bestBic = bic;
    }
    return best;
  }

  PresenceCounts splitBy(int parent, PresenceCounts counts, const std::vector<int>& cases) const {
    const int before = counts.size();
    counts.resize(2 * before);
    for (const int recording : sample_.holding[parent]) {
      const int combination = cases[recording] / 2;
      --counts[combination][cases[recording] % 2];
      ++counts[before + combination][cases[recording] % 2];
    }
    return counts;
  }

  bool canLink(int parent, int child, Relation relation) const {
    for (const auto& [third, childToThird] : usual_[child]) {
      if (third == parent) return false;
      for (const auto& [other, parentToThird] : usual_[parent]) {
        if (other == third && !canHoldTogether(relation, childToThird, parentToThird)) return false;
      }
    }
    return true;
  }

  Sample sample_;
  double parameterPrice_;
  std::vector<double> meanStart_;
  /// For each action, those that it is linked with in either direction, and its usual relation to them.
  std::vector<std::vector<std::pair<int, Relation>>> usual_;
};

}  // namespace

Job<std::vector<RelationNetwork>> searchNetworks(const Dataset& recordings) {
  const int actions = recordings.actions.size();
  const Sample empty{.holding = std::vector<std::vector<int>>(actions)};
  std::vector<std::vector<Occurrence>> occurrences(recordings.recordingCount());
  Sample all = empty;
  Pace pace;
  std::vector<NetworkSearch> searches;
  for (const std::vector<int>& members : recordingsByClass(recordings)) {
    Sample sample = empty;
    for (const int recording : members) {
      occurrences[recording] = occurrencesIn(recordings, recording);
      sample.add(occurrences[recording]);
      all.add(occurrences[recording]);
      const int intervals = recordings.offsets[recording + 1] - recordings.offsets[recording];
      if (pace.isDueAfter(kSortingWork * intervals)) co_yield Progress{"training", 0};
    }
    searches.emplace_back(std::move(sample));
  }

  std::vector<RelationNetwork> networks(searches.size());
  for (int child = 0; child < actions; ++child) {
    const std::vector<ByRelation> overall = all.relationsTo(child);
    for (int label = 0; label < searches.size(); ++label) {
      networks[label].push_back(searches[label].chooseParents(child, overall));
      const double work = kMostParents * (1.0 * recordings.intervalCount() / searches.size() + kSortingWork * actions);
      if (pace.isDueAfter(work)) co_yield Progress{"training", static_cast<double>(child) / actions};
    }
  }
  co_return networks;
}

}  // namespace tempolearn::baselines
