#pragma once

#include <string>
#include <vector>

#include "tempolearn/recognition/model/recognizer.h"

namespace tempolearn {

/// From the first `count` recordings, which are whole. `actions` are the model's. Unless the classifier
/// `learnsBeginnings`, those start with no trust.
Job<Familiarity> learnFamiliarity(const Dataset& recordings, int count, const std::vector<std::string>& actions,
                                  bool learnsBeginnings);

/// Tries the recogniser on beginnings of its training recordings, and trusts it on such as far as it is right.
Job<Recognizer> withTrustInBeginnings(Recognizer recognizer, const Dataset& recordings);

}  // namespace tempolearn
