#pragma once

#include "tempolearn/common/job.h"
#include "tempolearn/segmentation/model/stream_features.h"

namespace tempolearn::segmentation {

/// The cues that tell most about the labelled slices, and reaches that span the long activities.
Job<StreamFeatures> chooseFeatures(const Dataset& stream, const std::vector<LabelRun>& runs, double slice,
                                   bool usesHours);

}  // namespace tempolearn::segmentation
