// Exposes core functions to JavaScript through Embind:
//
//   expose<&buildDataset>("buildDataset");                       a function
//   expose<&Recognizer::recognize>("recognize");                 a method: its first argument is the handle
//   exposeConstructor<Miner, const Dataset&, MiningOptions>("createMiner");
//
// A job, or an object made by an exposed constructor, keeps its arguments alive, so it may hold references to them.
#pragma once

#include <emscripten/bind.h>

#include <functional>
#include <memory>
#include <tuple>
#include <utility>

#include "bindings/support/values.h"
#include "tempolearn/common/job.h"

namespace tempolearn::bindings {

template <class T>
concept HandleType = requires { Js<T>::isHandle; };

/// Storage for an argument: its value, or a share in the object behind its handle.
template <class T>
using Held = std::conditional_t<HandleType<std::remove_cvref_t<T>>, std::shared_ptr<std::remove_cvref_t<T>>,
                                std::remove_cvref_t<T>>;

template <class Parameter>
decltype(auto) pass(Held<Parameter>& held) {
  if constexpr (HandleType<std::remove_cvref_t<Parameter>>) {
    return *held;
  } else {
    return static_cast<Parameter&&>(held);
  }
}

/// A job whose result type has been erased.
struct BoundJob {
  std::shared_ptr<void> arguments;
  std::shared_ptr<AnyJob> job;
  val (*takeResult)(AnyJob&);
};

template <class Result, class Call>
val resultOf(const Call& call) {
  if constexpr (std::is_void_v<Result>) {
    call();
    return val::undefined();
  } else {
    return Js<std::remove_cvref_t<Result>>::write(call());
  }
}

template <class Result>
struct Js<Job<Result>> {
  static val write(Job<Result> job, std::shared_ptr<void> arguments) {
    const auto take = [](AnyJob& any) {
      return resultOf<Result>([&] { return static_cast<Job<Result>&>(any).result(); });
    };
    return Js<BoundJob>::write({std::move(arguments), std::make_shared<Job<Result>>(std::move(job)), take});
  }
  static std::string type() { return joinText("JobHandle<", Js<Result>::type(), ">"); }
};

void readArguments(const val& arguments, std::initializer_list<FieldReader> into);
void exposeInvoker(const char* name, val (*invoker)(const val&));

/// The build reads the types from the full module, so the small one leaves them out.
template <class... ResultAndParameters>
void declare([[maybe_unused]] const char* name) {
#ifndef TEMPOLEARN_NO_DECLARATIONS
  declareFunction(name, {Js<ResultAndParameters>::type...});
#endif
}

template <class... Parameters>
struct Arguments {
  std::tuple<Held<Parameters>...> held;

  void read(const val& arguments) {
    std::apply([&]<class... H>(H&... each) { readArguments(arguments, {{readErased<H>, &each}...}); }, held);
  }

  template <class Function>
  decltype(auto) passTo(const Function& function) {
    return std::apply(
        [&](Held<Parameters>&... each) -> decltype(auto) { return std::invoke(function, pass<Parameters>(each)...); },
        held);
  }
};

template <auto function, class Result, class... Parameters>
void exposeAs(const char* name) {
  const auto invoker = [](const val& values) {
    if constexpr (std::is_base_of_v<AnyJob, Result>) {
      const auto arguments = std::make_shared<Arguments<Parameters...>>();
      arguments->read(values);
      return Js<Result>::write(arguments->passTo(function), arguments);
    } else {
      Arguments<Parameters...> arguments;
      arguments.read(values);
      return resultOf<Result>([&]() -> Result { return arguments.passTo(function); });
    }
  };
  exposeInvoker(name, invoker);
  declare<std::remove_cvref_t<Result>, Held<Parameters>...>(name);
}

template <auto function, class Result, class... Parameters>
void deduceAndExpose(const char* name, Result (* /*function*/)(Parameters...)) {
  exposeAs<function, Result, Parameters...>(name);
}

template <auto method, class Result, class Class, class... Parameters>
void deduceAndExpose(const char* name, Result (Class::* /*method*/)(Parameters...)) {
  exposeAs<method, Result, Class&, Parameters...>(name);
}

template <auto method, class Result, class Class, class... Parameters>
void deduceAndExpose(const char* name, Result (Class::* /*method*/)(Parameters...) const) {
  exposeAs<method, Result, const Class&, Parameters...>(name);
}

template <auto function>
void expose(const char* name) {
  deduceAndExpose<function>(name, function);
}

/// Gives TypeScript a type that no exposed function mentions.
template <class T>
void exposeType() {
  declare<T>(nullptr);
}

template <class Class, class... Parameters>
void exposeConstructor(const char* name) {
  const auto invoker = [](const val& values) {
    struct Owner {
      Arguments<Parameters...> arguments;
      std::optional<Class> object;
    };
    const auto owner = std::make_shared<Owner>();
    owner->arguments.read(values);
    owner->arguments.passTo([&](auto&&... each) { owner->object.emplace(std::forward<decltype(each)>(each)...); });
    return wrapHandle(std::shared_ptr<void>(owner, &*owner->object));
  };
  exposeInvoker(name, invoker);
  declare<Class, Held<Parameters>...>(name);
}

}  // namespace tempolearn::bindings
