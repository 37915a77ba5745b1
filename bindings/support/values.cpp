#include "bindings/support/values.h"

#include <emscripten/bind.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace tempolearn::bindings {
namespace {

/// The names of a struct's fields as JavaScript strings, made once.
const std::vector<val>& keysOf(const char* names) {
  static std::map<const char*, std::vector<val>> cache;
  std::vector<val>& keys = cache[names];
  if (keys.empty()) {
    for (const std::string& name : splitNames(names)) keys.emplace_back(name);
  }
  return keys;
}

/// Embind's own test fails for an array from another realm, such as a worker's result under Jest.
bool isArray(const val& value) {
  return val::global("Array").call<bool>("isArray", value);
}

std::string describe(const val& value) {
  if (value.isUndefined()) return "missing";
  if (value.isNull()) return "null";
  if (value.isString()) return joinText("\"", value.call<std::string>("slice", 0, 40), "\"");
  if (value.isNumber()) return joinText(value.as<double>());
  return isArray(value) ? "a list" : "of type " + value.typeOf().as<std::string>();
}

}  // namespace

void mismatch(const val& value, std::string expected) {
  throw Mismatch{std::move(expected), describe(value)};
}

val wrapHandle(std::shared_ptr<void> object) {
  return val(std::make_shared<Handle>(std::move(object)));
}

std::shared_ptr<void> unwrapHandle(const val& handle) {
  if (handle.call<bool>("isDeleted")) fail(ErrorCode::invalidData, "This object has been disposed of. Make a new one.");
  return handle.as<const Handle*>(emscripten::allow_raw_pointers())->object;
}

void Js<bool>::read(const val& value, bool& into) {
  into = value.isTrue();
  if (!into && !value.isFalse()) mismatch(value, "true or false");
}

double readNumber(const val& value) {
  if (value.isNumber()) return value.as<double>();
  // JSON has no numbers for these, so saved models spell them out.
  if (value.isString()) {
    const std::string text = value.as<std::string>();
    for (const double number : {kInfinity, -kInfinity, kMissing}) {
      if (text == joinText(number)) return number;
    }
  }
  mismatch(value, "a number");
}

double readInteger(const val& value, double low, double high) {
  const double number = value.isNumber() ? value.as<double>() : kMissing;
  if (number != std::floor(number)) mismatch(value, "a whole number");
  if (number < low) mismatch(value, joinText("at least ", low));
  if (number > high) mismatch(value, joinText("at most ", high));
  return number;
}

void Js<std::string>::read(const val& value, std::string& into) {
  if (!value.isString()) mismatch(value, "text");
  into = value.as<std::string>();
}

val Js<std::string>::write(const std::string& value) {
  return val(value);
}

std::uint8_t readChoice(const val& value, const std::vector<std::string>& names) {
  const auto found = value.isString() ? std::ranges::find(names, value.as<std::string>()) : names.end();
  if (found == names.end()) mismatch(value, "one of " + quotedList(names, ", "));
  return static_cast<std::uint8_t>(found - names.begin());
}

bool isInstance(const val& value, const char* constructor) {
  return value.instanceof(val::global(constructor));
}

std::size_t arrayLength(const val& value) {
  const bool isList = isArray(value) || val::global("ArrayBuffer").call<bool>("isView", value);
  if (!isList) mismatch(value, "a list");
  return value["length"].as<std::size_t>();
}

void readElements(const val& array, Reader reader, void* first, std::size_t count, std::size_t stride) {
  std::size_t at = 0;
  try {
    for (; at < count; ++at) reader(array[at], static_cast<char*>(first) + at * stride);
  } catch (Mismatch& problem) {
    problem.path = joinText("[", at, "]", problem.path);
    throw;
  }
}

val writeElements(Writer writer, const void* first, std::size_t count, std::size_t stride) {
  val array = val::array();
  for (std::size_t at = 0; at < count; ++at)
    setElement(array, at, writer(static_cast<const char*>(first) + at * stride));
  return array;
}

void setElement(const val& array, std::size_t index, const val& element) {
  val(array).set(index, element);
}

void readFields(const val& object, const char* names, std::initializer_list<FieldReader> fields) {
  if (!object.as<bool>() || object.isString() || object.isNumber()) mismatch(object, "an object");
  auto key = keysOf(names).begin();
  try {
    for (const FieldReader& field : fields) {
      field.read(object[*key], field.into);
      ++key;
    }
  } catch (Mismatch& problem) {
    problem.path = joinText(".", key->as<std::string>(), problem.path);
    throw;
  }
}

val writeFields(const char* names, std::initializer_list<FieldWriter> fields) {
  val object = val::object();
  auto key = keysOf(names).begin();
  for (const FieldWriter& field : fields) {
    const val value = field.write(field.value);
    if (!value.isUndefined()) object.set(*key, value);
    ++key;
  }
  return object;
}

}  // namespace tempolearn::bindings
