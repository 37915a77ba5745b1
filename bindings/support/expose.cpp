#include "bindings/support/expose.h"

#include <malloc.h>

#include <new>

namespace tempolearn::bindings {
namespace {

struct Exposed {
  const char* name;
  val (*invoker)(const val&);
};

std::vector<Exposed>& exposed() {
  static std::vector<Exposed> all;
  return all;
}

val failure(ErrorCode code, const std::string& message) {
  return writeFields("code, message", {{writeErased<ErrorCode>, &code}, {writeErased<std::string>, &message}});
}

/// Returns the function's result, or else sets `outcome.failure`. An escaping exception would lose its message and
/// leak stack.
val callExposed(int index, const val& arguments, val outcome) {
  try {
    return exposed()[index].invoker(arguments);
  } catch (const Error& error) {
    outcome.set("failure", failure(error.code(), error.what()));
  } catch (const Mismatch& problem) {
    const std::string subject = problem.path.empty() ? "An argument" : problem.path.substr(problem.path[0] == '.');
    outcome.set("failure", failure(ErrorCode::invalidData,
                                   joinText(subject, " is ", problem.found, "; it must be ", problem.expected, ".")));
  } catch (const std::bad_alloc&) {
    outcome.set("failure", failure(ErrorCode::tooLarge,
                                   "This needs more than the 2 GB of memory that one job can use. "
                                   "Use less data, or smaller settings."));
  } catch (const std::exception& error) {
    outcome.set("failure", failure(ErrorCode::internal, error.what()));
  }
  return val::undefined();
}

val exposedNames() {
  std::vector<std::string> names;
  for (const Exposed& function : exposed()) names.emplace_back(function.name);
  return Js<std::vector<std::string>>::write(names);
}

bool stepJob(BoundJob& bound) {
  return bound.job->step();
}

Progress jobProgress(const BoundJob& bound) {
  return bound.job->progress();
}

val jobResult(const val& arguments) {
  Arguments<BoundJob&> bound;
  bound.read(arguments);
  return bound.passTo([](BoundJob& job) { return job.takeResult(*job.job); });
}

[[maybe_unused]] double bytesInUse() {
  return mallinfo().uordblks;
}

}  // namespace

void readArguments(const val& arguments, std::initializer_list<FieldReader> into) {
  int at = 0;
  for (const FieldReader& argument : into) argument.read(arguments[at++], argument.into);
}

void exposeInvoker(const char* name, val (*invoker)(const val&)) {
  exposed().push_back({name, invoker});
}

EMSCRIPTEN_BINDINGS(support) {
  emscripten::class_<Handle>("Handle").smart_ptr<std::shared_ptr<Handle>>("SharedHandle");
  emscripten::function("callExposed", &callExposed);
  emscripten::function("exposedNames", &exposedNames);

  expose<&stepJob>("stepJob");
  expose<&jobProgress>("jobProgress");
  exposeInvoker("jobResult", jobResult);
#ifndef TEMPOLEARN_NO_DECLARATIONS
  emscripten::function("describeBindings", &describeBindings);
  declareFunction("jobResult", {[] { return std::string("unknown"); }, Js<BoundJob>::type});
  expose<&bytesInUse>("bytesInUse");
  exposeType<ErrorCode>();
#endif
}

}  // namespace tempolearn::bindings
