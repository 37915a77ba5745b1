#pragma once

#include "tempolearn/common/job.h"
#include "tempolearn/segmentation/model/features.h"
#include "tempolearn/segmentation/training/label_runs.h"

namespace tempolearn::segmentation {

/// The indicators that tell most about the labelled slices, and lags that span the long activities.
Job<SegmenterFeatures> chooseFeatures(const Dataset& stream, const std::vector<LabelRun>& runs, double slice,
                                      bool usesHours);

}  // namespace tempolearn::segmentation
