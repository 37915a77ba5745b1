// Copies values between C++ and JavaScript, and names their TypeScript types.
//
//   bool, numbers, strings, enums      boolean, number, string, a union of strings
//   vector<double|int|uint8_t>         typed arrays, copied in bulk; plain arrays are taken too
//   other vectors; optional            arrays; undefined
//   TEMPOLEARN_FIELDS structs          plain objects
//   structs with table()               option objects, checked on the way in
//   any other class                    a Handle
#pragma once

#include <emscripten/val.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "bindings/support/declarations.h"
#include "tempolearn/common/error.h"
#include "tempolearn/common/options.h"

namespace tempolearn::bindings {

using emscripten::val;

/// A value of the wrong type. The path to it is filled in while the exception unwinds.
struct Mismatch {
  std::string expected;
  std::string found;
  std::string path;
};

[[noreturn]] void mismatch(const val& value, std::string expected);

/// A core object that JavaScript holds. It is freed by delete(), or else when the holder is collected.
struct Handle {
  std::shared_ptr<void> object;
};

val wrapHandle(std::shared_ptr<void> object);
std::shared_ptr<void> unwrapHandle(const val& handle);

/// Each specialisation has `static void read(const val&, T&)`, `static val write(const T&)` and `static string type()`.
template <class T>
struct Js {
  static constexpr bool isHandle = true;
  static val write(T object) { return wrapHandle(std::make_shared<T>(std::move(object))); }
  static std::string type() { return joinText("Handle<'", typeName<T>(), "'>"); }
};

template <class T>
struct Js<std::shared_ptr<T>> {
  static void read(const val& value, std::shared_ptr<T>& into) {
    into = std::static_pointer_cast<T>(unwrapHandle(value));
  }
  static val write(const std::shared_ptr<T>& object) {
    return wrapHandle(std::const_pointer_cast<std::remove_const_t<T>>(object));
  }
  static std::string type() { return Js<std::remove_const_t<T>>::type(); }
};

template <>
struct Js<void> {
  static std::string type() { return "void"; }
};

template <>
struct Js<bool> {
  static void read(const val& value, bool& into);
  static val write(bool value) { return val(value); }
  static std::string type() { return "boolean"; }
};

double readNumber(const val& value);
double readInteger(const val& value, double low, double high);

template <class T>
  requires std::is_arithmetic_v<T>
struct Js<T> {
  static void read(const val& value, T& into) {
    using Limits = std::numeric_limits<T>;
    into = static_cast<T>(
        Limits::is_integer ? readInteger(value, static_cast<double>(Limits::min()), static_cast<double>(Limits::max()))
                           : readNumber(value));
  }
  static val write(T value) { return val(static_cast<double>(value)); }
  static std::string type() { return "number"; }
};

template <>
struct Js<std::string> {
  static void read(const val& value, std::string& into);
  static val write(const std::string& value);
  static std::string type() { return "string"; }
};

template <>
struct Js<std::string_view> : Js<std::string> {
  static val write(std::string_view value) { return Js<std::string>::write(std::string(value)); }
};

std::uint8_t readChoice(const val& value, const std::vector<std::string>& names);

template <class T>
  requires std::is_enum_v<T>
struct Js<T> {
  static void read(const val& value, T& into) { into = static_cast<T>(readChoice(value, namesOf<T>())); }
  static val write(T value) { return Js<std::string>::write(nameOf(value)); }
  static std::string type() { return declareEnum(typeName<T>(), namesOf<T>()); }
};

template <class T>
struct Js<std::optional<T>> {
  static void read(const val& value, std::optional<T>& into) {
    into.reset();
    if (!value.isUndefined() && !value.isNull()) Js<T>::read(value, into.emplace());
  }
  static val write(const std::optional<T>& value) { return value ? Js<T>::write(*value) : val::undefined(); }
  static std::string type() { return Js<T>::type() + " | undefined"; }
};

template <class T>
inline constexpr const char* kTypedArray = nullptr;
template <>
inline constexpr const char* kTypedArray<double> = "Float64Array";
template <>
inline constexpr const char* kTypedArray<int> = "Int32Array";
template <>
inline constexpr const char* kTypedArray<std::uint8_t> = "Uint8Array";

/// Reads one member of a struct or array whose type has been erased, so that the loops below exist only once.
using Reader = void (*)(const val&, void*);
template <class T>
void readErased(const val& value, void* into) {
  Js<T>::read(value, *static_cast<T*>(into));
}

using Writer = val (*)(const void*);
template <class T>
val writeErased(const void* value) {
  return Js<T>::write(*static_cast<const T*>(value));
}

bool isInstance(const val& value, const char* constructor);
std::size_t arrayLength(const val& value);
void readElements(const val& array, Reader reader, void* first, std::size_t count, std::size_t stride);
val writeElements(Writer writer, const void* first, std::size_t count, std::size_t stride);
void setElement(const val& array, std::size_t index, const val& element);

template <class T>
struct Js<std::vector<T>> {
  static void read(const val& value, std::vector<T>& into) {
    into.resize(arrayLength(value));
    if constexpr (kTypedArray<T> != nullptr) {
      if (isInstance(value, kTypedArray<T>)) return view(into).template call<void>("set", value);
    }
    readElements(value, readErased<T>, into.data(), into.size(), sizeof(T));
  }

  static val write(const std::vector<T>& values) {
    if constexpr (kTypedArray<T> != nullptr) {
      // A view empties when the memory grows, so only a copy may leave.
      return view(values).template call<val>("slice");
    } else {
      return writeElements(writeErased<T>, values.data(), values.size(), sizeof(T));
    }
  }

  static std::string type() {
    if constexpr (kTypedArray<T> != nullptr) {
      return kTypedArray<T>;
    } else {
      return joinText("Array<", Js<T>::type(), ">");
    }
  }

 private:
  static val view(const std::vector<T>& values) {
    return val(emscripten::typed_memory_view(values.size(), values.data()));
  }
};

struct FieldReader {
  Reader read;
  void* into;
};

struct FieldWriter {
  Writer write;
  const void* value;
};

void readFields(const val& object, const char* names, std::initializer_list<FieldReader> fields);
val writeFields(const char* names, std::initializer_list<FieldWriter> fields);

template <class T>
  requires requires { T::fieldNames(); }
struct Js<T> {
  static void read(const val& value, T& into) {
    std::apply([&]<class... F>(F&... field) { readFields(value, T::fieldNames(), {{readErased<F>, &field}...}); },
               into.fields());
  }

  static val write(const T& value) {
    return std::apply(
        []<class... F>(const F&... field) { return writeFields(T::fieldNames(), {{writeErased<F>, &field}...}); },
        value.fields());
  }

  static std::string type() { return declare(std::type_identity<decltype(std::declval<T&>().fields())>()); }

 private:
  template <class... F>
  static std::string declare(std::type_identity<std::tuple<F&...>> /*fields*/) {
    return declareRecord(typeName<T>(), T::fieldNames(), {Js<F>::type...});
  }
};

bool asksForPaper(const val& options);
void readOptions(const val& options, const OptionTable& table);
val writeOptions(const OptionTable& table);
std::string declareOptions(std::string_view name, const OptionTable& defaults, const OptionTable& paper);

template <class T>
  requires requires(T options) { options.table(); }
struct Js<T> {
  static void read(const val& value, T& into) {
    if (asksForPaper(value)) into = paper();
    readOptions(value, into.table());
  }

  static val write(T value) { return writeOptions(value.table()); }
  static std::string type() { return declareOptions(typeName<T>(), T().table(), paper().table()); }

 private:
  static T paper() {
    if constexpr (requires { T::paper(); }) {
      return T::paper();
    } else {
      return {};
    }
  }
};

}  // namespace tempolearn::bindings
