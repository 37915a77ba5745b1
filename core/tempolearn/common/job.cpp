#include "tempolearn/common/job.h"

namespace tempolearn {

AnyJob::AnyJob(AnyJob&& other) noexcept
    : handle_(std::exchange(other.handle_, nullptr)), state_(other.state_), from_(other.from_), to_(other.to_) {}

AnyJob::~AnyJob() {
  if (handle_) handle_.destroy();
}

bool AnyJob::step() {
  while (!handle_.done()) {
    if (AnyJob* inner = state_->awaited) {
      if (!inner->step()) {
        const auto [stage, fraction] = inner->progress();
        state_->progress = {stage, inner->from_ + fraction * (inner->to_ - inner->from_)};
        return false;
      }
      state_->awaited = nullptr;
    }
    handle_.resume();
    if (!handle_.done() && state_->awaited == nullptr) return false;
  }
  state_->progress.fraction = 1;
  return true;
}

void AnyJob::finish() {
  while (!step()) {
  }
  if (state_->failure) std::rethrow_exception(state_->failure);
}

}  // namespace tempolearn
