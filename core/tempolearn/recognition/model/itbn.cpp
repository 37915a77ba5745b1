#include "tempolearn/recognition/model/itbn.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/error.h"

namespace tempolearn::baselines {
namespace {

constexpr int kLinkColumns = 2 + kRelationCount;

void saveNetwork(const RelationNetwork& network, std::vector<Matrix>& matrices) {
  Matrix links{0, kLinkColumns};
  Matrix chances{1, 0};
  for (int child = 0; child < network.size(); ++child) {
    for (const Link& link : network[child].links) {
      links.values.push_back(child);
      links.values.push_back(link.parent);
      for (const double evidence : link.evidence) links.values.push_back(evidence);
      ++links.rows;
    }
    for (const double chance : network[child].chance) chances.values.push_back(chance);
  }
  chances.columns = chances.values.size();
  matrices.push_back(std::move(links));
  matrices.push_back(std::move(chances));
}

RelationNetwork loadNetwork(const Matrix& links, const Matrix& chances, int actions) {
  requireMatrix(links, links.rows, kLinkColumns);
  requireProbabilities(chances, 1, chances.columns);
  requireModel(std::ranges::count(chances.values, 1.0) == 0, "an action is certain to occur");
  RelationNetwork network(actions);
  for (int row = 0; row < links.rows; ++row) {
    Link& link = network[requireIndex(links(row, 0), actions)].links.emplace_back();
    link.parent = requireIndex(links(row, 1), actions);
    std::ranges::copy(links.row(row).subspan(2), link.evidence.begin());
  }
  std::span<const double> left = chances.values;
  for (ActionNode& node : network) {
    requireModel(node.links.size() <= kMostParents, "an action has too many parents");
    const std::size_t size = 1U << node.links.size();
    requireModel(size <= left.size(), "a network has too few probabilities");
    node.chance.assign(left.data(), left.data() + size);
    left = left.subspan(size);
  }
  requireModel(left.empty(), "a network has too many probabilities");
  return network;
}

class ItbnClassifier : public Classifier {
 public:
  ItbnClassifier(Matrix logShares, std::vector<RelationNetwork> networks)
      : logShares_(std::move(logShares)), networks_(std::move(networks)) {}

  Matrix scores(const ClassifierInput& examples) const override {
    Matrix scores = Matrix::zeros(examples.recordings.recordingCount(), networks_.size());
    for (int row = 0; row < scores.rows; ++row) {
      const std::vector<Occurrence> occurrences = occurrencesIn(examples.recordings, row);
      for (int label = 0; label < scores.columns; ++label) {
        scores(row, label) = logShares_(0, label) + logLikelihood(networks_[label], occurrences);
      }
    }
    return scores;
  }

  SavedClassifier save() const override {
    SavedClassifier saved{{logShares_}};
    for (const RelationNetwork& network : networks_) saveNetwork(network, saved.matrices);
    return saved;
  }

 private:
  Matrix logShares_;
  std::vector<RelationNetwork> networks_;
};

}  // namespace

ClassifierPointer makeItbn(Matrix logShares, std::vector<RelationNetwork> networks) {
  return std::make_shared<ItbnClassifier>(std::move(logShares), std::move(networks));
}

ClassifierPointer loadItbn(SavedClassifier saved, const ClassifierShape& shape) {
  std::vector<Matrix>& matrices = saved.matrices;
  requireModel(matrices.size() == 1 + 2 * shape.classes, "it needs one network for each class");
  requireMatrix(matrices[0], 1, shape.classes);
  std::vector<RelationNetwork> networks;
  for (int at = 1; at < matrices.size(); at += 2) {
    networks.push_back(loadNetwork(matrices[at], matrices[at + 1], shape.actions));
  }
  return std::make_shared<ItbnClassifier>(std::move(matrices[0]), std::move(networks));
}

}  // namespace tempolearn::baselines
