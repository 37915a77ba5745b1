// Long work is written as a coroutine that returns Job<Result>:
//
//   co_yield Progress{"mining", 0.4};                 // ends a step; aim for a few milliseconds between these
//   auto model = co_await fit(x, y).within(0.5, 1);   // runs another job as the second half of this one
//   co_return model;
//
// The caller drives it with step(), and cancels it by dropping it. Reference arguments must outlive the job.
#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <string_view>
#include <utility>

#include "tempolearn/common/reflection.h"

namespace tempolearn {

struct Progress {
  /// A string literal, such as "mining".
  std::string_view stage;
  double fraction = 0;
  TEMPOLEARN_FIELDS(stage, fraction)
};

/// What all jobs share, whatever their result.
class AnyJob {
 public:
  AnyJob(AnyJob&& other) noexcept;
  AnyJob& operator=(AnyJob&&) = delete;
  ~AnyJob();

  /// Does a bounded amount of work, and returns whether the job has finished. result() throws if it failed.
  bool step();
  Progress progress() const { return state_->progress; }

 protected:
  struct State {
    Progress progress;
    AnyJob* awaited = nullptr;
    std::exception_ptr failure;

    static std::suspend_always initial_suspend() { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    void unhandled_exception() { failure = std::current_exception(); }
    std::suspend_always yield_value(Progress reached) {
      progress = reached;
      return {};
    }
  };

  AnyJob(std::coroutine_handle<> handle, State& state) : handle_(handle), state_(&state) {}

  /// Runs what is left, and throws what the job threw.
  void finish();

  std::coroutine_handle<> handle_;
  State* state_;
  /// The part of the awaiting job's progress that this one covers.
  double from_ = 0, to_ = 1;

  template <class>
  friend struct JobResult;
};

template <class Result>
struct JobResult : AnyJob::State {
  std::optional<Result> value;
  void return_value(Result result) { value.emplace(std::move(result)); }
  Result take() { return std::move(*value); }
};

template <>
struct JobResult<void> : AnyJob::State {
  void return_void() {}
  void take() {}
};

template <class Result = void>
class [[nodiscard]] Job : public AnyJob {
 public:
  struct promise_type : JobResult<Result> {
    Job get_return_object() { return Job(*this); }
  };

  /// Runs any remaining steps and hands over the result, once.
  Result result() {
    finish();
    return static_cast<promise_type*>(state_)->take();
  }

  Job within(double from, double to) && {
    from_ = from;
    to_ = to;
    return std::move(*this);
  }

  static bool await_ready() { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> waiting) {
    waiting.promise().awaited = this;
  }
  Result await_resume() { return result(); }

 private:
  explicit Job(promise_type& promise) : AnyJob(std::coroutine_handle<promise_type>::from_promise(promise), promise) {}
};

}  // namespace tempolearn
